#moj_import <ingot:blur_config.glsl>
#moj_import <ingot:box_sum.glsl>

uniform float RadiusMultiplier = 1.0;

vec4 box_blur(sampler2D image, vec2 center, vec2 stride) {
    float radius = roundEven(Radius * RadiusMultiplier);
    return half_box_sum(image, center, stride, radius) * (1.0 / (radius + 0.5));
}
