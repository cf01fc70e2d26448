#moj_import <minecraft:dynamictransforms.glsl>
