// Timothy Lottes's FXAA 3, with the search steps of its quality preset 29.
uniform sampler2D Luma;
uniform sampler2D SmoothLuma;

const float search_steps[12] = float[](1.0, 1.5, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 4.0, 8.0);

struct Edge {
  // On the border between the two sides, and the step of one pixel along it.
  vec2 uv;
  vec2 along;
  float luma;
  float tolerance;
};

// The distance in pixels to where the edge ends, and how the luma differs there.
vec2 edge_end(Edge edge, float side) {
  vec2 end = vec2(0.0);
  for (int i = 0; i < 12 && abs(end.y) < edge.tolerance; ++i) {
    end.x += search_steps[i];
    end.y = textureLod(SmoothLuma, edge.uv + edge.along * (end.x * side), 0.0).r - edge.luma;
  }
  return end;
}

float luma_at(vec2 uv, vec2 texel, float x, float y) {
  return textureLod(Luma, uv + texel * vec2(x, y), 0.0).r;
}

// How far to move a bilinear read of the pixel at `uv`, so that it blends across an edge.
vec2 fxaa_shift(vec2 uv, vec2 texel) {
  float centre = luma_at(uv, texel, 0.0, 0.0);
  float west = luma_at(uv, texel, -1.0, 0.0);
  float east = luma_at(uv, texel, 1.0, 0.0);
  float south = luma_at(uv, texel, 0.0, -1.0);
  float north = luma_at(uv, texel, 0.0, 1.0);
  float brightest = max(max(max(west, east), max(south, north)), centre);
  float contrast = brightest - min(min(min(west, east), min(south, north)), centre);
  if (contrast < max(brightest * 0.166, 0.0833)) return vec2(0.0);

  float south_west = luma_at(uv, texel, -1.0, -1.0);
  float south_east = luma_at(uv, texel, 1.0, -1.0);
  float north_west = luma_at(uv, texel, -1.0, 1.0);
  float north_east = luma_at(uv, texel, 1.0, 1.0);
  float bend_y = abs(south_west + north_west - west * 2.0) +
                 abs(south + north - centre * 2.0) * 2.0 +
                 abs(south_east + north_east - east * 2.0);
  float bend_x = abs(south_west + south_east - south * 2.0) +
                 abs(west + east - centre * 2.0) * 2.0 +
                 abs(north_west + north_east - north * 2.0);
  bool horizontal = bend_y >= bend_x;
  float low = (horizontal ? south : west) - centre;
  float high = (horizontal ? north : east) - centre;
  bool toward_low = abs(low) >= abs(high);
  float rise = toward_low ? low : high;
  vec2 across = (horizontal ? vec2(0.0, texel.y) : vec2(texel.x, 0.0)) * (toward_low ? -1.0 : 1.0);

  Edge edge = Edge(uv + across * 0.5, horizontal ? vec2(texel.x, 0.0) : vec2(0.0, texel.y),
                   centre + rise * 0.5, abs(rise) * 0.25);
  vec2 back = edge_end(edge, -1.0);
  vec2 ahead = edge_end(edge, 1.0);
  vec2 nearer = back.x < ahead.x ? back : ahead;
  float stair = nearer.y * rise > 0.0 ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;

  float around = ((west + east + south + north) * 2.0 +
                  (south_west + south_east + north_west + north_east)) / 12.0;
  float speck = smoothstep(0.0, 1.0, abs(around - centre) / contrast);
  return across * max(stair, speck * speck * 0.5);
}
