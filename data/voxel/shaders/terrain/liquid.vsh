#version 330 core
#include "scene.glsl"
#include "atmosphere.glsl"
#include "chunk_vertex.glsl"
#include "chunk_lighting.glsl"

in vec2 Uv;
in vec2 Uv2;
out vec3 point;
out vec2 in_tile;
out float clarity;
flat out vec2 tile;
flat out vec3 face_normal;

void main() {
  point = swayed_position();
  gl_Position = project(point);
  clarity = apply_fog(point);
  float deep = min(float(flag(26, 5)) * 0.06, 1.0);
  vec3 hue = mix(vec3(0.45, 0.85, 0.8), vec3(0.15, 0.42, 0.55), deep);
  light_vertex(point, climate_tint() * hue * clarity);
  in_tile = Uv - Uv2 + scene.seconds * vec2(1.5, 0.6);
  tile = Uv2;
  face_normal = vertex_normal();
}
