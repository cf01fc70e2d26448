#include "passes/voxel/stage.hpp"

#include <algorithm>
#include <cstddef>

#include "passes/voxel/daylight.hpp"

namespace ingot::voxel {

std::string_view name_of(Stage stage) { return stage_names.at(static_cast<std::size_t>(stage)); }

bool is_enabled(Stage stage, const Settings& settings) {
  switch (stage) {
    case Stage::ShadowFar:
    case Stage::ShadowFarDone:
      return settings.shadow_quality >= 1;
    case Stage::ShadowNear:
    case Stage::ShadowNearDone:
      return settings.shadow_quality >= 2;
    case Stage::Oit:
      return settings.transparency;
    default:
      return true;
  }
}

bool runs(Stage stage, const Settings& settings, const View& view) {
  const bool casts_shadows = stage >= Stage::ShadowFar && stage <= Stage::ShadowNearDone;
  return is_enabled(stage, settings) && (!casts_shadows || shadow_intensity(view) > 0.01F);
}

}  // namespace ingot::voxel
