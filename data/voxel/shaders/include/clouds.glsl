// A layer of cloud, so far away that only directions matter.
uniform sampler2D CloudNoise;

vec2 cloud_uv(vec3 direction) {
  return direction.xz * (0.11 / (max(direction.y, 0.0) + 0.16)) + scene.seconds * 0.0006;
}

// Negative in clear sky.
float cloud_density(vec2 uv) { return textureLod(CloudNoise, uv, 0.0).r + (scene.cloud_cover - 1.0); }

float cloud_opacity(vec3 direction, float density) {
  return smoothstep(0.0, 0.16, density) * clamp(direction.y * 7.0 - 0.1, 0.0, 0.94);
}

vec3 cloud_color(vec3 direction, float sunlit) {
  vec3 shaded = mix(scene.zenith_color, scene.horizon_color, 0.62) * 0.95;
  return mix(shaded, scene.halo_color, clamp(sunlit + halo(direction), 0.0, 1.0));
}
