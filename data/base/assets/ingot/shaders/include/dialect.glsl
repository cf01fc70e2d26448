// What the stand-in's shaders need in order to compile in every version of the game.
#define LOCATION(n)
