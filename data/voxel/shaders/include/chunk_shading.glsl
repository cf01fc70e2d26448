// The fragment's side of chunk_lighting.glsl.
#include "pool.glsl"

in vec3 shaded;
in vec3 direct;
in vec3 haze;
in vec3 shadow_at;
in float near_share;
in float glow;
in float opacity;

uniform sampler2D Atlas;
uniform sampler2DShadow ShadowFar;
uniform sampler2DShadow ShadowNear;

// Four bilinear comparisons, which weigh 3x3 texels.
float compare_around(sampler2DShadow map, vec2 uv) {
  vec2 low = uv - scene.shadow_texel * 0.5;
  vec2 high = uv + scene.shadow_texel * 0.5;
  float sum = textureLod(map, vec3(low, shadow_at.z), 0.0);
  sum += textureLod(map, vec3(high.x, low.y, shadow_at.z), 0.0);
  sum += textureLod(map, vec3(low.x, high.y, shadow_at.z), 0.0);
  sum += textureLod(map, vec3(high, shadow_at.z), 0.0);
  return sum * 0.25;
}

float unshadowed_share() {
  float far_map = 1.0;
  float near_map = 1.0;
  bool in_sun = direct.g > 0.0;
  if (in_sun && near_share < 1.0) far_map = compare_around(ShadowFar, shadow_at.xy);
  if (in_sun && near_share > 0.0) {
    vec2 near_uv = shadow_at.xy * scene.far_to_near.xy + scene.far_to_near.zw;
    near_map = compare_around(ShadowNear, near_uv);
  }
  return mix(far_map, near_map, near_share);
}

vec3 shade(vec3 albedo) { return albedo * (shaded + direct * unshadowed_share()) + haze; }
