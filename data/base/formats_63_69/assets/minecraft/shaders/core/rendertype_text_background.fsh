#version 150

#moj_import <ingot:core_fragment.glsl>
#moj_import <ingot:fog_inputs.glsl>

in vec4 vertexColor;

void main() {
    vec4 color = vertexColor * ColorModulator;
    if (color.a < 0.1) discard;
    fragColor = fogged(color);
}
