#version 150

#moj_import <ingot:dialect.glsl>

// Two rectangles in scaledCoord, each as its lowest xy and then its highest.
layout(std140) uniform SpiderConfig {
    vec4 Scissor;   // The eye.
    vec4 Vignette;  // The part of it that does not fade into the backdrop.
};

uniform sampler2D InSampler;
uniform sampler2D BlurSampler;

LOCATION(0) in vec2 texCoord;
LOCATION(1) in vec2 scaledCoord;
LOCATION(0) out vec4 fragColor;

// Falls from 1 at the vignette's side to 0 at the scissor's.
float fade(bool past_vignette, float position, float vignette, float scissor) {
    return past_vignette ? (scissor - position) / (scissor - vignette) : 1.0;
}

void main() {
    vec2 at = scaledCoord;
    float sharp = fade(at.x < Vignette.x, at.x, Vignette.x, Scissor.x) *
                  fade(at.y < Vignette.y, at.y, Vignette.y, Scissor.y) *
                  fade(at.x > Vignette.z, at.x, Vignette.z, Scissor.z) *
                  fade(at.y > Vignette.w, at.y, Vignette.w, Scissor.w);
    bool outside = any(lessThan(at, Scissor.xy)) || any(greaterThan(at, Scissor.zw));

    vec3 color = texture(BlurSampler, texCoord).rgb;
    if (!outside) color = mix(color, textureLod(InSampler, at, 0.0).rgb, sharp);
    fragColor = vec4(color, 1.0);
}
