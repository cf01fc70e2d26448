layout(std140) uniform Projection {
    mat4 ProjMat;
};
