#include "passes/core/core_draws.hpp"

#include <string>
#include <utility>

#include "passes/core/lightmap.hpp"
#include "passes/core/mesh_edits.hpp"
#include "passes/pack/post_chain.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

bool has_own_lightmap_shader(const PackStack& packs) {
  if (packs.game().lightmap == LightmapLayout::NoShader) return false;
  const CoreProgram program = core_program(packs.game(), "lightmap");
  return is_replaced(packs, program) ||
         packs.origin_of(fragment_shader_file(program.fragment)) == Origin::Base;
}

/// The game sets a loose uniform only if the program lists it.
Uniforms uniforms_for(const LoadedCoreProgram& program, Uniforms given, const GameRules& game) {
  if (game.has_uniform_blocks) return given;
  Uniforms uniforms;
  for (const std::string& name : program.uniforms) uniforms.insert(given.extract(name));
  if (!program.file) return uniforms;
  for (const ProgramUniform& listed : program.file->uniforms) {
    uniforms.try_emplace(listed.name, listed.words);
  }
  return uniforms;
}

/// Nearly all of the game's files have one blend, and it applies a file's only where that differs.
void apply_listed_blend(const LoadedCoreProgram& program, DrawState& state) {
  constexpr Blend usual{translucent_blend.rgb, translucent_blend.rgb};
  std::optional<Blend>& blend = state.colors[0].blend;
  if (blend && program.file && program.file->blend.value_or(usual) != usual) {
    blend = program.file->blend;
  }
}

}  // namespace

CoreDraws::CoreDraws(Assets& assets) : assets_(&assets), pipelines_(assets.packs().game()) {
  const FloatEnvironment environment;
  Texture white(Format::Rgba8, 1, 1);
  white.clear({1, 1, 1, 1});
  white_ = std::make_shared<const Texture>(std::move(white));
  overlay_ = std::make_shared<const Texture>(entity_overlay());
  if (!has_own_lightmap_shader(assets.packs())) {
    lightmap_ = std::make_shared<const Texture>(noon_lightmap(assets.packs().game()));
  }
}

ImageSource CoreDraws::add_lightmap(GameFrame& game) {
  if (lightmap_) return lightmap_;
  const TargetId target = game.frame().add_target(
      {.name = "lightmap", .width = lightmap_side, .height = lightmap_side});
  Uniforms uniforms = noon_lightmap_uniforms(game.state().game);
  uniforms.merge(game.state().game.has_uniform_blocks ? post_pass_uniforms(game.state())
                                                      : loose_post_uniforms(game.state(), {}));
  const Draw draw = screen_draw("lightmap", uniforms);
  game.frame().passes.push_back({"lightmap", DrawPass{.colors = {target}, .draws = {draw}}});
  return target;
}

Draw CoreDraws::draw_of(const Batch& batch, const CoreInputs& inputs,
                        std::optional<OitPhase> phase) {
  const CorePipelineInfo& info = pipelines_[batch.pipeline];
  const LoadedCoreProgram& program = loaded(info.program, phase);
  Draw draw{
      .shaders = program.shaders,
      .mesh = info.is_in_view_space ? turned(*batch.mesh, inputs.uniforms.to_view()) : batch.mesh,
      .uniforms = uniforms_for(program, inputs.uniforms.of(batch, info), assets_->packs().game()),
      .state = info.state};
  apply_listed_blend(program, draw.state);
  const std::shared_ptr<const Texture>& texture = batch.texture ? batch.texture : white_;
  for (const std::string& sampler : program.samplers) {
    if (sampler == "Sampler0") {
      const bool has_mipmaps = info.mipmaps && texture->levels() > 1;
      const Wrap wrap =
          batch.pipeline == CorePipeline::EntityShadow ? Wrap::ClampToEdge : Wrap::Repeat;
      draw.inputs.push_back({sampler,
                             texture,
                             {.mip_filter = has_mipmaps ? MipFilter::Linear : MipFilter::None,
                              .wrap_s = wrap,
                              .wrap_t = wrap}});
    } else if (sampler == "Sampler1") {
      draw.inputs.push_back({sampler, overlay_});
    } else if (sampler == "Sampler2") {
      draw.inputs.push_back({sampler, inputs.lightmap, {Filter::Linear, Filter::Linear}});
    } else if (sampler == "CloudFaces") {
      draw.inputs.push_back({sampler, texture});
    }
  }
  return draw;
}

Draw CoreDraws::screen_draw(std::string_view program, const Uniforms& uniforms) {
  return screen_draw(loaded(program), uniforms);
}

Draw CoreDraws::overlay_of(TargetId image, const Uniforms& uniforms) {
  const GameRules& game = assets_->packs().game();
  Draw draw;
  if (game.core_shaders < CoreShaderSet::Format42) {
    const ResourceId blit{.path = "core/blit_screen"};
    draw = screen_draw(load_core_program(fixed_assets(), {"blit_screen", blit, blit}), uniforms);
  } else {
    draw = screen_draw(game.has_program_files ? "blit_screen" : "entity_outline_blit", uniforms);
  }
  draw.inputs.push_back({"InSampler", image});
  draw.state.colors[0] = {translucent_blend, {true, true, true, false}};
  return draw;
}

Assets& CoreDraws::fixed_assets() {
  if (!fixed_assets_) {
    fixed_assets_ =
        std::make_unique<Assets>(PackOptions{.game = parse_game_version("1.17")}, ignore_warning);
  }
  return *fixed_assets_;
}

const LoadedCoreProgram& CoreDraws::loaded(std::string_view name, std::optional<OitPhase> phase) {
  if (const auto known = programs_.find({name, phase}); known != programs_.end()) {
    return known->second;
  }
  const bool is_fixed = assets_->packs().game().core_shaders == CoreShaderSet::FixedFunction;
  Assets& assets = is_fixed ? fixed_assets() : *assets_;
  const GameRules& game = assets.packs().game();
  return programs_[{name, phase}] = load_core_program(
             assets, phase ? oit_program(game, name, *phase) : core_program(game, name));
}

Draw CoreDraws::screen_draw(const LoadedCoreProgram& program, const Uniforms& uniforms) const {
  const GameRules& game = assets_->packs().game();
  const bool is_triangle = game.post_geometry == PostGeometry::Triangle;
  return {.shaders = program.shaders,
          .mesh = post_mesh(is_triangle ? PostGeometry::Triangle : PostGeometry::Quad),
          .uniforms = uniforms_for(program, uniforms, game),
          .state = {.cull = Cull::Back, .depth_zero_to_one = game.reversed_depth}};
}

}  // namespace ingot
