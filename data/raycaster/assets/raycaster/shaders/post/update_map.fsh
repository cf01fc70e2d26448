#version 330
#extension GL_ARB_separate_shader_objects : require
// Loads the level on the first frame. Later it breaks walls, opens doors and spreads the light.
#include <raycaster:grid.glsl>
#include <raycaster:level_image.glsl>
#include <raycaster:store.glsl>

// Light spreads only this near the player, which is farther than the eye sees.
const int LIGHT_RANGE = 32;

int cell_from(ivec4 pixel) {
    ivec3 bits = pixel.rgb >> 7;
    if (pixel.a == WALL_ALPHA) return WALL + bits.r + 2 * bits.g + 4 * bits.b;
    if (pixel.a == DOOR_ALPHA) return word_of(ivec4(pixel.rgb, DOOR));
    if (pixel.a == LAMP_ALPHA) return word_of(ivec4(pixel.rgb, LAMP));
    if (pixel.a == EXIT_ALPHA) return word_of(ivec4(pixel.rgb, EXIT));
    return pixel.a == CARPET_ALPHA ? CARPET : FLOOR;
}

int census_of(int row) {
    ivec3 counts = ivec3(0);
    for (int x = 0; x < LEVEL_SIZE; ++x) {
        counts += ivec3(equal(ivec3(level_pixel(ivec2(x, row)).a), COUNTED_ALPHAS));
    }
    return word_of(ivec4(min(counts, 255), 0));
}

// The first slot with a key for the door that the player faces, or -1.
int fitting_slot() {
    int color = load_word(AIM_CELL, VARIABLES) | BLACK;
    for (int slot = 0; slot < MAX_KEYS; ++slot) {
        if (load_word(slot, INVENTORY) == color) return slot;
    }
    return -1;
}

int outcome() {
    bool acts = variable(ACTION) != 0.0 && whole_variable(PHASE) == PLAYING;
    if (is_first_frame() || !acts) return NOTHING;
    int kind = load_bytes(AIM_CELL, VARIABLES).a;
    if (kind == DOOR) return fitting_slot() < 0 ? LOCKED : OPENED;
    return kind == CRACKED_WALL ? BROKEN : NOTHING;
}

vec4 brighter_of(ivec2 cell, ivec2 offset) {
    return max(cell_at(cell + offset), cell_at(cell - offset));
}

// One step a frame. Walls are black and so cast shadows; doors and lamps keep their colour.
ivec3 light_from_neighbours(ivec2 cell) {
    vec4 beside = max(brighter_of(cell, ivec2(1, 0)), brighter_of(cell, ivec2(0, 1)));
    vec4 diagonal = max(brighter_of(cell, ivec2(1, 1)), brighter_of(cell, ivec2(1, -1)));
    return max(bytes_of(beside).rgb * 42, bytes_of(diagonal).rgb * 35) >> 6;
}

void update_cell(ivec2 cell) {
    ivec2 away = abs(cell - cell_of(player_position()));
    if (max(away.x, away.y) > LIGHT_RANGE) return;
    int kind = kind_at(cell);
    if (cell == ivec2(whole_variable(AIM_X), whole_variable(AIM_Y))) {
        int result = outcome();
        if (result == OPENED) kind = FLOOR;
        if (result == BROKEN) kind = RUBBLE;
    }
    if (kind < WALL) fragColor = color_of(word_of(ivec4(light_from_neighbours(cell), kind)));
}

void main() {
    carry_over();
    ivec2 texel = own_texel();
    if (texel.y >= LEVEL) {
        ivec2 cell = texel - ivec2(0, LEVEL);
        if (is_first_frame()) {
            fragColor = color_of(cell_from(level_pixel(cell)));
        } else {
            update_cell(cell);
        }
    } else if (texel.y == CENSUS && texel.x < LEVEL_SIZE && is_first_frame()) {
        fragColor = color_of(census_of(texel.x));
    } else if (texel.y == VARIABLES) {
        int result = outcome();
        set_variable(OUTCOME, float(result));
        set_variable(USED_SLOT, result == OPENED ? float(fitting_slot()) : -1.0);
    }
}
