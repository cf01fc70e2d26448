#version 330

#moj_import <styles:common.glsl>

// Dependent reads: each place comes from the texel before.
void main() {
    vec2 uv = texCoord + 0.01 * sin(texCoord.yx * 40.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 color = texture(InSampler, uv).rgb;
        sum += color;
        uv += (color.rg - 0.5) * 0.02;
    }
    fragColor = vec4(sum / 4.0, 1.0);
}
