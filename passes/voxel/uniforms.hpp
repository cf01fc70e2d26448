// The uniform blocks of data/voxel/shaders, member for member. Positions are relative to the
// camera, and lengths are in blocks.
#pragma once

#include <array>

#include "raster/lanes/vec.hpp"
#include "raster/math/matrix.hpp"

namespace ingot::voxel {

/// "Scene", which `RenderContext` gives to every draw.
struct SceneBlock {
  /// The stage's: the camera's, a light's, or from pixels in Ortho.
  Mat4<float> to_clip;
  /// To the far shadow map's uv, and the depth in either map.
  Mat4<float> to_shadow;
  /// The scale and the offset from the far map's uv to the near one's.
  Vec4<float> far_to_near;
  /// The centre and the radius of the sphere that each map covers.
  Vec4<float> far_reach;
  Vec4<float> near_reach;
  /// In the world.
  Vec3<float> camera;
  float seconds = 0;
  /// With `view_forward`, these two reach the screen's edges.
  Vec3<float> view_right;
  /// A window z lies `depth_scale / (depth_limit - z)` along the view.
  float depth_scale = 0;
  Vec3<float> view_up;
  float depth_limit = 0;
  Vec3<float> view_forward;
  float view_distance = 0;
  /// Toward the sun or the moon, whichever is up.
  Vec3<float> light_direction;
  float shadow_intensity = 0;
  /// This and `ambient_color` are energies. The other colours are as displayed.
  Vec3<float> light_color;
  /// In uv.
  float shadow_texel = 0;
  Vec3<float> ambient_color;
  /// How far toward the light a shadow is looked up.
  float shadow_bias = 0;
  Vec3<float> sun_direction;
  /// How far off a face its shadow is looked up, in each map.
  float far_lift = 0;
  Vec3<float> zenith_color;
  float near_lift = 0;
  Vec3<float> horizon_color;
  /// Light is halved this many times in a block.
  float fog_density = 0;
  Vec3<float> sunward_color;
  float wind = 0;
  Vec3<float> halo_color;
  float cloud_cover = 0;
};

struct PoolBlock {
  /// In the world.
  Vec3<float> origin;
  float alpha_cut = 0;
  float near_detail_distance = 0;
};

struct DiscsBlock {
  Mat4<float> to_world;
  Vec3<float> color;
  float glow = 0;
};

struct ExtractBlock {
  Vec2<float> by_glow;
  float everywhere = 0;
};

struct BlurBlock {
  /// The step between taps, in uv.
  Vec2<float> texel;
};

struct RaysBlock {
  Vec2<float> sun_uv;
  /// The share of the way to the sun between taps.
  float stride = 0;
};

struct SsaoBlock {
  /// Around the origin. Each is turned, and mirrored into the hemisphere.
  std::array<Vec4<float>, 12> points;
  Vec2<float> texel;
  /// Of the view, one block from the eye.
  Vec2<float> view_size;
};

struct EffectsBlock {
  Vec3<float> ray_color;
  float bloom = 0;
};

struct FinalBlock {
  /// Zero turns FXAA off.
  Vec2<float> texel;
  float inverse_gamma = 1;
  float brightness = 1;
  float sepia = 0;
  float contrast = 1;
  float vignette = 0;
};

}  // namespace ingot::voxel
