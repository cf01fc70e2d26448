#version 330

#moj_import <styles:common.glsl>

// Numbers printed from a table of bits, by integer division and shifts.
const uint font[10] = uint[](0x7b6fu, 0x749au, 0x73e7u, 0x79e7u, 0x49edu, 0x79cfu, 0x7bcfu, 0x4927u, 0x7befu, 0x79efu);

void main() {
    ivec2 dot_at = ivec2(gl_FragCoord.xy) / 2;
    ivec2 box = dot_at / ivec2(16, 6);
    ivec2 inside = dot_at - box * ivec2(16, 6);
    vec3 color = texelFetch(InSampler, box * ivec2(32, 12), 0).rgb;
    int number = int(brightness(color) * 999.0);
    for (int place = inside.x / 4; place < 2; place++) number /= 10;
    bool is_lit = inside.x < 12 && inside.x % 4 < 3 && inside.y < 5 &&
                  (font[number % 10] >> uint(inside.x % 4 + 3 * (4 - inside.y)) & 1u) != 0u;
    fragColor = vec4(is_lit ? color : color * 0.2, 1.0);
}
