// Triangles of all sizes that cross every clip plane, a few with a corner that is not finite.
out vec4 tint;
noperspective out float stripe;
flat out float shade;

void main() {
  int triangle = gl_VertexID / 3;
  vec4 centre, spread;
  for (int i = 0; i < 4; ++i) {
    centre[i] = number(18, triangle * 4 + i);
    spread[i] = number(18, gl_VertexID * 4 + i + 100000);
  }
  float size = triangle % 16 == 0 ? 6.0 : 0.6 / float(triangle % 16);
  gl_Position = centre * vec4(1, 1, 1, 0.5) + vec4(0, 0, 0, 1) + spread * size;
  if (gl_VertexID % 23 == 0) gl_Position[triangle % 4] = number(triangle % 18, 0);
  tint = spread * 0.6 + 0.5;
  stripe = gl_VertexID % 41 == 0 ? number(triangle % 18, 0) : spread.x;
  shade = centre.x;
}
