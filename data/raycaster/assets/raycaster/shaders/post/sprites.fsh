#version 330
#extension GL_ARB_separate_shader_objects : require
// Draws the keys and cats over the map, from each column's list of those that no wall hides.
#include <raycaster:shading.glsl>

uniform sampler2D CanvasSampler;

layout(location = 0) out vec4 fragColor;

// Eight frames to a row.
const int SPRITE = 48;
const int SPRITES_TOP = 128;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    fragColor = texelFetch(CanvasSampler, pixel, 0);
    for (int list = load_word(pixel.x, RAY_SPRITES); list != 0; list = list >> 8 & 0xffffff) {
        int object = (list & 255) - 1;
        bool is_key = object < MAX_KEYS;
        float depth = load(object, OBJECT_DEPTH);
        // Keys float, and cats stand on the floor.
        vec2 offset = gl_FragCoord.xy - vec2(load(object, OBJECT_SCREEN_X), canvas_center().y);
        vec2 in_cells = offset * (depth / focal_length()) + vec2(0.0, is_key ? 0.1 : 0.125);
        vec2 uv = in_cells / sprite_size(is_key);
        if (abs(uv.y) >= 0.5) continue;

        int frame = int(load(object, OBJECT_FRAME));
        ivec2 inside = clamp(ivec2(vec2(0.5 + uv.x, 0.5 - uv.y) * float(SPRITE)), 0, SPRITE - 1);
        vec4 texel = atlas(ivec2(frame & 7, frame >> 3) * SPRITE + ivec2(0, SPRITES_TOP) + inside);
        if (is_clear(texel)) continue;
        vec3 light = light_at(load_point(object, OBJECT_X), depth);
        vec3 tint = load_color(object, OBJECT_COLOR).rgb;
        fragColor = vec4(fogged(lit(texel, tint, light), depth), 1.0);
        break;
    }
}
