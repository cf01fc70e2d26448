#include "passes/core/core_uniforms.hpp"

#include <bit>
#include <initializer_list>
#include <limits>
#include <utility>

#include "passes/core/clouds.hpp"
#include "passes/pack/std140_writer.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

using UniformWords = std::vector<std::uint32_t>;

constexpr float never = std::numeric_limits<float>::max();

/// Words of the Fog block.
constexpr std::size_t fog_edge_start = 6;
constexpr std::size_t fog_edge_end = 7;
constexpr std::size_t fog_clouds_end = 9;

UniformWords loose_floats(std::initializer_list<float> values) {
  UniformWords words;
  for (const float value : values) words.push_back(std::bit_cast<std::uint32_t>(value));
  return words;
}

UniformWords loose_vec3(const Vec3<float>& value) {
  return loose_floats({value.x, value.y, value.z});
}

UniformWords loose_mat3(const Transform& transform) {
  const auto& m = transform.elements;
  return loose_floats({m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]});
}

UniformWords no_fog_block() {
  constexpr int distances = 6;
  Std140Writer block;
  block.put({0, 0, 0, 0});
  for (int i = 0; i < distances; ++i) block.put({never});
  return std::move(block).finish();
}

Transform texture_matrix_of(const Batch& batch) {
  if (batch.pipeline != CorePipeline::Glint) return {};
  return Transform::rotation_z(10) * Transform::scaling({8, 8, 8});
}

/// Older games have the values of today's blocks, one by one.
Uniforms loose_level_uniforms(const GameState& state, const CameraView& camera,
                              const CoreRules& rules) {
  constexpr std::uint32_t cylinder = 1;
  const Uniforms blocks = post_pass_uniforms(state);
  const UniformWords& fog = blocks.at("Fog");
  const UniformWords& globals = blocks.at("Globals");
  const auto light = [&](std::size_t first) {
    const auto direction =
        make_vec<3>([&](int i) { return std::bit_cast<float>(blocks.at("Lighting")[first + i]); });
    return loose_vec3(rules.entities_in_view_space ? camera.model_view().point(direction)
                                                   : direction);
  };
  Uniforms uniforms{{"ModelViewMat", projection_block(camera.model_view())},
                    {"ProjMat", projection_block(camera.projection(state))},
                    {"TextureMat", projection_block({})},
                    {"ColorModulator", loose_floats({1, 1, 1, 1})},
                    {"ScreenSize", {globals[0], globals[1]}},
                    {"GlintAlpha", {globals[2]}},
                    {"GameTime", {globals[3]}},
                    {"FogColor", {fog[0], fog[1], fog[2], fog[3]}},
                    {"FogStart", {fog[fog_edge_start]}},
                    {"FogEnd", {fog[fog_edge_end]}},
                    {"Light0_Direction", light(0)},
                    {"Light1_Direction", light(4)}};
  if (rules.fog == FogMeasure::ViewLength) {
    uniforms["FogStart"] = loose_floats({0.75F * std::bit_cast<float>(fog[fog_edge_end])});
  } else {
    uniforms["FogShape"] = {cylinder};
  }
  if (rules.fog == FogMeasure::ViewShape)
    uniforms["IViewRotMat"] = loose_mat3(camera.orientation());
  return uniforms;
}

}  // namespace

CoreUniforms::CoreUniforms(const GameState& state, const CameraView& camera, int gui_scale)
    : state_(state),
      rules_(core_rules(state.game)),
      level_{rules_.has_blocks ? post_pass_uniforms(state)
                               : loose_level_uniforms(state, camera, rules_),
             camera.model_view()},
      gui_{level_.shared, gui_model_view(state.game)} {
  const UniformWords gui_to_clip = projection_block(gui_projection(state, gui_scale));
  if (rules_.has_blocks) {
    level_.shared["Projection"] = projection_block(camera.projection(state));
    gui_.shared["Projection"] = gui_to_clip;
    gui_.shared["Fog"] = no_fog_block();
  } else {
    gui_.shared["ProjMat"] = gui_to_clip;
    gui_.shared["FogStart"] = loose_floats({never});
  }
}

Uniforms CoreUniforms::of(const Batch& batch, const CorePipelineInfo& info) const {
  const View& view = info.stage == FrameStage::Gui ? gui_ : level_;
  const Transform model_view = info.is_in_view_space ? Transform{} : view.model_view;
  Uniforms uniforms = view.shared;
  if (rules_.has_blocks) {
    add_blocks(batch, info, model_view, uniforms);
  } else {
    add_loose(batch, info, model_view, uniforms);
  }
  return uniforms;
}

void CoreUniforms::add_blocks(const Batch& batch, const CorePipelineInfo& info,
                              const Transform& model_view, Uniforms& blocks) const {
  if (info.draws_sections() && rules_.sections >= SectionPlace::ChunkSection) {
    add_section_blocks(batch, blocks);
    return;
  }
  const Vec4<float>& color = batch.color_modulator;
  const Transform texture_matrix = texture_matrix_of(batch);
  Std140Writer transforms;
  transforms.put(model_view.elements);
  if (rules_.texture_matrix_second) transforms.put(texture_matrix.elements);
  transforms.put({color.x, color.y, color.z, color.w});
  transforms.put_vec3(batch.model_offset);
  if (!rules_.texture_matrix_second) {
    transforms.put(texture_matrix.elements);
    transforms.put({batch.pipeline == CorePipeline::Lines ? line_width_pixels : 1});
  }
  blocks["DynamicTransforms"] = std::move(transforms).finish();
  if (batch.pipeline != CorePipeline::Clouds) return;

  Std140Writer clouds;
  clouds.put({color.x, color.y, color.z, color.w});
  clouds.put_vec3(batch.model_offset);
  clouds.put_vec3(cloud_cell_size);
  blocks["CloudInfo"] = std::move(clouds).finish();
  blocks["Fog"][fog_clouds_end] = std::bit_cast<std::uint32_t>(float{cloud_reach_blocks});
}

void CoreUniforms::add_section_blocks(const Batch& batch, Uniforms& blocks) const {
  constexpr float fully_faded_in = 1;
  CameraPlace camera = camera_place(state_);
  const Vec3<float> blocks_away = round_even(batch.model_offset - camera.offset);
  // The same offset, if the section lies on the world's grid. If not, this still places it right.
  camera.offset = batch.model_offset - blocks_away;
  blocks["Globals"] = globals_block(state_, camera);

  const Vec3<int> position = camera.block + to_int(blocks_away);
  const std::array texture_size{static_cast<std::uint32_t>(batch.texture->width()),
                                static_cast<std::uint32_t>(batch.texture->height())};
  Std140Writer section(true);
  if (rules_.sections == SectionPlace::ChunkSection) {
    section.put(level_.model_view.elements);
    section.put({fully_faded_in});
    section.put_words(texture_size);
    section.put_ints(position);
  } else {
    section.put_ints(position);
    section.put({fully_faded_in});
    Std140Writer terrain;
    terrain.put(level_.model_view.elements);
    terrain.put_words(texture_size);
    blocks["TerrainUniform"] = std::move(terrain).finish();
  }
  blocks["ChunkSection"] = std::move(section).finish();
}

void CoreUniforms::add_loose(const Batch& batch, const CorePipelineInfo& info,
                             const Transform& model_view, Uniforms& uniforms) const {
  const Vec4<float>& color = batch.color_modulator;
  uniforms["ModelViewMat"] = projection_block(model_view);
  uniforms["TextureMat"] = projection_block(texture_matrix_of(batch));
  uniforms["ColorModulator"] = loose_floats({color.x, color.y, color.z, color.w});
  if (info.draws_sections() || info.stage == FrameStage::Clouds) {
    uniforms[rules_.sections == SectionPlace::ChunkOffset ? "ChunkOffset" : "ModelOffset"] =
        loose_vec3(batch.model_offset);
  }
  if (info.stage == FrameStage::Sky) uniforms["FogStart"] = loose_floats({0});
  if (batch.pipeline == CorePipeline::Lines)
    uniforms["LineWidth"] = loose_floats({line_width_pixels});
}

}  // namespace ingot
