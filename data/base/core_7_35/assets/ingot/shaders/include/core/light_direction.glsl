#define INGOT_LIGHT_DIRECTION(direction) normalize(direction)
