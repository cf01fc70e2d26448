#include "passes/core/pipelines.hpp"

#include <utility>

namespace ingot {
namespace {

using PipelineRows = std::vector<CorePipelineInfo>;

DrawState with_blend(DrawState state, const Blend& blend = translucent_blend) {
  state.colors[0].blend = blend;
  return state;
}

DrawState without_culling(DrawState state) {
  state.cull = Cull::None;
  return state;
}

/// Those of 1.21.6. Later games are changes to it.
PipelineRows first_pipelines() {
  using P = CorePipeline;
  using F = VertexFormat;
  using S = FrameStage;
  constexpr CoreSamplers none;
  constexpr CoreSamplers unlit{.texture = true};
  constexpr CoreSamplers light_only{.lightmap = true};
  constexpr CoreSamplers lit{.texture = true, .lightmap = true};
  constexpr CoreSamplers all{.texture = true, .overlay = true, .lightmap = true};

  const DrawState flat{.cull = Cull::Back};
  const DrawState solid{
      .cull = Cull::Back, .depth_compare = Compare::LessEqual, .depth_write = true};
  const DrawState blended = with_blend(solid);
  const DrawState on_top = with_blend(flat);
  const DrawState glowing = with_blend(flat, {.rgb = {BlendFactor::SourceAlpha, BlendFactor::One}});
  DrawState lifted = blended;
  lifted.polygon_offset = {-1, -10};
  const ShaderDefines cutout{{"ALPHA_CUTOUT", "0.1"}};
  const ShaderDefines half_cutout{{"ALPHA_CUTOUT", "0.5"}};

  // clang-format off
  return {
    {P::Sky, "sky", "core/sky", F::Position, none, flat, S::Sky},
    {P::Celestial, "celestial", "core/position_tex_color", F::PositionTexColor, unlit, glowing, S::Sky, 1},
    {P::TerrainSolid, "solid", "core/terrain", F::Terrain, lit, solid, S::Terrain, 0, {}, "main", false, true},
    {P::TerrainCutoutMipped, "cutout_mipped", "core/terrain", F::Terrain, lit, solid, S::Terrain, 1, half_cutout, "main", false, true},
    {P::TerrainCutout, "cutout", "core/terrain", F::Terrain, lit, solid, S::Terrain, 2, cutout},
    {P::TerrainTranslucent, "translucent", "core/terrain", F::Terrain, lit, blended, S::TranslucentTerrain, 0, {}, "translucent", true, true},
    {P::EntitySolid, "entity_solid", "core/entity", F::Entity, all, solid, S::Entities},
    {P::EntityCutout, "entity_cutout", "core/entity", F::Entity, all, solid, S::Entities, 0, cutout},
    {P::EntityCutoutNoCull, "entity_cutout_no_cull", "core/entity", F::Entity, all, without_culling(solid), S::Entities, 0, cutout},
    {P::EntityTranslucent, "entity_translucent", "core/entity", F::Entity, all, without_culling(blended), S::Entities, 1, cutout, "main", true},
    {P::Item, "item", "core/rendertype_item_entity_translucent_cull", F::Entity, lit, blended, S::Entities, 2, {}, "item_entity", true},
    {P::ItemCutout, "item_cutout", "core/entity", F::Entity, all, solid, S::Entities, 0, cutout},
    {P::TextBackground, "text_background", "core/rendertype_text_background", F::TextBackground, light_only, blended, S::Entities, 1, {}, "main", true},
    {P::TextBackgroundSeeThrough, "text_background_see_through", "core/rendertype_text_background_see_through", F::TextBackground, none, on_top, S::Entities, 1, {}, "main", true},
    {P::Text, "text", "core/rendertype_text", F::Text, lit, blended, S::Entities, 1},
    {P::TextPolygonOffset, "text_polygon_offset", "core/rendertype_text", F::Text, lit, lifted, S::Entities, 1, {}, "main", true},
    {P::TextSeeThrough, "text_see_through", "core/rendertype_text_see_through", F::Text, unlit, on_top, S::Entities, 1},
    {P::Outline, "outline_cull", "core/rendertype_outline", F::PositionTexColor, unlit, flat, S::Outlines, 0, {}, "entity_outline"},
    {P::OutlineNoCull, "outline_no_cull", "core/rendertype_outline", F::PositionTexColor, unlit, {}, S::Outlines, 0, {}, "entity_outline"},
    {P::OpaqueParticle, "opaque_particle", "core/particle", F::Particle, lit, solid, S::Particles},
    {P::TranslucentParticle, "translucent_particle", "core/particle", F::Particle, lit, blended, S::Particles, 1, {}, "particles"},
    {P::Weather, "weather", "core/particle", F::Particle, lit, without_culling(blended), S::Weather, 0, {}, "weather"},
    {P::Clouds, "clouds", "core/position_color", F::PositionColor, none, blended, S::Clouds, 0, {}, "clouds"},
    {P::Gui, "gui", "core/gui", F::PositionColor, none, on_top, S::Gui},
    {P::GuiTextured, "gui_textured", "core/position_tex_color", F::PositionTexColor, unlit, on_top, S::Gui},
    {P::GuiText, "gui_text", "core/rendertype_text", F::Text, lit, on_top, S::Gui},
  };
  // clang-format on
}

CorePipelineInfo& row_of(PipelineRows& rows, CorePipeline pipeline) {
  return rows[static_cast<std::size_t>(pipeline)];
}

void light_each_face(PipelineRows& rows) {
  for (const auto pipeline : {CorePipeline::EntityCutoutNoCull, CorePipeline::EntityTranslucent}) {
    row_of(rows, pipeline).defines["PER_FACE_LIGHTING"];
  }
}

void use_item_and_text_shaders(PipelineRows& rows) {
  using P = CorePipeline;
  for (const P pipeline : {P::Item, P::ItemCutout}) {
    CorePipelineInfo& item = row_of(rows, pipeline);
    item.shader = "core/item";
    item.samplers.overlay = true;
    item.defines = {{"ALPHA_CUTOUT", "0.1"}};
  }
  // A background is a glyph like any other, of white texels.
  for (const P pipeline : {P::TextBackground, P::TextBackgroundSeeThrough, P::Text,
                           P::TextPolygonOffset, P::TextSeeThrough, P::GuiText}) {
    CorePipelineInfo& text = row_of(rows, pipeline);
    text.shader = "core/text";
    text.samplers.texture = true;
    if (!text.samplers.lightmap) text.defines["IS_SEE_THROUGH"];
  }
  row_of(rows, P::GuiText).defines["IS_GUI"];
  row_of(rows, P::GuiText).samplers.lightmap = false;
  row_of(rows, P::Celestial).shader = "core/position_tex";
  row_of(rows, P::TerrainCutout).defines["ALPHA_CUTOUT"] = "0.5";
  row_of(rows, P::TerrainCutout).mipmaps = true;
  row_of(rows, P::TerrainTranslucent).defines["ALPHA_CUTOUT"] = "0.1";
}

void reverse_depth(DrawState& state) {
  state.depth_zero_to_one = true;
  if (state.depth_compare == Compare::LessEqual) state.depth_compare = Compare::GreaterEqual;
  state.polygon_offset = {0 - state.polygon_offset.factor, 0 - state.polygon_offset.units};
}

}  // namespace

std::vector<std::string> CorePipelineInfo::uniform_names() const {
  const bool is_terrain = format == VertexFormat::Terrain;
  std::vector<std::string> names;
  for (const auto& [uniform, is_given] :
       {std::pair("Globals", true),
        {"Projection", true},
        {"DynamicTransforms", !is_terrain},
        {"ChunkSection", is_terrain},
        {"TerrainUniform", is_terrain},
        {"Fog", samplers.lightmap || pipeline == CorePipeline::Sky},
        {"Lighting", format == VertexFormat::Entity},
        {"Sampler0", samplers.texture},
        {"Sampler1", samplers.overlay},
        {"Sampler2", samplers.lightmap}}) {
    if (is_given) names.emplace_back(uniform);
  }
  return names;
}

CorePipelines::CorePipelines(const GameVersion& game) : rows_(first_pipelines()) {
  if (game.per_face_lighting) light_each_face(rows_);
  if (game.core_shaders == CoreShaderSet::Format97) use_item_and_text_shaders(rows_);
  if (game.reversed_depth) {
    for (CorePipelineInfo& row : rows_) reverse_depth(row.state);
  }
}

}  // namespace ingot
