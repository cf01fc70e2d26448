#define INGOT_LIGHT_DIRECTION(direction) direction
