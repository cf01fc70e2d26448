#include "passes/core/core_uniforms.hpp"

#include <limits>
#include <utility>

#include "passes/pack/std140_writer.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

std::vector<std::uint32_t> no_fog_block() {
  constexpr int distances = 6;
  Std140Writer block;
  block.put({0, 0, 0, 0});
  for (int i = 0; i < distances; ++i) block.put({std::numeric_limits<float>::max()});
  return std::move(block).finish();
}

std::vector<std::uint32_t> dynamic_transforms_block(const Transform& model_view, const Batch& batch,
                                                    CoreShaderSet shaders) {
  constexpr float line_width = 1;
  const Transform texture_matrix;
  const Vec4<float>& color = batch.color_modulator;
  Std140Writer block;
  block.put(model_view.elements);
  if (shaders == CoreShaderSet::Format97) block.put(texture_matrix.elements);
  block.put({color.x, color.y, color.z, color.w});
  block.put_vec3(batch.model_offset);
  if (shaders < CoreShaderSet::Format97) {
    block.put(texture_matrix.elements);
    block.put({line_width});
  }
  return std::move(block).finish();
}

}  // namespace

CoreUniforms::CoreUniforms(const GameState& state, const CameraView& camera, int gui_scale)
    : state_(state),
      level_{post_pass_uniforms(state), camera.model_view()},
      gui_{level_.blocks, gui_model_view()} {
  level_.blocks["Projection"] = projection_block(camera.projection(state));
  gui_.blocks["Projection"] = projection_block(gui_projection(state, gui_scale));
  gui_.blocks["Fog"] = no_fog_block();
}

Uniforms CoreUniforms::of(const Batch& batch, const CorePipelineInfo& info) const {
  const View& view = info.stage == FrameStage::Gui ? gui_ : level_;
  const CoreShaderSet shaders = state_.game.core_shaders;
  Uniforms blocks = view.blocks;
  if (shaders == CoreShaderSet::Format97 && info.format == VertexFormat::Terrain) {
    add_section_blocks(batch, blocks);
  } else {
    blocks["DynamicTransforms"] = dynamic_transforms_block(view.model_view, batch, shaders);
  }
  return blocks;
}

void CoreUniforms::add_section_blocks(const Batch& batch, Uniforms& blocks) const {
  constexpr float fully_faded_in = 1;
  CameraPlace camera = camera_place(state_);
  const Vec3<float> blocks_away = round_even(batch.model_offset - camera.offset);
  // The same offset, if the section lies on the world's grid. If not, this still places it right.
  camera.offset = batch.model_offset - blocks_away;
  blocks["Globals"] = globals_block(state_, camera);

  Std140Writer section(state_.game.packs_vec3);
  section.put_ints(camera.block + to_int(blocks_away));
  section.put({fully_faded_in});
  blocks["ChunkSection"] = std::move(section).finish();

  Std140Writer terrain;
  terrain.put(level_.model_view.elements);
  terrain.put_int(batch.texture->width());
  terrain.put_int(batch.texture->height());
  blocks["TerrainUniform"] = std::move(terrain).finish();
}

}  // namespace ingot
