// Importing one of the game's includes raises a shader to its version.
#version 150
