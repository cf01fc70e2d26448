#version 330
#extension GL_ARB_separate_shader_objects : require
// Moves the player, and keeps the inventory, the health, the message and the phase.
#include <raycaster:grid.glsl>
#include <raycaster:level_image.glsl>
#include <raycaster:store.glsl>

// Cells and radians a second.
const float WALK_SPEED = 3.0;
const float TURN_SPEED = 2.3561945;
const float FULL_TURN = 6.2831853;
const float PICKUP_RADIUS = 0.6;

int first_phase() {
    if (any(greaterThan(textureSize(LevelSampler, 0), ivec2(LEVEL_SIZE)))) return TOO_LARGE;
    ivec4 totals = ivec4(0);
    for (int row = 0; row < LEVEL_SIZE; ++row) totals += load_bytes(row, CENSUS);
    if (totals[STARTS] == 0) return NO_START;
    if (totals[KEYS] > MAX_KEYS) return TOO_MANY_KEYS;
    return totals[CATS] > MAX_CATS ? TOO_MANY_CATS : PLAYING;
}

void say(int message, int color, float seconds) {
    set_variable(MESSAGE, float(message));
    store_word(MESSAGE_COLOR, VARIABLES, color);
    set_variable(MESSAGE_TIME, seconds);
}

void enter(int phase) {
    set_variable(PHASE, float(phase));
    set_variable(PHASE_TIME, 0.0);
}

void start() {
    ivec2 cell = max(find_pixel(STARTS, 0), 0);
    set_variable(PLAYER_X, float(cell.x) + 0.5);
    set_variable(PLAYER_Y, float(cell.y) + 0.5);
    set_variable(HEADING, float(level_pixel(cell).r) / 256.0 * FULL_TURN);
    set_variable(HEALTH, float(FULL_HEALTH));
    set_variable(HURT, 0.0);
    set_variable(SWING, 0.0);
    set_variable(STRIDE, 0.0);
    enter(first_phase());
    say(WELCOME, WHITE, 5.0);
    if (own_texel().x < MAX_KEYS) store_word(own_texel().x, INVENTORY, 0);
}

void count_down(int timer) {
    set_variable(timer, max(variable(timer) - variable(DELTA_TIME), 0.0));
}

// Returns where the player now is.
vec2 move() {
    float turn = variable(TURN) * TURN_SPEED * variable(DELTA_TIME);
    float heading = mod(variable(HEADING) + turn, FULL_TURN);
    vec2 forward = direction_of(heading);
    vec2 wish = vec2(variable(WALK), variable(SIDESTEP));
    float pace = WALK_SPEED * variable(DELTA_TIME) / max(length(wish), 1.0);
    vec2 change = (forward * wish.x + right_of(forward) * wish.y) * pace;
    vec2 position = slide(player_position(), change);

    set_variable(HEADING, heading);
    set_variable(PLAYER_X, position.x);
    set_variable(PLAYER_Y, position.y);
    set_variable(STRIDE, fract(variable(STRIDE) + distance(position, player_position()) * 0.4));
    if (kind_at(cell_of(position + sign(change) * 0.3)) == EXIT) enter(WON);
    return position;
}

// Key n goes to slot n, so the inventory is never full, and has gaps.
void pick_up_keys(vec2 position) {
    for (int key = 0; key < MAX_KEYS; ++key) {
        int color = load_word(key, OBJECT_COLOR);
        if (color == 0 || distance(load_point(key, OBJECT_X), position) > PICKUP_RADIUS) continue;
        store_word(key, INVENTORY, color);
        say(PICKED_UP, color, 2.0);
    }
}

void suffer_attacks() {
    float attacks = 0.0;
    for (int cat = MAX_KEYS; cat < MAX_OBJECTS; ++cat) {
        if (load(cat, CAT_WINDUP) >= ATTACK_TIME) attacks += 1.0;
    }
    if (attacks == 0.0) return;
    set_variable(HEALTH, max(variable(HEALTH) - attacks, 0.0));
    set_variable(HURT, 0.5);
    say(SCRATCHED, WHITE, 2.0);
    if (attacks >= variable(HEALTH)) enter(LOST);
}

void play() {
    count_down(MESSAGE_TIME);
    count_down(HURT);
    count_down(SWING);
    set_variable(PHASE_TIME, variable(PHASE_TIME) + variable(DELTA_TIME));
    if (whole_variable(PHASE) != PLAYING) return;

    if (variable(ACTION) == 1.0) set_variable(SWING, 0.3);
    int outcome = whole_variable(OUTCOME);
    if (outcome != NOTHING) {
        say(outcome, outcome == BROKEN ? WHITE : load_word(AIM_CELL, VARIABLES) | BLACK, 2.0);
    }
    store_word(whole_variable(USED_SLOT), INVENTORY, 0);
    pick_up_keys(move());
    suffer_attacks();
}

void main() {
    // This also brings the other copy's level up to date.
    carry_over();
    if (own_texel().y > INVENTORY || own_texel().x >= MAX_KEYS) return;
    if (is_first_frame()) {
        start();
    } else {
        play();
    }
}
