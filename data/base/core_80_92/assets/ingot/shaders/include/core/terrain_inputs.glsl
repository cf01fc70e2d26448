#moj_import <minecraft:chunksection.glsl>
#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <ingot:core/lightmap.glsl>

#define POSITION_OFFSET (vec3(ChunkPosition - CameraBlockPos) + CameraOffset)
