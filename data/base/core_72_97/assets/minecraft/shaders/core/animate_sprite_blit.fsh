#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:animation_sprite.glsl>

uniform sampler2D Sprite;

LOCATION(1) in vec2 texCoord0;
LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = textureLod(Sprite, texCoord0, float(MipMapLevel));
}
