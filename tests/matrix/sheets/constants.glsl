// Expressions that are folded, in double precision, before the shader runs.

// The bits of a double that rounding to a float would hide.
#define LOW(x) fract((x) * 4294967296.0)
#define WORD(x) vec4(uint(x) >> 16, uint(x) & 0xffffu, 0, 1)

#define FOLDS(a, b, t) \
  LOW(vec4(a / b, t * t + t)), \
  LOW(vec4(sin(t), cos(t), tan(t), atan(a.x, b.x))), \
  LOW(vec4(asin(t), acos(t), atan(t), pow(t, a.y))), \
  LOW(vec4(exp(t), exp2(t), log(t), log2(t))), \
  LOW(vec4(sqrt(t), inversesqrt(t), radians(t), degrees(t))), \
  LOW(vec4(mod(a * 9.0, b), mod(a.x * 9.0, t))), \
  LOW(vec4(mod(a * 9.0, t), smoothstep(-0.1, 1.3, t))), \
  LOW(vec4(mix(a, b, t), mix(a, b, a).y)), \
  LOW(vec4(normalize(a), length(a))), \
  LOW(vec4(cross(a, b), dot(a, b))), \
  LOW(vec4(reflect(a, b), distance(a, b))), \
  LOW(vec4(refract(normalize(a), normalize(b), t), faceforward(a, cross(a, b), b).x)), \
  LOW(vec4(mat3(a, b, a * b) * a, (b.xy * mat3x2(a, b)).z)), \
  LOW(vec4((b * mat2x3(a, b)), mat3x2(a, b) * a)), \
  LOW(vec4((mat3x2(a, b) * mat2x3(b, a))[0], (mat2x3(a, b) * mat3x2(b, a))[2].yz))

const float nan = sqrt(-1.0);
const vec4 folded[] = vec4[](
    FOLDS(vec3(0.1, 0.7, -1.3), vec3(0.9, -0.3, 0.55), 0.37),
    FOLDS(vec3(-2.7, 1.1, 0.03), vec3(1.7, 0.23, -0.61), 0.91),
    FOLDS(vec3(0.33, -0.77, 0.19), vec3(-0.47, 1.9, 2.3), 0.1),
    FOLDS(vec3(1.01, 2.9, -0.83), vec3(0.13, -0.59, -1.7), 0.667),
    vec4(mod(1.0, 0.1), cross(vec3(0.1, 0.2, 0.3), vec3(0.1, 0.2, 0.3))),
    vec4(1e-40, 1e39, 1e-50 * 1e20, 16777217.0 - 16777216.0),
    vec4(0.0 / 0.0, -1.0 / 0.0, mod(1.0, 0.0), -0.0),
    vec4(min(nan, 1.0), max(1.0, nan), sign(nan), step(nan, 1.0)),
    vec4(round(2.5), roundEven(2.5), round(-2.5), fract(-1e-20)),
    WORD(int(1e20)), WORD(int(-1e20)), WORD(int(3e9)), WORD(int(nan)), WORD(int(1.0 / 0.0)),
    WORD(int(2147483647.9)), WORD(int(-2147483648.9)), WORD(int(-2.7)),
    WORD(-1.0), WORD(-0.5), WORD(3e9), WORD(5e9), WORD(-5e9), WORD(1e19), WORD(-1e20), WORD(nan),
    WORD(ivec2(3e9).y), WORD(ivec3(1, 3e9, 2).y), WORD(uvec2(vec2(1.0, -7.5)).y),
    WORD(ivec4(mat2(1.0, 3e9, 2.0, 3.0)).y),
    WORD(1 << 32), WORD(1 << 33), WORD(1 << -1), WORD(-8 >> 33), WORD(8u >> 65u),
    WORD(5 / 0), WORD(5u / 0u), WORD(5 % 0), WORD(-7 % 4), WORD(7 % -4),
    WORD((-2147483647 - 1) / -1), WORD((-2147483647 - 1) % -1), WORD(2147483647 + 1),
    WORD(abs(-2147483647 - 1)));

vec4 evaluate(ivec2 cell) {
  switch (Tile) {
    case 0: return folded[(cell.y / 2 * side + cell.x) / 2];
    // These must run with the shader, though some releases of glslang would fold them.
    case 1: return vec4(sinh(0.7), cosh(0.7), tanh(0.7), determinant(mat2(0.1, 0.2, 0.3, 0.4)));
    case 2: return vec4(asinh(0.7), acosh(1.7), atanh(0.7), intBitsToFloat(5));
    case 3: return words(uvec4(floatBitsToUint(vec2(0.1, nan)), packHalf2x16(vec2(0.1)), 1));
  }
}
