#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:animation_sprite.glsl>

LOCATION(0) out float fAnimationProgress;
LOCATION(1) out vec2 texCoord0;

// The low three bits of the id count through two triangles; the rest is progress in thousandths.
void main() {
    vec2 corner = vec2((ivec2(0x32, 0x2c) >> (gl_VertexID & 7)) & 1);
    gl_Position = ProjectionMatrix * SpriteMatrix * vec4(corner, 0.0, 1.0);
    texCoord0 = corner + (corner * 2.0 - 1.0) * vec2(UPadding, VPadding);
    fAnimationProgress = float(gl_VertexID >> 3) / 1000.0;
}
