#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_MATRIX_GLSL
#define MINECRAFT_MATRIX_GLSL

// Turns a column vector clockwise.
mat2 mat2_rotate_z(float angle) {
    vec2 heading = vec2(cos(angle), sin(angle));
    return mat2(vec2(heading.x, -heading.y), heading.yx);
}

#endif
