#moj_import <ingot:core/terrain_inputs.glsl>
#moj_import <ingot:core/fog_outputs.glsl>
#moj_import <ingot:core/mesh.vsh>
