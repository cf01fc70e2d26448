#version 330

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:fog_inputs.glsl>

uniform sampler2D Sampler0;

layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 texCoord0;
layout(location = 0) out vec4 fragColor;

void main() {
    vec4 color = texture(Sampler0, texCoord0) * vertexColor;
#ifdef ALPHA_CUTOUT
    if (color.a < ALPHA_CUTOUT) discard;
    // Mipmaps give leaves partial alpha, which would show as holes in a saved picture.
    if (ALPHA_CUTOUT >= 0.5) color.a = 1.0;
#endif
    fragColor = fogged(color);
}
