// The sky, which is also the colour of fog and what water mirrors. Directions are unit vectors.

// 1 at the sun, with a long tail.
float halo(vec3 direction) { return 1.0 / (61.0 - 60.0 * dot(direction, scene.sun_direction)); }

vec3 sky_color(vec3 direction) {
  float low = 1.0 - clamp(direction.y, 0.0, 1.0);
  float sunward = dot(direction, scene.sun_direction) * 0.5 + 0.5;
  float warmth = sunward * sunward * sunward;
  vec3 horizon = mix(scene.horizon_color, scene.sunward_color, warmth * low * low);
  vec3 clear = mix(scene.zenith_color, horizon, low * low * mix(low * low, low, warmth) * 0.94);
  return mix(clear, scene.halo_color, halo(direction) * 0.9);
}
