#moj_import <ingot:core/fog_inputs.glsl>
#moj_import <ingot:core/terrain_modulator.glsl>
#moj_import <ingot:core/mesh.fsh>
