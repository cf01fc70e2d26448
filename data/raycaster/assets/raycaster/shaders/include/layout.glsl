#ifndef RAYCASTER_LAYOUT
#define RAYCASTER_LAYOUT
// Where everything lies in the memory. docs/raycaster.md says what each word means.

const int MEMORY_SIZE = 512;
const int LEVEL_SIZE = 256;
const int MAX_KEYS = 32;
const int MAX_CATS = 16;
const int MAX_OBJECTS = MAX_KEYS + MAX_CATS;

// Rows.
const int VARIABLES = 0;
const int CENSUS = 1;
const int INVENTORY = 2;
const int HELD_SLOTS = 3;
const int OBJECT_X = 4;
const int OBJECT_Y = 5;
const int OBJECT_COLOR = 6;
const int OBJECT_DISTANCE = 7;
const int OBJECT_ANGLE = 8;
const int OBJECT_DEPTH = 9;
const int OBJECT_SCREEN_X = 10;
const int OBJECT_FRAME = 11;
const int CAT_GOAL_X = 12;
const int CAT_GOAL_Y = 13;
const int CAT_WINDUP = 14;
const int CAT_FRIGHT = 15;
const int RAY_DEPTH = 16;
const int RAY_X = 17;
const int RAY_Y = 18;
const int RAY_SURFACE = 19;
const int RAY_CELL = 20;
const int RAY_SPRITES = 21;
const int LEVEL = 22;

// The variables, by the pass that writes them.
const int DELTA_TIME = 0;
const int WALK = 1;
const int SIDESTEP = 2;
const int TURN = 3;
const int ACTION_HELD = 4;
const int ACTION = 5;

const int OUTCOME = 8;
const int USED_SLOT = 9;

const int PLAYER_X = 16;
const int PLAYER_Y = 17;
const int HEADING = 18;
const int HEALTH = 19;
const int PHASE = 20;
const int PHASE_TIME = 21;
const int MESSAGE = 22;
const int MESSAGE_TIME = 23;
const int MESSAGE_COLOR = 24;
const int HURT = 25;
const int SWING = 26;
const int STRIDE = 27;

const int KEYS_HELD = 32;

const int AIM_X = 40;
const int AIM_Y = 41;
const int AIM_CELL = 42;

const int LAST_TIME = 48;
const int FRAMES = 49;
const int FADE = 50;

// Phases. Those from NO_START on are faults of the level.
const int PLAYING = 0;
const int WON = 1;
const int LOST = 2;
const int NO_START = 3;
const int TOO_MANY_KEYS = 4;
const int TOO_MANY_CATS = 5;
const int TOO_LARGE = 6;

// Messages, which are lines of the atlas. The first four are also the outcomes of an action.
const int NOTHING = 0;
const int LOCKED = 1;
const int OPENED = 2;
const int BROKEN = 3;
const int PICKED_UP = 4;
const int SCRATCHED = 5;
const int WELCOME = 6;

// Kinds of cell, which are tiles of the atlas. Those from WALL on are solid.
const int FLOOR = 0;
const int CARPET = 1;
const int RUBBLE = 2;
const int CEILING = 3;
const int WALL = 4;
const int CRACKED_WALL = 7;
const int DOOR = 12;
const int LAMP = 13;
const int EXIT = 14;

const int FULL_HEALTH = 5;
// A cat that has been close for this many seconds scratches.
const float ATTACK_TIME = 0.8;
// The words of the colours 000000 and ffffff, with alpha 255.
const int BLACK = 255;
const int WHITE = -1;
#endif
