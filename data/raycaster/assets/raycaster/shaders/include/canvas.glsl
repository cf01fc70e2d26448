#ifndef RAYCASTER_CANVAS
#define RAYCASTER_CANVAS
// The game is drawn in large pixels, on as much of a fixed canvas as it takes to fill the screen.
#include <minecraft:globals.glsl>

const ivec2 CANVAS_LIMIT = ivec2(512, 288);
// Rays end here, and the fog is complete.
const float VIEW_RANGE = 24.0;

// In pixels of the screen.
int pixel_size() {
    ivec2 sizes = (ivec2(ScreenSize) + CANVAS_LIMIT - 1) / CANVAS_LIMIT;
    return max(sizes.x, sizes.y);
}

ivec2 canvas_size() { return (ivec2(ScreenSize) + pixel_size() - 1) / pixel_size(); }

vec2 canvas_center() { return vec2(canvas_size()) * 0.5; }

// How many pixels high a wall is at depth 1.
float focal_length() { return float(canvas_size().y) * 0.875; }

// To the right and up, for each cell of depth.
vec2 slope_at(vec2 pixel) { return (pixel - canvas_center()) * (1.0 / focal_length()); }

// Counts from 0 to `frames` - 1, a power of two, `rate` times a second.
int animation_frame(float rate, int frames) { return int(GameTime * 1200.0 * rate) & (frames - 1); }

// In cells. Objects are squares that face the player.
float sprite_size(bool is_key) { return is_key ? 0.5 : 0.75; }
#endif
