#version 330 core
// Rippled water that mirrors the sky and whatever is on the screen, and foams at the shore.
#include "scene.glsl"
#include "atmosphere.glsl"
#include "clouds.glsl"
#include "chunk_shading.glsl"
#include "oit.glsl"

uniform sampler2D SceneColor;
uniform sampler2D SceneDepth;

in vec3 point;
in vec2 in_tile;
in float clarity;
flat in vec2 tile;
flat in vec3 face_normal;

// Each wave bends the next, which hides their periods.
vec2 ripple_slope() {
  vec2 at = (point.xz + scene.camera.xz) * 1.6;
  float a = sin(dot(at, vec2(0.7, 0.31)) + scene.seconds * 1.1);
  float b = sin(dot(at, vec2(-0.53, 1.27)) + scene.seconds * 1.4 + a * 1.3);
  float c = sin(dot(at, vec2(2.3, -1.1)) + scene.seconds * 2.1 + b * 1.7);
  float d = sin(dot(at, vec2(1.9, 3.7)) + scene.seconds * 2.7 + (a - c) * 1.4);
  return vec2(a + c + d * 0.5, b + d - c * 0.5);
}

vec2 screen_uv(vec3 clip) { return clip.xy * (0.5 / clip.z) + 0.5; }
float depth_behind(vec3 clip) { return view_depth(textureLod(SceneDepth, screen_uv(clip), 0.0).r); }

// Follows a ray across the depth buffer in growing steps, then halves the step that hit. Points are
// clip x, y and w. Alpha is 0 if the ray finds nothing.
vec4 mirrored_scene(vec3 direction) {
  vec3 start = (scene.to_clip * vec4(point, 1.0)).xyw;
  vec3 along = (scene.to_clip * vec4(direction, 0.0)).xyw;
  float before = 0.0;
  float after = 0.0;
  float reach = 1.0;
  for (int i = 0; i < 11 && after == 0.0; ++i) {
    vec3 clip = start + along * reach;
    float depth = depth_behind(clip);
    // What is much nearer than the step only hides the ray.
    if (depth < clip.z && depth > (start.z + along.z * before) * 0.8) {
      after = reach;
    } else {
      before = reach;
    }
    reach *= 1.7;
  }
  if (after == 0.0) return vec4(0.0);
  for (int i = 0; i < 4; ++i) {
    float middle = (before + after) * 0.5;
    vec3 clip = start + along * middle;
    if (depth_behind(clip) < clip.z) {
      after = middle;
    } else {
      before = middle;
    }
  }
  vec2 uv = screen_uv(start + along * after);
  vec2 inside = clamp((vec2(0.7, 0.52) - abs(uv - 0.5)) * 10.0, 0.0, 1.0);
  return vec4(textureLod(SceneColor, uv, 0.0).rgb, inside.x * inside.y);
}

void main() {
  if (opacity < pool.alpha_cut) discard;
  float range = length(point);
  vec3 eye = point / range;
  // Far ripples are smaller than a pixel.
  float detail = 1.0 / (range * 0.03 + 1.0);
  vec2 ripple = ripple_slope();
  vec2 slope = ripple * ((scene.wind * 0.045 + 0.004) * detail);
  vec3 normal = normalize(face_normal + vec3(slope.x, 0.0, slope.y));
  vec3 outward = reflect(eye, normal);
  float sunlit = unshadowed_share();

  vec3 mirrored = sky_color(outward);
  // Ripples hide the detail that thins the clouds in the sky, so its mean stands for it.
  float cloud = cloud_density(cloud_uv(outward)) - 0.1;
  mirrored = mix(mirrored, cloud_color(outward, 1.0 - cloud * 2.4), cloud_opacity(outward, cloud));
  vec4 found = mirrored_scene(outward);
  mirrored = mix(mirrored, found.rgb, found.a);
  float grazing = 1.0 - abs(dot(eye, normal));
  float fresnel = grazing * grazing * grazing * 0.85 + 0.14;
  float aligned = max(dot(outward, scene.light_direction) * 900.0 - 899.0, 0.0);
  float glint = aligned * aligned * sunlit * (1.0 - found.a) * clarity;

  // How much further the scene lies than the surface, as a share of the surface's distance.
  float behind = view_depth(texelFetch(SceneDepth, ivec2(gl_FragCoord.xy), 0).r);
  float gap = behind * gl_FragCoord.w - 1.0;
  float foam = clamp(ripple.y * 0.12 + 0.5 - gap * abs(point.y) * 2.5, 0.0, 1.0) * detail;
  float thickness = clamp(0.9 - 0.75 / (gap * range * 0.3 + 1.0), 0.0, 1.0);
  vec3 texel = texelFetch(Atlas, ivec2(tile + mod(in_tile, 16.0)), 0).rgb;
  // Light scatters into the shadows that fall on water.
  vec3 body = mix(vec3(0.7), texel, detail) * (shaded + direct * (sunlit * 0.4 + 0.3)) + haze;

  vec4 color = mix(vec4(body, 1.0) * thickness, vec4(mirrored * clarity + haze, 1.0), fresnel);
  color = mix(color, vec4(sqrt(scene.ambient_color * 2.0) * clarity + haze, 1.0), foam);
  color = mix(color, vec4(scene.halo_color, 1.0), glint);
  write_layer(color * opacity, oit_weight(1.0 / gl_FragCoord.w) * 0.5, glint * 0.4);
}
