#ifndef RAYCASTER_GRID
#define RAYCASTER_GRID
// The level in memory. A cell has its light in red, green and blue, and its kind in alpha.
#include <raycaster:memory.glsl>

bool is_in_level(ivec2 cell) { return ((cell.x | cell.y) & -LEVEL_SIZE) == 0; }

// All around the level is unlit wall.
vec4 cell_at(ivec2 cell) {
    return is_in_level(cell) ? load_color(cell.x, cell.y + LEVEL) : color_of(WALL);
}

int kind_at(ivec2 cell) { return bytes_of(cell_at(cell)).a; }

ivec2 cell_of(vec2 point) { return ivec2(floor(point)); }

// x runs east and y south, so headings turn clockwise.
vec2 direction_of(float heading) { return vec2(cos(heading), sin(heading)); }

vec2 right_of(vec2 direction) { return vec2(-direction.y, direction.x); }

struct Hit {
    // In lengths of the ray's direction. The range, if nothing was hit.
    float depth;
    ivec2 cell;
    // Whether the ray came into the cell through its east or west face.
    bool across_x;
};

// Visits every cell that the ray crosses, in order.
Hit cast_ray(vec2 origin, vec2 direction, float range) {
    ivec2 ahead = ivec2(greaterThan(direction, vec2(0.0)));
    vec2 depth_per_cell = 1.0 / max(abs(direction), 1e-9);
    Hit hit = Hit(0.0, cell_of(origin), false);
    for (int crossed = 0; crossed < 2 * LEVEL_SIZE; ++crossed) {
        // The least gap keeps a ray that runs along a grid line from crossing it.
        vec2 depths = max(abs(vec2(hit.cell + ahead) - origin), 1e-6) * depth_per_cell;
        hit.across_x = depths.x < depths.y;
        hit.depth = min(hit.across_x ? depths.x : depths.y, range);
        hit.cell += hit.across_x ? ivec2(2 * ahead.x - 1, 0) : ivec2(0, 2 * ahead.y - 1);
        if (hit.depth == range || kind_at(hit.cell) >= WALL) break;
    }
    return hit;
}

// Half the side of the square that the player or a cat fills.
const float BODY = 0.25;

// Moves along x by less than a cell, and stops at a wall. With `swapped`, x and y change places.
float advance(vec2 from, float change, bool swapped) {
    float side = change > 0.0 ? BODY : -BODY;
    int front = int(floor(from.x + change + side));
    // Narrower than the body, so that it slides along a wall that it touches.
    ivec2 flanks = cell_of(from.y + vec2(-0.24, 0.24));
    bool blocked = kind_at(swapped ? ivec2(flanks.x, front) : ivec2(front, flanks.x)) >= WALL ||
                   kind_at(swapped ? ivec2(flanks.y, front) : ivec2(front, flanks.y)) >= WALL;
    if (!blocked || change == 0.0) return from.x + change;
    return float(change > 0.0 ? front : front + 1) - side;
}

vec2 slide(vec2 from, vec2 change) {
    float x = advance(from, change.x, false);
    return vec2(x, advance(vec2(from.y, x), change.y, true));
}
#endif
