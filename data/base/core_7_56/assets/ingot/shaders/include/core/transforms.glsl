uniform mat4 ModelViewMat;
uniform mat4 ProjMat;
#ifdef APPLY_TEXTURE_MATRIX
uniform mat4 TextureMat;
#endif

// A pack's fragment shader of these versions may read `normal`.
#define PASSES_NORMAL
