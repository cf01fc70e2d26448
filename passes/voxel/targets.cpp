#include "passes/voxel/targets.hpp"

#include <utility>

#include "passes/voxel/stage.hpp"

namespace ingot::voxel {

Target reduced_target(std::string name, const View& view, int divisor) {
  return {.name = std::move(name),
          .width = (view.width + divisor - 1) / divisor,
          .height = (view.height + divisor - 1) / divisor};
}

Targets::Targets(Frame& frame, const Settings& settings, const View& view) {
  const auto add = [&](Target target, Format format, float clear_value, bool is_used = true) {
    target.format = format;
    target.clear_value = {clear_value, clear_value, clear_value, clear_value};
    if (!is_used) target.width = target.height = 1;
    return frame.add_target(std::move(target));
  };
  const auto sized = [&](const char* name, int divisor = 1) {
    return reduced_target(name, view, divisor);
  };
  const auto add_shadow_map = [&](const char* name, Stage stage) {
    const int side = shadow_map_texels(settings);
    return add({name, side, side}, Format::Depth32f, 1, is_enabled(stage, settings));
  };

  main = add(sized("main"), Format::Rgba8, 0);
  scene = add(sized("scene"), Format::Rgba8, 0);
  scene_depth = add(sized("scene_depth"), Format::Depth32f, 1);
  glow = add(sized("glow"), Format::Rgba8, 0);
  liquid_depth = add(sized("liquid_depth", 4), Format::Depth32f, 1);
  shadow_far = add_shadow_map("shadow_far", Stage::ShadowFar);
  shadow_near = add_shadow_map("shadow_near", Stage::ShadowNear);
  oit_accum = add(sized("oit_accum"), Format::Rgba16f, 0, settings.transparency);
  oit_reveal = add(sized("oit_reveal"), Format::R16f, 1, settings.transparency);
  bloom = add(sized("bloom", 4), Format::Rgba8, 0, settings.bloom);
  god_rays = add(sized("god_rays", 4), Format::Rgba8, 0, settings.god_rays);
  ssao = add(sized("ssao", 2), Format::Rgba8, 1, settings.ssao);
  luma = add(sized("luma"), Format::Rgba8, 0, settings.fxaa);
  final = add(sized("final"), Format::Rgba8, 0);
}

}  // namespace ingot::voxel
