#version 330

#moj_import <styles:common.glsl>

// A neighbourhood filter with a weight for each of 25 texels.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 centre = texelFetch(InSampler, pixel, 0).rgb;
    vec4 sum = vec4(0.0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            vec3 color = texelFetch(InSampler, clamp(pixel + ivec2(x, y), ivec2(0), ivec2(InSize) - 1), 0).rgb;
            vec3 change = color - centre;
            sum += vec4(color, 1.0) * exp(-float(x * x + y * y) / 8.0 - 40.0 * dot(change, change));
        }
    }
    fragColor = vec4(sum.rgb / sum.w, 1.0);
}
