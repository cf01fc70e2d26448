// One format and sampler state to a tile. Its native twin is in sheets.cpp.
uniform sampler2D Picture;

vec4 evaluate(ivec2 cell) {
  // Magnified at the bottom and minified at the top, with the wildest places at the left.
  vec2 place = vec2(cell);
  vec2 uv = (place - 9.0) * (place.y * place.y * 0.001 + 0.02);
  if (cell.x < 2) uv = (place - vec2(0, 6)) * 1e9 / (place.y - 12.0);
  vec4 filtered = texture(Picture, uv);
  vec4 at_level = textureLodOffset(Picture, uv, place.x * 0.2 - 1.0, ivec2(3, -2));
  vec4 fetched = texelFetch(Picture, cell - ivec2(2, 19), 1);
  return cell.y < 16 ? filtered : cell.y < 20 ? at_level : fetched;
}
