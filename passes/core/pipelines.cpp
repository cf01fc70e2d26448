#include "passes/core/pipelines.hpp"

#include <algorithm>
#include <array>

#include "passes/core/core_rules.hpp"

namespace ingot {
namespace {

DrawState with_blend(DrawState state, const Blend& blend = translucent_blend) {
  state.colors[0].blend = blend;
  return state;
}

DrawState without_culling(DrawState state) {
  state.cull = Cull::None;
  return state;
}

DrawState lifted(DrawState state) {
  state.polygon_offset = {-1, -10};
  return state;
}

VertexFormat cloud_format(CloudForm form) {
  if (form == CloudForm::FaceBuffer) return VertexFormat::None;
  return form == CloudForm::TexturedQuads ? VertexFormat::Cloud : VertexFormat::PositionColor;
}

std::vector<CorePipelineInfo> pipeline_rows(const GameRules& game) {
  using enum BlendFactor;
  using P = CorePipeline;
  using F = VertexFormat;
  using S = FrameStage;
  const DrawState flat{.cull = Cull::Back};
  const DrawState tested{.cull = Cull::Back, .depth_compare = Compare::LessEqual};
  const DrawState solid{
      .cull = Cull::Back, .depth_compare = Compare::LessEqual, .depth_write = true};
  const DrawState blended = with_blend(solid);
  const DrawState on_top = with_blend(flat);
  const DrawState glowing = with_blend(flat, {.rgb = {SourceAlpha, One}});
  const DrawState inverting =
      with_blend(flat, {.rgb = {OneMinusDestinationColor, OneMinusSourceColor}});
  const DrawState cracks =
      lifted(with_blend(tested, {{DestinationColor, SourceColor}, {Zero, One}}));
  const DrawState shine =
      with_blend({.depth_compare = Compare::Equal}, {{SourceColor, One}, {Zero, One}});
  const bool all_mipmapped = game.core_shaders >= CoreShaderSet::Format75;

  // clang-format off
  return {
    {P::Sky, "sky", F::Position, flat, S::Sky},
    {P::Celestial, "celestial", F::PositionTexColor, glowing, S::Sky, 1},
    {P::TerrainSolid, "solid", F::Terrain, solid, S::Terrain, 0, "main", false, true},
    {P::TerrainCutoutMipped, "cutout_mipped", F::Terrain, solid, S::Terrain, 1, "main", false, true},
    {P::TerrainCutout, "cutout", F::Terrain, solid, S::Terrain, 2, "main", false, all_mipmapped},
    {P::TerrainTranslucent, "translucent", F::Terrain, blended, S::TranslucentTerrain, 0, "translucent", true, true},
    {P::Crumbling, "crumbling", F::Terrain, cracks, S::Entities, 1},
    {P::EntitySolid, "entity_solid", F::Entity, solid, S::Entities},
    {P::EntityCutout, "entity_cutout", F::Entity, solid, S::Entities},
    {P::EntityCutoutNoCull, "entity_cutout_no_cull", F::Entity, without_culling(solid), S::Entities},
    {P::EntityTranslucent, "entity_translucent", F::Entity, without_culling(blended), S::Entities, 1, "main", true},
    {P::EntityShadow, "entity_shadow", F::Entity, with_blend(tested), S::Entities, 1},
    {P::Item, "item", F::Entity, blended, S::Entities, 3, "item_entity", true},
    {P::ItemInMain, "item_in_main", F::Entity, blended, S::Entities, 2, "main", true},
    {P::ItemCutout, "item_cutout", F::Entity, solid, S::Entities},
    {P::TextBackground, "text_background", F::TextBackground, blended, S::Entities, 1, "main", true},
    {P::TextBackgroundSeeThrough, "text_background_see_through", F::TextBackground, on_top, S::Entities, 1, "main", true},
    {P::Text, "text", F::Text, blended, S::Entities, 1},
    {P::TextPolygonOffset, "text_polygon_offset", F::Text, lifted(blended), S::Entities, 1, "main", true},
    {P::TextSeeThrough, "text_see_through", F::Text, on_top, S::Entities, 1},
    {P::Glint, "glint", F::PositionTexColor, shine, S::Entities, 1},
    {P::Outline, "outline_cull", F::PositionTexColor, flat, S::Outlines, 0, "entity_outline"},
    {P::OutlineNoCull, "outline_no_cull", F::PositionTexColor, {}, S::Outlines, 0, "entity_outline"},
    {P::Lines, "lines", F::Line, without_culling(blended), S::Entities, 4, "item_entity"},
    {P::OpaqueParticle, "opaque_particle", F::Particle, solid, S::Particles},
    {P::TranslucentParticle, "translucent_particle", F::Particle, blended, S::Particles, 1, "particles"},
    {P::Weather, "weather", F::Particle, without_culling(blended), S::Weather, 0, "weather"},
    {P::Clouds, "clouds", cloud_format(core_rules(game).clouds), blended, S::Clouds, 0, "clouds"},
    {P::Gui, "gui", F::PositionColor, on_top, S::Gui},
    {P::GuiTextured, "gui_textured", F::PositionTexColor, on_top, S::Gui},
    {P::Crosshair, "crosshair", F::PositionTexColor, inverting, S::Gui},
    {P::GuiText, "gui_text", F::Text, on_top, S::Gui},
  };
  // clang-format on
}

/// The program that draws a pipeline from one version on, until a later row says otherwise.
struct ProgramChoice {
  CorePipeline pipeline;
  CoreShaderSet since;
  std::string_view program;
};

constexpr auto program_choices = [] {
  using enum CorePipeline;
  using enum CoreShaderSet;
  return std::to_array<ProgramChoice>({
      {Sky, Format7, "position"},
      {Celestial, Format7, "position_tex"},
      {TerrainSolid, Format7, "rendertype_solid"},
      {TerrainCutoutMipped, Format7, "rendertype_cutout_mipped"},
      {TerrainCutout, Format7, "rendertype_cutout"},
      {TerrainTranslucent, Format7, "rendertype_translucent"},
      {Crumbling, Format7, "rendertype_crumbling"},
      {EntitySolid, Format7, "rendertype_entity_solid"},
      {EntityCutout, Format7, "rendertype_entity_cutout"},
      {EntityCutoutNoCull, Format7, "rendertype_entity_cutout_no_cull"},
      {EntityTranslucent, Format7, "rendertype_entity_translucent"},
      {EntityShadow, Format7, "rendertype_entity_shadow"},
      {Item, Format7, "rendertype_item_entity_translucent_cull"},
      {ItemInMain, Format7, "rendertype_entity_translucent_cull"},
      {ItemCutout, Format7, "rendertype_entity_cutout"},
      // Before text displays, a name tag's background is a glyph of white texels.
      {TextBackground, Format7, "rendertype_text"},
      {TextBackgroundSeeThrough, Format7, "rendertype_text_see_through"},
      {Text, Format7, "rendertype_text"},
      {TextPolygonOffset, Format7, "rendertype_text"},
      {TextSeeThrough, Format7, "rendertype_text_see_through"},
      {Glint, Format7, "rendertype_glint_direct"},
      {Outline, Format7, "rendertype_outline"},
      {OutlineNoCull, Format7, "rendertype_outline"},
      {Lines, Format7, "rendertype_lines"},
      {OpaqueParticle, Format7, "particle"},
      {TranslucentParticle, Format7, "particle"},
      {Weather, Format7, "particle"},
      {Clouds, Format7, "position_tex_color_normal"},
      {Gui, Format7, "position_color"},
      {GuiTextured, Format7, "position_tex"},
      {Crosshair, Format7, "position_tex"},
      {GuiText, Format7, "rendertype_text"},

      {TextBackground, Format13, "rendertype_text_background"},
      {TextBackgroundSeeThrough, Format13, "rendertype_text_background_see_through"},
      {Gui, Format15, "rendertype_gui"},
      {Clouds, Format32, "rendertype_clouds"},
      {Glint, Format34, "rendertype_glint"},
      {ItemInMain, Format42, "rendertype_item_entity_translucent_cull"},
      {GuiTextured, Format42, "position_tex_color"},
      {Crosshair, Format42, "position_tex_color"},
      {Celestial, Format46, "position_tex_color"},

      // From 1.21.5, the others have the program of their own name.
      {Item, Format55, "item_entity_translucent_cull"},
      {ItemInMain, Format55, "item_entity_translucent_cull"},
      {ItemCutout, Format55, "entity_cutout"},
      {Weather, Format55, "weather_no_depth_write"},
      {GuiText, Format55, "text"},
      {GuiText, Format69, "gui_text"},
      {TerrainSolid, Format75, "solid_terrain"},
      {TerrainCutoutMipped, Format75, "cutout_terrain"},
      {TerrainCutout, Format75, "cutout_terrain"},
      {TerrainTranslucent, Format75, "translucent_terrain"},
      {EntityCutout, Format84, "entity_cutout_cull"},
      {EntityCutoutNoCull, Format84, "entity_cutout"},
      {Item, Format84, "item_translucent"},
      {ItemInMain, Format84, "item_translucent"},
      {ItemCutout, Format84, "item_cutout"},
      {TextBackground, Format97, "text"},
      {TextBackgroundSeeThrough, Format97, "text_see_through"},
      {Weather, Format97, "weather"},
  });
}();

std::string_view program_for(const CorePipelineInfo& info, CoreShaderSet set) {
  set = std::max(set, CoreShaderSet::Format7);
  const bool is_pipeline = set >= CoreShaderSet::Format55;
  std::string_view program = info.name;
  for (const ProgramChoice& choice : program_choices) {
    if (choice.pipeline == info.pipeline && choice.since <= set &&
        (choice.since >= CoreShaderSet::Format55) == is_pipeline) {
      program = choice.program;
    }
  }
  return program;
}

void reverse_depth(DrawState& state) {
  state.depth_zero_to_one = true;
  if (state.depth_compare == Compare::LessEqual) state.depth_compare = Compare::GreaterEqual;
  state.polygon_offset = {0 - state.polygon_offset.factor, 0 - state.polygon_offset.units};
}

}  // namespace

CorePipelines::CorePipelines(const GameRules& game) : rows_(pipeline_rows(game)) {
  const CoreRules rules = core_rules(game);
  for (CorePipelineInfo& row : rows_) {
    row.program = program_for(row, game.core_shaders);
    const bool is_entity = row.stage == FrameStage::Entities || row.stage == FrameStage::Outlines;
    row.is_in_view_space = row.pipeline == CorePipeline::Celestial
                               ? rules.sun_in_view_space
                               : is_entity && rules.entities_in_view_space;
    if (game.reversed_depth) reverse_depth(row.state);
  }
}

}  // namespace ingot
