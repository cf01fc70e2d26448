#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/mesh.vsh>
