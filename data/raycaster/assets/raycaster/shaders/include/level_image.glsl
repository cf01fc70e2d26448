#ifndef RAYCASTER_LEVEL_IMAGE
#define RAYCASTER_LEVEL_IMAGE
// The picture that the level is loaded from. Alpha says what a pixel is.
#include <raycaster:memory.glsl>

uniform sampler2D LevelSampler;

const int CARPET_ALPHA = 10;
const int EXIT_ALPHA = 25;
const int START_ALPHA = 50;
const int CAT_ALPHA = 75;
const int LAMP_ALPHA = 100;
const int KEY_ALPHA = 150;
const int DOOR_ALPHA = 200;
const int WALL_ALPHA = 255;

// The channels of the census, which counts these in each row of the picture.
const int KEYS = 0;
const int CATS = 1;
const int STARTS = 2;
const ivec3 COUNTED_ALPHAS = ivec3(KEY_ALPHA, CAT_ALPHA, START_ALPHA);

// A small picture is filled up with wall.
ivec4 level_pixel(ivec2 cell) {
    ivec2 size = textureSize(LevelSampler, 0);
    if (cell.x >= size.x || cell.y >= size.y) return ivec4(0, 0, 0, WALL_ALPHA);
    return bytes_of(texelFetch(LevelSampler, cell, 0));
}

// In reading order, from 0. (-1, -1) if there are not so many.
ivec2 find_pixel(int counted, int number) {
    for (int y = 0; y < LEVEL_SIZE; ++y) {
        int in_row = load_bytes(y, CENSUS)[counted];
        if (number < in_row) {
            for (int x = 0; x < LEVEL_SIZE; ++x) {
                if (level_pixel(ivec2(x, y)).a == COUNTED_ALPHAS[counted] && --number < 0) {
                    return ivec2(x, y);
                }
            }
        }
        number -= in_row;
    }
    return ivec2(-1);
}
#endif
