// The cases of docs/numerics.md that GLSL leaves open, beyond those of single functions.
layout(std140) uniform Short { vec4 held[2]; };
layout(std140) uniform Missing { vec4 absent; };
uniform sampler2D Picture, Unbound, OwnTarget;
in float unwritten;

float returns_nothing(int n) {
  if (n % 3 == 0) return 1.0;
}

float reads_unset(int n) {
  float local;
  if (n % 2 == 0) local = 5.0;
  return local;
}

vec4 evaluate(ivec2 cell) {
  int i = integer(cell.x, cell.y), j = integer(cell.y, cell.x);
  float wave = float(cell.x * cell.x + 3 * cell.y * cell.x) * 0.01;
  switch (Tile) {
    case 0: return vec4(reads_unset(0) + reads_unset(cell.x), returns_nothing(cell.y), unwritten, 1);
    case 1: {
      float few[3] = float[](1.0, 2.0, 3.0), many[40];
      for (int n = 0; n < 40; ++n) many[n] = float(n) + wave;
      few[j] = 9.0;
      many[j] = -1.0;
      return vec4(few[i], many[i], vec3(4, 5, 6)[i], mat2(7, 8, 9, 10)[i][j]);
    }
    case 2: return vec4(held[cell.x % 4 - 1].xw, absent.x, 1);
    case 3: return vec4(texelFetch(Picture, cell - 4, 0).xy, texelFetch(Picture, ivec2(i, j), j).zw);
    case 4: return vec4(texture(Unbound, vec2(cell)).xw, texelFetch(OwnTarget, cell, 0).xy);
    case 5: return vec4(dFdx(wave), dFdy(wave), fwidth(number(cell.x, cell.y)), 1);
    case 6: {
      if ((cell.x + cell.y * 2) % 5 == 0) return vec4(1);
      return vec4(dFdx(wave), dFdy(wave), texture(Picture, vec2(wave)).x, 1);
    }
    case 7: {
      if ((cell.x * cell.y) % 7 == 1) discard;
      return vec4(dFdx(wave), dFdy(wave), 0, 1);
    }
    case 8: {
      vec4 sum = vec4(0, 0, 0, 1);
      for (int n = 0; n < cell.x % 5 + cell.y % 3; ++n) {
        if (n == cell.y % 4) continue;
        sum.xy += vec2(dFdx(wave), dFdy(wave));
      }
      return sum + dFdx(wave);
    }
  }
}
