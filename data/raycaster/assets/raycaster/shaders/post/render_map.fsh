#version 330
#extension GL_ARB_separate_shader_objects : require
// Walls, floor and ceiling. The eye is half a cell above the floor.
#include <raycaster:grid.glsl>
#include <raycaster:shading.glsl>

layout(location = 0) out vec4 fragColor;

const int TILE = 32;

void main() {
    int column = int(gl_FragCoord.x);
    vec2 slope = slope_at(gl_FragCoord.xy);
    float wall_depth = load(column, RAY_DEPTH);
    float flat_depth = 0.5 / max(abs(slope.y), 0.001);
    float depth = min(wall_depth, flat_depth);
    vec2 forward = direction_of(variable(HEADING));
    vec2 place = player_position() + (forward + right_of(forward) * slope.x) * depth;

    ivec2 texel;
    vec3 tint = vec3(1.0);
    float exposure;
    if (wall_depth <= flat_depth) {
        ivec4 surface = load_bytes(column, RAY_SURFACE);
        float height = slope.y * depth;
        int v = clamp(int((0.5 - height) * float(TILE)), 0, TILE - 1);
        texel = surface.ga * TILE + ivec2(surface.r, v);
        tint = load_color(column, RAY_CELL).rgb;
        // A wall takes the light of the cell before it, and less where it meets floor and ceiling.
        bool across_x = surface.b >= 2;
        float outward = (surface.b & 1) == 1 ? 0.5 : -0.5;
        place += across_x ? vec2(outward, 0.0) : vec2(0.0, outward);
        exposure = (across_x ? 1.0 : 0.82) - height * height * 1.3;
    } else {
        ivec2 fine = cell_of(place * float(TILE));
        ivec2 cell = fine >> 5;
        int kind = slope.y > 0.0 ? CEILING : kind_at(cell);
        // Rounding can put a pixel at the foot of a wall inside it.
        ivec2 tile = ivec2(kind < WALL ? kind : FLOOR, (cell.x * 3 + cell.y) & 3);
        texel = tile * TILE + (fine & (TILE - 1));
        exposure = 1.0;
    }
    vec3 light = light_at(place, depth) * exposure;
    fragColor = vec4(fogged(lit(atlas(texel), tint, light), depth), 1.0);
}
