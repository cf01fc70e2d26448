// Every operator and built-in function, on every pair of awkward operands.
vec4 evaluate(ivec2 cell) {
  int seed = 3 * (cell.y * side + cell.x);
  int third = (cell.x * 5 + cell.y * 7) % side;
  float x = number(cell.x, seed), y = number(cell.y, seed + 1), z = number(third, seed + 2);
  int i = integer(cell.x, seed), j = integer(cell.y, seed + 1), k = integer(third, seed + 2);
  uint u = uint(i), v = uint(j);
  vec3 a = vec3(x, y, z), b = vec3(z, 0.3, x);
  switch (Tile) {
    case 0: return vec4(x + y, x - y, x * y, x / y);
    case 1: return vec4(x * y + z, fma(x, y, z), -x, x);
    case 2: return vec4(x < y, x >= y, x == y, x != y);
    case 3: return vec4(min(x, y), max(x, y), clamp(x, y, z), clamp(x, 0.0, 1.0));
    case 4: return vec4(floor(x), ceil(x), trunc(x), round(x));
    case 5: return vec4(roundEven(x), fract(x), abs(x), sign(x));
    case 6: return vec4(mod(x, y), step(x, y), mix(x, y, z), smoothstep(x, y, z));
    case 7: return vec4(isnan(x), isinf(x), mix(x, y, x < z), ldexp(x, j));
    case 8: {
      float fraction = modf(x, y), significand = frexp(x, j);
      return vec4(fraction, y, significand, j);
    }
    case 9: return vec4(exp(x), exp2(x), log(x), log2(x));
    case 10: return vec4(pow(x, y), pow(x, 2.0), sqrt(x), inversesqrt(x));
    case 11: return vec4(sin(x), cos(x), tan(x), radians(x));
    case 12: return vec4(asin(x), acos(x), atan(x), atan(y, x));
    case 13: return vec4(sinh(x), cosh(x), tanh(x), degrees(x));
    case 14: return vec4(asinh(x), acosh(x), atanh(x), x / 3.0);
    case 15: return vec4(normalize(a), length(a));
    case 16: return vec4(cross(a, b), dot(a, b));
    case 17: return vec4(reflect(a, b), distance(a, b));
    case 18: return vec4(refract(a, b, y), faceforward(a, b, a).x);
    case 19: {
      mat3 m = mat3(a, b, 0.7, 1.9, y);
      return vec4(inverse(m) * a, determinant(m));
    }
    case 20: {
      mat2 m = transpose(outerProduct(a.xy, b.xy));
      return vec4(a.yz * (m * m), matrixCompMult(m, m)[1]);
    }
    case 21: return words(uvec4(int(x), uint(x), floatBitsToInt(x), floatBitsToUint(x + y)));
    case 22: return vec4(i, u, intBitsToFloat(i), bool(x));
    case 23: return words(ivec4(i + j, i - j, i * j, -i));
    case 24: return words(uvec4(i / j, u / v, i % j, u % v));
    case 25: return words(uvec4(i / 7, u / 10u, i % 3, i / -1));
    case 26: return words(uvec4(i << j, i >> j, u >> v, ~u & v | u ^ 5u));
    case 27: return words(uvec4(min(i, j), max(u, v), clamp(i, j, k), abs(i) + sign(j)));
    case 28: return vec4(i < j, u < v, any(equal(ivec2(i, k), ivec2(j))), all(not(lessThan(a, b))));
    case 29: return words(ivec4(bitCount(i), findLSB(i), findMSB(i), findMSB(u)));
    case 30: {
      ivec2 fields = ivec2(bitfieldExtract(i, j, k), bitfieldExtract(u, j, k));
      return words(ivec4(fields, bitfieldInsert(i, ~i, j, k), bitfieldReverse(i)));
    }
    case 31: {
      uint carry, borrow, high;
      uint low = uaddCarry(u, v, carry) ^ usubBorrow(u, v, borrow);
      imulExtended(i, j, k, i);
      umulExtended(u, v, high, u);
      return words(uvec4(low, carry * 2u + borrow, high, k));
    }
    case 32: return words(uvec4(packUnorm4x8(a.xyzx), packSnorm4x8(a.xyzx), 0, 0));
    case 33: return words(uvec4(packUnorm2x16(a.xy), packSnorm2x16(a.xy), packHalf2x16(a.xy), 0));
    case 34: return vec4(unpackUnorm4x8(u).xw, unpackSnorm4x8(u).xw);
    case 35: return vec4(unpackUnorm2x16(u).x, unpackSnorm2x16(u).y, unpackHalf2x16(u));
  }
}
