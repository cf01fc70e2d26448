#define NO_COLOR
#define UV_AT 2
#define APPLY_TEXTURE_MATRIX
#moj_import <ingot:core/fogged.vsh>
