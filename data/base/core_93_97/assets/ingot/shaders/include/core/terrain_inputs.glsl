#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <minecraft:terrainglobals.glsl>
#moj_import <ingot:core/lightmap.glsl>

#ifdef MULTIDRAW_TERRAIN
layout(location = 6) in ivec3 ChunkPosition;
layout(location = 7) in float ChunkVisibility;
#else
#moj_import <minecraft:chunksection.glsl>
#endif

#define PASSES_VISIBILITY
#define POSITION_OFFSET (vec3(ChunkPosition - CameraBlockPos) + CameraOffset)
