#version 330
#extension GL_ARB_separate_shader_objects : require
// Casts a ray for each column of the canvas, and one straight ahead for the action key.
#include <raycaster:canvas.glsl>
#include <raycaster:grid.glsl>
#include <raycaster:store.glsl>

const float ACTION_REACH = 1.75;
const float NEAREST_SPRITE = 0.2;

void aim() {
    Hit hit = cast_ray(player_position(), direction_of(variable(HEADING)), ACTION_REACH);
    set_variable(AIM_X, float(hit.cell.x));
    set_variable(AIM_Y, float(hit.cell.y));
    int cell = word_of(bytes_of(cell_at(hit.cell)));
    store_word(AIM_CELL, VARIABLES, hit.depth < ACTION_REACH ? cell : 0);
}

// The four nearest objects before the wall, as their numbers plus one. The nearest is the low byte.
int sprites_in(int column, float wall_depth) {
    const int NONE = 0x7fffff00;
    ivec4 nearest = ivec4(NONE);
    for (int object = 0; object < MAX_OBJECTS; ++object) {
        float depth = load(object, OBJECT_DEPTH);
        if (load_word(object, OBJECT_COLOR) == 0 || depth < NEAREST_SPRITE) continue;
        float half_width = sprite_size(object < MAX_KEYS) * 0.5 * focal_length() / depth;
        float off_center = abs(float(column) + 0.5 - load(object, OBJECT_SCREEN_X));
        bool shows = depth < wall_depth && off_center < half_width;
        int entry = shows ? int(depth * 1024.0) << 8 | (object + 1) : NONE;
        nearest = min(nearest, max(ivec4(0, nearest.xyz), entry));
    }
    return word_of(nearest.wzyx & 255);
}

// The texture's column, the kind, the face and which of the tile's four forms to show.
int surface_of(Hit hit, vec2 point, vec2 direction, int kind) {
    bool backward = hit.across_x ? direction.x < 0.0 : direction.y < 0.0;
    float along = hit.across_x ? point.y - float(hit.cell.y) : point.x - float(hit.cell.x);
    int u = clamp(int(along * 32.0), 0, 31);
    // So that u rises to the right on every face.
    if (backward == hit.across_x) u = 31 - u;
    int form = hit.cell.x * 3 + hit.cell.y + (kind >= DOOR ? animation_frame(8.0, 4) : 0);
    return word_of(ivec4(u, kind, 2 * int(hit.across_x) + int(backward), form & 3));
}

void cast_column(int column) {
    vec2 forward = direction_of(variable(HEADING));
    // One long along the view, so the depth is the distance times the cosine: no fisheye.
    vec2 direction = forward + right_of(forward) * slope_at(vec2(float(column) + 0.5)).x;
    Hit hit = cast_ray(player_position(), direction, VIEW_RANGE);
    vec2 point = player_position() + direction * hit.depth;
    ivec4 cell = bytes_of(cell_at(hit.cell));
    store(column, RAY_DEPTH, hit.depth);
    store_point(column, RAY_X, point);
    store_word(column, RAY_SURFACE, surface_of(hit, point, direction, cell.a));
    store_word(column, RAY_CELL, word_of(cell));
    if (own_texel().y == RAY_SPRITES) fragColor = color_of(sprites_in(column, hit.depth));
}

void main() {
    carry_over();
    ivec2 texel = own_texel();
    if (texel.y == VARIABLES && texel.x >= AIM_X && texel.x <= AIM_CELL) aim();
    if (texel.y >= RAY_DEPTH && texel.x < canvas_size().x) cast_column(texel.x);
}
