// The voxel renderer's graphics settings. They hold for every frame of a `Pipeline`.
#pragma once

namespace ingot::voxel {

struct Settings {
  static constexpr int max_shadow_quality = 4;
  static constexpr int min_shadow_map_side = 16;
  static constexpr int max_shadow_map_side = 8192;
  static constexpr int min_view_distance = 16;
  static constexpr int max_view_distance = 2048;

  /// 0 has no shadows and 1 the far map alone. From 2 there is a near map, and both reach further.
  int shadow_quality = 2;
  /// In texels. 0 takes the side that suits the quality.
  int shadow_map_side = 0;
  /// In blocks.
  int view_distance = 256;
  /// Without it the OIT stage does not run, so that liquids and glass are not drawn.
  bool transparency = true;
  bool meta_blocks = false;
  /// Changes the cost, and no pixel.
  bool frustum_culling = true;

  bool bloom = true;
  bool god_rays = true;
  bool ssao = true;
  bool fxaa = true;
  /// The crosshair and the compass of the Ortho stage.
  bool overlay = true;

  /// From 0.25 to 4, where 1 changes nothing.
  float gamma = 1;
  float brightness = 1;
  float contrast = 1.08F;
  /// From 0 to 1.
  float sepia = 0.02F;
  float vignette = 0.2F;
};

/// The side of each shadow map.
int shadow_map_texels(const Settings& settings);

/// Throws InputError for a setting outside its range.
void validate(const Settings& settings);

}  // namespace ingot::voxel
