#version 150

#moj_import <ingot:core_fragment.glsl>
#moj_import <ingot:fog_inputs.glsl>

void main() {
    fragColor = apply_fog(ColorModulator, sphericalVertexDistance, cylindricalVertexDistance, 0.0,
                          FogSkyEnd, FogSkyEnd, FogSkyEnd, FogColor);
}
