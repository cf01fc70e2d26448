uniform vec3 ModelOffset;
#define POSITION_OFFSET ModelOffset
