#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:dynamictransforms.glsl>

LOCATION(0) out vec4 fragColor;
