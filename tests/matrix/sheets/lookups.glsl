// The texture functions that `sampler_modes` leaves out.
uniform sampler2D Picture;
uniform sampler2DShadow Shadow;
uniform samplerCube Cube;
uniform isamplerBuffer Buffer;

vec4 evaluate(ivec2 cell) {
  float x = number(cell.x, cell.y), y = number(cell.y, cell.x);
  vec2 uv = vec2(cell) * 0.07 - 0.3;
  switch (Tile) {
    case 0: return textureProj(Picture, vec3(uv, 1.5 - uv.y), 0.7);
    case 1: return textureGrad(Picture, uv, vec2(x, 0), vec2(0.01, y));
    case 2: return vec4(textureQueryLod(Picture, uv * uv * uv), textureSize(Picture, cell.x - 2));
    case 3: return textureGatherOffset(Picture, uv, ivec2(-3, 2), 1);
    case 4: return vec4(texture(Shadow, vec3(uv, 0.5)), texture(Shadow, vec3(uv.x, y, x)), 0, 1);
    case 5: return textureGather(Shadow, uv, 0.4);
    case 6: return texture(Cube, vec3(uv * 3.0 - 1.5, 0.7 - uv.x));
    case 7: return texture(Cube, vec3(x, y, -0.4));
    case 8: return words(texelFetch(Buffer, integer(cell.x, 0) + cell.y));
  }
}
