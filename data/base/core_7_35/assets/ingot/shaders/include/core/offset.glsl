uniform vec3 ChunkOffset;
#define POSITION_OFFSET ChunkOffset
