#moj_import <minecraft:chunksection.glsl>
#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>

#define POSITION_OFFSET (vec3(ChunkPosition - CameraBlockPos) + CameraOffset)
// Corners lie between two levels of light.
#define LIGHT_AT(levels) textureLod(Sampler2, clamp(vec2(levels) * (1.0 / 256.0) + 0.5 / 16.0, 0.5 / 16.0, 15.5 / 16.0), 0.0)
