#include "passes/core/native_programs.hpp"

#include <algorithm>
#include <string>

#include "passes/core/cloud_stages.hpp"
#include "passes/core/core_programs.hpp"
#include "passes/core/lit_stages.hpp"
#include "passes/core/pipelines.hpp"
#include "passes/core/unlit_stages.hpp"

namespace ingot {
namespace core {
namespace {

/// Most shaders that do not take ALPHA_CUTOUT have this written in.
constexpr float usual_cutout = 0.1F;

bool has_name(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

float cutout_of(const CorePipelineInfo& info, const CoreProgram& program) {
  using enum CorePipeline;
  if (const auto cutout = program.defines.find("ALPHA_CUTOUT"); cutout != program.defines.end()) {
    if (cutout->second == "0.01") return 0.01F;
    return cutout->second == "0.5" ? 0.5F : usual_cutout;
  }
  switch (info.pipeline) {
    case TerrainCutoutMipped:
      return 0.5F;
    case Clouds:
      return info.format == VertexFormat::Cloud ? usual_cutout : 0;
    case Celestial:
    case TerrainSolid:
    case TerrainTranslucent:
    case EntitySolid:
    case EntityShadow:
    case Gui:
    case GuiTextured:
    case Crosshair:
      return 0;
    default:
      return usual_cutout;
  }
}

StageOptions options_of(const CorePipelineInfo& info, const CoreProgram& program,
                        const GameRules& game) {
  StageOptions options{
      .alpha_cutout = cutout_of(info, program),
      .cuts_texel = program.fragment.path == "core/item",
      .textured = has_name(program.samplers, "Sampler0"),
      .colored = has_name(program.attributes, "Color"),
      .is_terrain = info.draws_sections(),
      .has_offset = info.draws_sections() || info.format == VertexFormat::PositionColor,
      .turns_back = has_name(program.uniforms, "IViewRotMat"),
      .per_face_lighting = program.defines.contains("PER_FACE_LIGHTING"),
      .rules = core_rules(game)};
  options.lightmap = options.is_terrain ? options.rules.terrain_light : options.rules.other_light;
  if (!has_name(program.samplers, "Sampler2")) options.lightmap = LightmapRead::None;
  return options;
}

std::optional<NativeProgram> program_of(const CorePipelineInfo& info, const CoreProgram& program,
                                        const GameRules& game) {
  using enum CorePipeline;
  // The world has these only to show a pack's shaders.
  if (info.pipeline == Crumbling || info.pipeline == Glint || info.pipeline == Lines) return {};
  const StageOptions options = options_of(info, program, game);
  if (info.pipeline == Sky) return make_native_program<SkyVertexStage, SkyFragmentStage>(options);
  if (info.format == VertexFormat::None) {
    return make_native_program<CloudVertexStage, CloudFragmentStage>(options);
  }
  if (info.stage == FrameStage::Outlines) {
    return make_native_program<UnlitVertexStage, OutlineFragmentStage>(options);
  }
  if (has_name(program.samplers, "Sampler1")) {
    return make_native_program<EntityVertexStage, EntityFragmentStage>(options);
  }
  if (options.lightmap == LightmapRead::None) {
    if (info.pipeline != Clouds && info.pipeline != EntityShadow) {
      return make_native_program<UnlitVertexStage, UnlitFragmentStage>(options);
    }
  } else if (info.format == VertexFormat::Entity) {
    return make_native_program<ItemVertexStage, LitFragmentStage<true>>(options);
  }
  return options.alpha_cutout > 0
             ? make_native_program<LitVertexStage, LitFragmentStage<true>>(options)
             : make_native_program<LitVertexStage, LitFragmentStage<false>>(options);
}

}  // namespace
}  // namespace core

std::optional<NativeProgram> find_native_core_program(const NativeQuery& query) {
  const ResourceId vertex = ResourceId::split(query.vertex.id);
  const ResourceId fragment = ResourceId::split(query.fragment.id);
  if (!fragment.path.starts_with("core/") ||
      query.game.core_shaders == CoreShaderSet::FixedFunction) {
    return std::nullopt;
  }
  if (vertex.short_name() == query.game.screen_vertex_shader &&
      fragment.short_name() == "core/blit_screen" && query.defines.empty()) {
    return make_native_program<post::TriangleVertex, core::BlitScreenFragmentStage>();
  }
  for (const CorePipelineInfo& info : CorePipelines(query.game)) {
    const CoreProgram program = core_program(query.game, info.program);
    if (program.vertex == vertex && program.fragment == fragment &&
        program.defines == query.defines) {
      return core::program_of(info, program, query.game);
    }
  }
  return std::nullopt;
}

}  // namespace ingot
