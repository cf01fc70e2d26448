#include "passes/core/core_uniforms.hpp"

#include <limits>
#include <utility>

#include "passes/pack/std140_writer.hpp"

namespace ingot {
namespace {

constexpr float gui_near_plane = 1000;
constexpr float gui_far_plane = 11000;

std::vector<std::uint32_t> no_fog_block() {
  constexpr int distances = 6;
  Std140Writer block;
  block.put({0, 0, 0, 0});
  for (int i = 0; i < distances; ++i) block.put({std::numeric_limits<float>::max()});
  return std::move(block).finish();
}

std::vector<std::uint32_t> dynamic_transforms_block(const Transform& model_view,
                                                    const Batch& batch) {
  constexpr float line_width = 1;
  const Vec4<float>& color = batch.color_modulator;
  Std140Writer block;
  block.put(model_view.elements);
  block.put({color.x, color.y, color.z, color.w});
  block.put({batch.model_offset.x, batch.model_offset.y, batch.model_offset.z});
  block.put(Transform().elements);
  block.put({line_width});
  return std::move(block).finish();
}

}  // namespace

CoreUniforms::CoreUniforms(const GameState& state, const CameraView& camera, int gui_scale)
    : level_{post_pass_uniforms(state), camera.model_view()},
      gui_{level_.blocks, Transform::translation({0, 0, -gui_far_plane})} {
  level_.blocks["Projection"] = projection_block(camera.projection(state));
  const auto scaled = [&](int pixels) {
    return static_cast<float>(pixels) / static_cast<float>(gui_scale);
  };
  gui_.blocks["Projection"] = projection_block(Transform::orthographic(
      {0, scaled(state.height), gui_near_plane}, {scaled(state.width), 0, gui_far_plane}));
  gui_.blocks["Fog"] = no_fog_block();
}

Uniforms CoreUniforms::of(const Batch& batch, const CorePipelineInfo& info) const {
  const View& view = info.stage == FrameStage::Gui ? gui_ : level_;
  Uniforms blocks = view.blocks;
  blocks["DynamicTransforms"] = dynamic_transforms_block(view.model_view, batch);
  return blocks;
}

}  // namespace ingot
