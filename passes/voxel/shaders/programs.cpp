#include "passes/voxel/shaders/shaders.hpp"

namespace ingot::voxel {

const SkyShaders& sky_shaders() {
  static const SkyShaders shaders{.sky = with_twins({}, "sky/ray", "sky/sky"),
                                  .clouds = with_twins({}, "sky/ray", "sky/clouds"),
                                  .disc = with_twins({}, "sky/disc", "sky/disc")};
  return shaders;
}

const TerrainShaders& terrain_shaders() {
  static const TerrainShaders shaders{
      .depth = with_twins({}, "terrain/depth", "terrain/depth"),
      .cutout_depth = with_twins({}, "terrain/cutout_depth", "terrain/cutout_depth"),
      .chunk = with_twins({}, "terrain/chunk", "terrain/chunk"),
      .top_soil = with_twins({}, "terrain/top_soil", "terrain/top_soil"),
      .transparent = with_twins({}, "terrain/chunk", "terrain/transparent"),
      .liquid = with_twins({}, "terrain/liquid", "terrain/liquid")};
  return shaders;
}

const PostShaders& post_shaders() {
  const auto step = [](const char* name) { return with_twins({}, "post/screen", name); };
  static const PostShaders shaders{
      step("post/compose"),    step("post/extract"), step("post/blur"),      step("post/rays"),
      step("post/view_depth"), step("post/ssao"),    step("post/ssao_blur"), step("post/luma"),
      step("post/effects"),    step("post/final")};
  return shaders;
}

const SharedShaders& overlay_shaders() {
  static const SharedShaders shaders = with_twins({}, "overlay/flat", "overlay/flat");
  return shaders;
}

}  // namespace ingot::voxel
