#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:projection.glsl>
