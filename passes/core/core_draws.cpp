#include "passes/core/core_draws.hpp"

#include <string>
#include <utility>

#include "passes/core/lightmap.hpp"
#include "passes/pack/post_chain.hpp"
#include "passes/pack/shader_needs.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

constexpr std::string_view lightmap_shader = "core/lightmap";

Reference core_shader(std::string_view path) { return {{.path = std::string(path)}}; }

}  // namespace

CoreDraws::CoreDraws(Assets& assets) : assets_(&assets), pipelines_(assets.packs().game()) {
  const FloatEnvironment environment;
  Texture white(Format::Rgba8, 1, 1);
  white.clear({1, 1, 1, 1});
  white_ = std::make_shared<const Texture>(std::move(white));
  overlay_ = std::make_shared<const Texture>(entity_overlay());
  if (!assets.packs().origin_of(fragment_shader_file(core_shader(lightmap_shader).id))) {
    lightmap_ = std::make_shared<const Texture>(noon_lightmap(assets.packs().game()));
  }
}

ImageSource CoreDraws::add_lightmap(GameFrame& game) {
  if (lightmap_) return lightmap_;
  const TargetId target = game.frame().add_target(
      {.name = "lightmap", .width = lightmap_side, .height = lightmap_side});
  Draw draw = screen_draw(lightmap_shader, "LightmapInfo", game.state());
  draw.uniforms["LightmapInfo"] = noon_lightmap_info(assets_->packs().game());
  game.frame().passes.push_back({"lightmap", DrawPass{.colors = {target}, .draws = {draw}}});
  return target;
}

Draw CoreDraws::draw_of(const Batch& batch, const CoreUniforms& uniforms,
                        const ImageSource& lightmap) {
  const CorePipelineInfo& info = pipelines_[batch.pipeline];
  Draw draw{.shaders = shaders_of(batch.pipeline),
            .mesh = batch.mesh,
            .uniforms = uniforms.of(batch, info),
            .state = info.state};
  if (info.samplers.texture) {
    const std::shared_ptr<const Texture>& texture = batch.texture ? batch.texture : white_;
    const bool has_mipmaps = info.mipmaps && texture->levels() > 1;
    draw.inputs.push_back({"Sampler0",
                           texture,
                           {.mip_filter = has_mipmaps ? MipFilter::Linear : MipFilter::None,
                            .wrap_s = Wrap::Repeat,
                            .wrap_t = Wrap::Repeat}});
  }
  if (info.samplers.overlay) draw.inputs.push_back({"Sampler1", overlay_});
  if (info.samplers.lightmap) {
    draw.inputs.push_back({"Sampler2", lightmap, {Filter::Linear, Filter::Linear}});
  }
  return draw;
}

Draw CoreDraws::overlay_of(TargetId image, const GameState& state) {
  Draw draw = screen_draw("core/blit_screen", "InSampler", state);
  draw.inputs.push_back({"InSampler", image});
  draw.state.colors[0] = {translucent_blend, {true, true, true, false}};
  return draw;
}

const std::shared_ptr<const Shaders>& CoreDraws::shaders_of(CorePipeline pipeline) {
  std::shared_ptr<const Shaders>& known = shaders_[pipeline];
  if (!known) {
    const CorePipelineInfo& info = pipelines_[pipeline];
    known = load(info.shader, info.shader, info.defines, info.uniform_names());
  }
  return known;
}

std::shared_ptr<const Shaders> CoreDraws::load(std::string_view vertex, std::string_view fragment,
                                               const ShaderDefines& defines,
                                               const std::vector<std::string>& uniform_names) {
  auto shaders = assets_->shaders(core_shader(vertex), core_shader(fragment), defines);
  if (assets_->packs().game().dialect == GlslDialect::Vulkan) {
    require_supplied(find_shader_needs(shaders->glsl.value()), uniform_names,
                     fmt::format("the pipeline of {}", fragment));
  }
  return shaders;
}

Draw CoreDraws::screen_draw(std::string_view fragment_shader, const char* uniform_name,
                            const GameState& state) {
  std::shared_ptr<const Shaders>& known = screen_shaders_[fragment_shader];
  const GameVersion& game = assets_->packs().game();
  if (!known)
    known = load(game.screen_vertex_shader, fragment_shader, {}, {"Globals", uniform_name});
  return {.shaders = known,
          .mesh = post_mesh(game.post_geometry),
          .uniforms = post_pass_uniforms(state),
          .state = {.cull = Cull::Back, .depth_zero_to_one = game.reversed_depth}};
}

}  // namespace ingot
