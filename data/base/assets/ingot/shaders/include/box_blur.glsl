#moj_import <minecraft:globals.glsl>
#moj_import <ingot:blur_config.glsl>
#moj_import <ingot:box_sum.glsl>

// A Radius of 0 leaves the choice to the player's settings.
vec4 box_blur(sampler2D image, vec2 center, vec2 stride) {
    float radius = Radius >= 0.5 ? roundEven(Radius) : float(MenuBlurRadius);
    return half_box_sum(image, center, stride, radius) * (1.0 / (radius + 0.5));
}
