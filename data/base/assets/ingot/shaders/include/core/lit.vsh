#moj_import <ingot:core/lightmap.glsl>
#moj_import <ingot:core/fogged.vsh>
