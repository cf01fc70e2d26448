#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/offset.glsl>

// Corners lie between two levels of light.
#define LIGHT_AT(levels) textureLod(Sampler2, clamp(vec2(levels) * (1.0 / 256.0), 0.5 / 16.0, 15.5 / 16.0), 0.0)
