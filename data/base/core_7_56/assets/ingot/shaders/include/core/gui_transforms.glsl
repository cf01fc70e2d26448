#moj_import <ingot:core/transforms.glsl>
