#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:animation_sprite.glsl>

uniform sampler2D CurrentSprite;
uniform sampler2D NextSprite;

LOCATION(0) in float fAnimationProgress;
LOCATION(1) in vec2 texCoord0;
LOCATION(0) out vec4 fragColor;

void main() {
    float level = float(MipMapLevel);
    fragColor = mix(textureLod(CurrentSprite, texCoord0, level),
                    textureLod(NextSprite, texCoord0, level), fAnimationProgress);
}
