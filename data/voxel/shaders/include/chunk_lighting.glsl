// Lights a vertex. A fragment's colour is `texel * (shaded + direct * unshadowed share) + haze`.
in vec2 Climate;
in vec4 Light;

uniform sampler2D ColorMaps;
uniform sampler2D LiquidDepth;

out vec3 shaded;
out vec3 direct;
out vec3 haze;
out vec3 shadow_at;
out float near_share;
out float glow;
out float opacity;

vec3 vertex_normal() { return vec3(flag(13, 2), flag(15, 2), flag(17, 2)) - 1.0; }

vec3 climate_tint() {
  vec2 texel = Climate * 15.0 + vec2(0.5, float(flag(19, 2)) * 16.0 + 0.5);
  return textureLod(ColorMaps, texel * vec2(0.0625, 0.015625), 0.0).rgb;
}

// Pulls faces with a z-offset toward the camera.
vec4 project(vec3 position) {
  vec4 clip = scene.to_clip * vec4(position, 1.0);
  clip.w += float(flag(8, 3)) * 0.005 / (max(clip.z, 0.0) + 3.0);
  return clip;
}

// What is left of each colour under the liquid that the camera sees the vertex through.
vec3 murk(vec3 position, vec4 clip) {
  float depth = max(clip.w, 0.01);
  float surface = view_depth(textureLod(LiquidDepth, clip.xy * (0.5 / depth) + 0.5, 0.0).r);
  float submerged = (1.0 - surface / depth) * max(-position.y, 0.0);
  return mix(vec3(1.0), vec3(0.08, 0.3, 0.42), clamp(submerged * 0.3 - 0.05, 0.0, 1.0));
}

// Terrain fades into the sky at the view distance, and near detail before it is culled.
float fade(vec3 position) {
  float range = length(position.xz);
  float horizon = 17.0 - 20.0 * range / scene.view_distance + max(position.y * 0.02, 0.0);
  float detail = flag(12, 1) != 0 ? 8.0 - 8.0 * range / pool.near_detail_distance : 1.0;
  return clamp(min(horizon, detail), -1.0, 1.0);
}

// Returns the share of light that the fog lets through.
float apply_fog(vec3 position) {
  float range = length(position) + 0.001;
  float edge = smoothstep(0.55, 0.92, length(position.xz) / scene.view_distance);
  float clarity = exp2(-scene.fog_density * range) * (1.0 - edge);
  haze = sky_color(position / range) * (1.0 - clarity);
  return clarity;
}

float inside(vec4 sphere, vec3 position) { return sphere.w - distance(position, sphere.xyz); }

// Returns how much the shadow maps count here.
float locate_shadow(vec3 position, vec3 normal) {
  near_share = clamp(inside(scene.near_reach, position) * 0.25, 0.0, 1.0);
  // Looking up from just off the face keeps it from shadowing itself. Foliage has two sides.
  float lift = near_share < 1.0 ? scene.far_lift : scene.near_lift;
  float advance = scene.shadow_bias + (wind_mode() != 0 ? lift * 2.0 : 0.0);
  vec3 lifted = position + normal * lift + scene.light_direction * advance;
  shadow_at = (scene.to_shadow * vec4(lifted, 1.0)).xyz;
  return clamp(inside(scene.far_reach, position) * 0.1, 0.0, 1.0) * scene.shadow_intensity;
}

// Light is summed as energy, then brought to the display's scale by a square root.
void light_vertex(vec3 position, vec3 filter_color) {
  vec3 normal = vertex_normal();
  float facing = dot(normal, scene.light_direction);
  float sunlit = clamp(facing * 4.0, 0.0, 1.0) * (facing * 0.65 + 0.3);
  if (wind_mode() != 0) sunlit = max(sunlit, 0.3);
  if (flag(11, 1) != 0) {
    float mirrored = max(dot(reflect(normalize(position), normal), scene.light_direction), 0.0);
    float squared = mirrored * mirrored;
    sunlit += squared * squared;
  }
  float open_sky = normal.y * 0.25 + abs(normal.x) * 0.08 + 0.72;
  glow = float(flag(0, 8)) * 0.00390625;

  vec3 own = max(Light.rgb, glow);
  vec3 indirect = scene.ambient_color * (open_sky * Light.a * Light.a) + own * own + 0.002;
  vec3 in_shadow = sqrt(indirect);
  vec3 in_sun = sqrt(indirect + scene.light_color * (sunlit * Light.a));
  vec3 shadowed = (in_sun - in_shadow) * locate_shadow(position, normal);
  shaded = (in_sun - shadowed) * filter_color;
  direct = shadowed * filter_color;
  opacity = fade(position);
}
