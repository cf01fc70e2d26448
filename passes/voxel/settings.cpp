#include "passes/voxel/settings.hpp"

#include <algorithm>
#include <string_view>

#include "passes/voxel/view.hpp"
#include "raster/support/error.hpp"
#include "raster/texture/texture.hpp"

namespace ingot::voxel {
namespace {

/// NaN is in no range.
template <class Number>
void require_in_range(std::string_view name, Number value, Number least, Number most) {
  if (value >= least && value <= most) return;
  throw InputError({}, "{} is {}; it must be from {} to {}", name, value, least, most);
}

}  // namespace

int shadow_map_texels(const Settings& settings) {
  if (settings.shadow_map_side != 0) return settings.shadow_map_side;
  return 1024 * std::max(4, settings.shadow_quality + 2);
}

void validate(const Settings& settings) {
  require_in_range("shadow_quality", settings.shadow_quality, 0, Settings::max_shadow_quality);
  require_in_range("shadow_map_side", shadow_map_texels(settings), Settings::min_shadow_map_side,
                   Settings::max_shadow_map_side);
  require_in_range("view_distance", settings.view_distance, Settings::min_view_distance,
                   Settings::max_view_distance);
  require_in_range("gamma", settings.gamma, 0.25F, 4.0F);
  require_in_range("brightness", settings.brightness, 0.25F, 4.0F);
  require_in_range("contrast", settings.contrast, 0.25F, 4.0F);
  require_in_range("sepia", settings.sepia, 0.0F, 1.0F);
  require_in_range("vignette", settings.vignette, 0.0F, 1.0F);
}

void validate(const View& view) {
  constexpr float huge = 1e9F;
  check_target_size({}, "the view", view.width, view.height);
  for (int axis = 0; axis < 3; ++axis) {
    require_in_range("the camera's position", view.position[axis], -huge, huge);
  }
  require_in_range("the camera's yaw", view.camera.yaw_degrees, -huge, huge);
  require_in_range("the camera's pitch", view.camera.pitch_degrees, -90.0F, 90.0F);
  require_in_range("the field of view", view.camera.fov_degrees, 1.0F, 179.0F);
  require_in_range("the sun's yaw", view.sun_yaw_degrees, -huge, huge);
  require_in_range("the sun's elevation", view.sun_elevation_degrees, -90.0F, 90.0F);
  require_in_range("the time", view.seconds, -huge, huge);
  require_in_range("wind", view.wind, 0.0F, 1.0F);
}

}  // namespace ingot::voxel
