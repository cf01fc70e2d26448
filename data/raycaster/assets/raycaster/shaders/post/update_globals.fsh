#version 330
#extension GL_ARB_separate_shader_objects : require
// Ends the frame, and carries the rays over, so that the target `memory` is whole.
#include <minecraft:globals.glsl>
#include <raycaster:store.glsl>

const float FADE_SECONDS = 1.0;
// So that a press meant for the cat does not skip the end screen.
const float RESTART_DELAY = 1.0;

void main() {
    carry_over();
    int phase = whole_variable(PHASE);
    bool restarts = (phase == WON || phase == LOST) && variable(ACTION) == 1.0 &&
                    variable(PHASE_TIME) >= RESTART_DELAY;
    float fade = min(variable(FADE) + variable(DELTA_TIME) / FADE_SECONDS, 1.0);
    set_variable(LAST_TIME, GameTime);
    set_variable(FRAMES, restarts ? 0.0 : variable(FRAMES) + 1.0);
    set_variable(FADE, restarts ? 0.0 : fade);
}
