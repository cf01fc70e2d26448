#define POSITION_OFFSET ModelOffset
