#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_TEXTURE_SAMPLING_GLSL
#define MINECRAFT_TEXTURE_SAMPLING_GLSL

// The game binds a bilinear sampler to terrain and sharpens it here. Ingot binds a nearest one, so
// each of these is a plain read.

vec4 sampleNearest(sampler2D image, vec2 uv, vec2 texel, vec2 uv_dx, vec2 uv_dy, vec2 footprint) {
    return textureGrad(image, uv, uv_dx, uv_dy);
}

vec4 sampleNearest(sampler2D image, vec2 uv, vec2 texel) {
    return texture(image, uv);
}

vec4 sampleRGSS(sampler2D image, vec2 uv, vec2 texel) {
    return texture(image, uv);
}

#endif
