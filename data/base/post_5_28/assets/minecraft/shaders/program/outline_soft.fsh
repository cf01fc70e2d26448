#version 150

// A few levels of grey, with dark edges.

#moj_import <ingot:neighbours.glsl>

uniform float LumaRamp;
uniform float LumaLevel;

void main() {
    vec3 color = near(vec2(0.0)).rgb;
    float luma = dot(2.0 * color - pow(color, vec3(LumaRamp)), luma_weights);
    float edge = dot(min(contrast(1.0, 0.0) + contrast(2.0, 0.0), 1.0), luma_weights);
    fragColor = vec4(vec3(floor(luma * LumaLevel) / (LumaLevel - 1.0) * (1.0 - edge)), 1.0);
}
