// A layer of cloud, so far away that only directions matter.
uniform sampler2D CloudNoise;

vec2 cloud_uv(vec3 direction) {
  return direction.xz * (0.3 / (max(direction.y, 0.0) + 0.28)) + scene.seconds * 0.0006;
}

// Negative in clear sky.
float cloud_density(vec2 uv) {
  return textureLod(CloudNoise, uv, 0.0).r + (scene.cloud_cover - 1.0);
}

float cloud_opacity(vec3 direction, float density) {
  return smoothstep(0.0, 0.1, density) * clamp(direction.y * 7.0 - 0.2, 0.0, 0.96);
}

vec3 cloud_color(vec3 direction, float sunlit) {
  vec3 shaded = scene.horizon_color * 0.7 + scene.sunward_color * 0.1;
  return mix(shaded, scene.halo_color * 1.05, clamp(sunlit + halo(direction), 0.0, 1.0));
}
