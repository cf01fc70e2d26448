#version 330

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:fog_outputs.glsl>
#moj_import <ingot:lightmap.glsl>
#moj_import <minecraft:chunksection.glsl>
#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <minecraft:terrainglobals.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec2 UV0;
layout(location = 3) in ivec2 UV2;

layout(location = 2) out vec4 vertexColor;
layout(location = 3) out vec2 texCoord0;
// Only a pack's fragment shader reads it.
layout(location = 4) out float chunkVisibility;

void main() {
    vec3 position = Position + (vec3(ChunkPosition - CameraBlockPos) + CameraOffset);
    gl_Position = ProjMat * ModelViewMat * vec4(position, 1.0);
    measure_fog(position);
    vertexColor = Color * light_at(UV2);
    texCoord0 = UV0;
    chunkVisibility = ChunkVisibility;
}
