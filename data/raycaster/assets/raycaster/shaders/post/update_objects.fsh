#version 330
#extension GL_ARB_separate_shader_objects : require
// Keeps the keys and the cats, each in a column of its own, and lists the slots that hold a key.
#include <raycaster:canvas.glsl>
#include <raycaster:grid.glsl>
#include <raycaster:level_image.glsl>
#include <raycaster:store.glsl>

// In cells, and cells a second.
const float CAT_SIGHT = 10.0;
const float CAT_SPEED = 1.8;
const float CAT_REACH = 1.25;
const float CAT_STOPS_AT = 1.0;
const float SHOO_REACH = 1.75;

// Frames of the atlas, after the key's eight.
const int CAT_WALKS = 8;
const int CAT_POUNCES = 12;
const int CAT_SITS = 13;
const int CAT_FLEES = 14;

void list_held_slots(int entry) {
    int count = 0;
    store(entry, HELD_SLOTS, -1.0);
    for (int slot = 0; slot < MAX_KEYS; ++slot) {
        if (load_word(slot, INVENTORY) != 0) store(count++, HELD_SLOTS, float(slot));
    }
    set_variable(KEYS_HELD, float(count));
}

void place(int object, vec2 position, int frame) {
    vec2 forward = direction_of(variable(HEADING));
    vec2 offset = position - player_position();
    float depth = dot(offset, forward);
    float side = dot(offset, right_of(forward));
    store_point(object, OBJECT_X, position);
    store(object, OBJECT_DISTANCE, length(offset));
    store(object, OBJECT_ANGLE, atan(side, depth));
    store(object, OBJECT_DEPTH, depth);
    store(object, OBJECT_SCREEN_X, canvas_center().x + side / max(depth, 0.01) * focal_length());
    store(object, OBJECT_FRAME, float(frame));
}

void create(int object) {
    for (int row = OBJECT_X; row <= CAT_FRIGHT; ++row) store_word(object, row, 0);
    bool is_key = object < MAX_KEYS;
    ivec2 cell = find_pixel(is_key ? KEYS : CATS, is_key ? object : object - MAX_KEYS);
    if (cell.x < 0) return;
    store_word(object, OBJECT_COLOR, word_of(level_pixel(cell)) | BLACK);
    place(object, vec2(cell) + 0.5, is_key ? animation_frame(10.0, 8) : CAT_SITS);
    if (!is_key) store_point(object, CAT_GOAL_X, vec2(cell) + 0.5);
}

void update_key(int key) {
    if (load_word(key, INVENTORY) != 0) store_word(key, OBJECT_COLOR, 0);
    place(key, load_point(key, OBJECT_X), animation_frame(10.0, 8));
}

// A cat makes for where it last saw the player.
void update_cat(int cat) {
    float seconds = variable(DELTA_TIME);
    vec2 position = load_point(cat, OBJECT_X);
    float gap = max(distance(player_position(), position), 0.001);
    vec2 toward = (player_position() - position) / gap;
    bool sees = gap < CAT_SIGHT && cast_ray(position, toward, gap).depth == gap;
    vec2 goal = sees ? player_position() : load_point(cat, CAT_GOAL_X);

    bool shooed = variable(ACTION) == 1.0 && sees && gap < SHOO_REACH &&
                  abs(load(cat, OBJECT_ANGLE)) < 0.6;
    float fright = shooed ? 2.0 : max(load(cat, CAT_FRIGHT) - seconds, 0.0);
    float windup = 0.0;
    if (fright == 0.0 && sees && gap < CAT_REACH) {
        windup = load(cat, CAT_WINDUP);
        windup = (windup >= ATTACK_TIME ? windup - ATTACK_TIME : windup) + seconds;
    }

    float remaining = distance(goal, position);
    float spare = sees ? remaining - CAT_STOPS_AT : remaining;
    int frame = CAT_SITS;
    if (fright > 0.0) {
        position = slide(position, -toward * (CAT_SPEED * seconds));
        frame = CAT_FLEES + animation_frame(10.0, 2);
    } else if (spare > 0.01) {
        float share = min(CAT_SPEED * seconds, spare) / remaining;
        position = slide(position, (goal - position) * share);
        frame = CAT_WALKS + animation_frame(8.0, 4);
    }
    place(cat, position, windup > 0.5 ? CAT_POUNCES : frame);
    store_point(cat, CAT_GOAL_X, goal);
    store(cat, CAT_WINDUP, windup);
    store(cat, CAT_FRIGHT, fright);
}

void main() {
    carry_over();
    int column = own_texel().x;
    if (own_texel().y < OBJECT_X) {
        if (column <= KEYS_HELD) list_held_slots(min(column, MAX_KEYS - 1));
    } else if (column < MAX_OBJECTS) {
        if (is_first_frame()) {
            create(column);
        } else if (load_word(column, OBJECT_COLOR) != 0 && whole_variable(PHASE) == PLAYING) {
            if (column < MAX_KEYS) {
                update_key(column);
            } else {
                update_cat(column);
            }
        }
    }
}
