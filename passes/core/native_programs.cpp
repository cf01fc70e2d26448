#include "passes/core/native_programs.hpp"

#include <algorithm>
#include <string>

#include "passes/core/lit_stages.hpp"
#include "passes/core/pipelines.hpp"
#include "passes/core/unlit_stages.hpp"

namespace ingot {
namespace core {
namespace {

/// Shaders that do not take ALPHA_CUTOUT have this written in.
constexpr float usual_cutout = 0.1F;

float defined_cutout(const ShaderDefines& defines) {
  const auto cutout = defines.find("ALPHA_CUTOUT");
  if (cutout == defines.end()) return 0;
  return cutout->second == "0.5" ? 0.5F : usual_cutout;
}

NativeProgram unlit_program(const CorePipelineInfo& info, StageOptions options) {
  if (info.pipeline == CorePipeline::Sky) {
    return make_native_program<SkyVertexStage, SkyFragmentStage>(options);
  }
  if (info.stage == FrameStage::Outlines) {
    return make_native_program<UnlitVertexStage, OutlineFragmentStage>(options);
  }
  if (info.format == VertexFormat::Text || info.format == VertexFormat::TextBackground) {
    options.alpha_cutout = usual_cutout;
  }
  return make_native_program<UnlitVertexStage, UnlitFragmentStage>(options);
}

LightmapRead lightmap_read_of(const CorePipelineInfo& info, const GameRules& game) {
  if (game.core_shaders == CoreShaderSet::Format97) return LightmapRead::Centered;
  return info.format == VertexFormat::Terrain ? LightmapRead::Smooth : LightmapRead::Fetch;
}

NativeProgram program_of(const CorePipelineInfo& info, const GameRules& game) {
  StageOptions options{.alpha_cutout = defined_cutout(info.defines),
                       .textured = info.samplers.texture,
                       .colored = info.shader != "core/position_tex",
                       .is_terrain = info.format == VertexFormat::Terrain,
                       .per_face_lighting = info.defines.contains("PER_FACE_LIGHTING"),
                       .lightmap = lightmap_read_of(info, game),
                       .shaders = game.core_shaders};
  if (!info.samplers.lightmap) return unlit_program(info, options);
  if (info.samplers.overlay) {
    return make_native_program<EntityVertexStage, EntityFragmentStage>(options);
  }
  if (!options.is_terrain) options.alpha_cutout = usual_cutout;
  if (info.format == VertexFormat::Entity) {
    return make_native_program<ItemVertexStage, LitFragmentStage<true>>(options);
  }
  return options.alpha_cutout > 0
             ? make_native_program<LitVertexStage, LitFragmentStage<true>>(options)
             : make_native_program<LitVertexStage, LitFragmentStage<false>>(options);
}

}  // namespace
}  // namespace core

std::optional<NativeProgram> find_native_core_program(const NativeQuery& query) {
  const auto is_pair = [&](std::string_view vertex, std::string_view fragment) {
    return ResourceId::split(query.vertex.id).short_name() == vertex &&
           ResourceId::split(query.fragment.id).short_name() == fragment;
  };
  if (is_pair(query.game.screen_vertex_shader, "core/blit_screen") && query.defines.empty()) {
    return make_native_program<post::TriangleVertex, core::BlitScreenFragmentStage>();
  }
  for (const CorePipelineInfo& info : CorePipelines(query.game)) {
    if (is_pair(info.shader, info.shader) && info.defines == query.defines) {
      return core::program_of(info, query.game);
    }
  }
  return std::nullopt;
}

}  // namespace ingot
