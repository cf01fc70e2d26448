#version 330
#extension GL_ARB_separate_shader_objects : require
// Reads the keys from three text displays, and finds how long the frame is.
#include <minecraft:globals.glsl>
#include <raycaster:store.glsl>

uniform sampler2D ScreenSampler;

// Keeps a step below one cell, so that nothing passes through a wall.
const float LONGEST_FRAME = 0.25;

// The two keys of display -1, 0 or 1, as 0 or 1. Scenery seldom has a display's colours: red and
// green full or off, and blue half on.
vec2 read_display(int display) {
    ivec2 size = ivec2(ScreenSize);
    ivec2 pixel = ivec2(size.x / 2 + display * (min(size.x, size.y) / 8), size.y / 2);
    ivec3 off_middle = bytes_of(texelFetch(ScreenSampler, pixel, 0)).rgb - 128;
    bool is_display = abs(off_middle.r) > 96 && abs(off_middle.g) > 96 && abs(off_middle.b) < 24;
    return is_display ? vec2(greaterThan(off_middle.rg, ivec2(0))) : vec2(0.0);
}

float delta_time() {
    float days = GameTime - variable(LAST_TIME);
    if (days < 0.0) days += 1.0;
    // Nearly a whole period means that the server has set the clock back a little.
    if (is_first_frame() || days > 0.5) return 0.0;
    return min(days * 1200.0, LONGEST_FRAME);
}

void main() {
    carry_over();
    vec2 movement = read_display(-1);
    vec2 rotation = read_display(0);
    vec2 action = read_display(1);
    float rightward = rotation.y - rotation.x;
    bool sidesteps = action.y == 1.0;

    set_variable(DELTA_TIME, delta_time());
    set_variable(WALK, movement.x - movement.y);
    set_variable(SIDESTEP, sidesteps ? rightward : 0.0);
    set_variable(TURN, sidesteps ? 0.0 : rightward);
    set_variable(ACTION_HELD, action.x);
    set_variable(ACTION, max(action.x - variable(ACTION_HELD), 0.0));
}
