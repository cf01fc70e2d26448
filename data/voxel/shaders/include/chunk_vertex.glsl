// Reads a `ChunkVertex` of passes/voxel/world/chunk_vertex.hpp.
#include "pool.glsl"

in vec3 Position;
in int Flags;

const int wind_plant = 1;
const int wind_wave = 3;

int flag(int shift, int bits) { return (Flags >> shift) & ((1 << bits) - 1); }
int wind_mode() { return flag(21, 2); }

// Exact, so that pools with different origins meet without cracks.
vec3 world_position() { return Position * 0.0078125 + pool.origin; }

// From the camera, after the wind and the waves have moved it.
vec3 swayed_position() {
  vec3 world = world_position();
  vec3 position = world - scene.camera;
  if (wind_mode() != 0) {
    float gust = sin(dot(world, vec3(0.41, 0.23, 0.29)) + scene.seconds * 1.7);
    float flutter = sin(dot(world, vec3(-0.83, 0.57, 1.13)) + scene.seconds * 2.9);
    float amplitude = scene.wind * 0.06 + 0.01;
    vec3 sway = vec3(gust, gust * flutter, flutter) * amplitude;
    if (wind_mode() == wind_plant) {
      sway = vec3(sway.x + scene.wind * 0.12, 0.0, sway.z) * float(flag(23, 3));
    } else if (wind_mode() == wind_wave) {
      sway = vec3(0.0, (sway.x + sway.z) * 0.5, 0.0);
    }
    position += sway;
  }
  return position;
}
