#version 150

#moj_import <ingot:core/modulator.glsl>
#moj_import <ingot:core/fog_inputs.glsl>

LOCATION(0) out vec4 fragColor;

void main() {
    fragColor = apply_fog(ColorModulator, sphericalVertexDistance, cylindricalVertexDistance, 0.0,
                          FogSkyEnd, FogSkyEnd, FogSkyEnd, FogColor);
}
