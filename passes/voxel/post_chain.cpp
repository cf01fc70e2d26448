#include "passes/voxel/post_chain.hpp"

#include <array>
#include <utility>

#include "passes/voxel/shaders/shaders.hpp"
#include "passes/world/noise.hpp"
#include "raster/math/common.hpp"
#include "raster/program/uniform_block.hpp"

namespace ingot::voxel {
namespace {

/// How much of everything blooms, and how much more of what glows.
constexpr float ambient_bloom = 0.06F;
constexpr float glow_bloom = 3;
constexpr float ssao_radius = 0.9F;

/// Runs a fragment stage over the whole of `output`.
void cover(RenderContext& context, TargetId output, Draw draw, std::string part = {}) {
  draw.mesh = screen_triangle();
  context.draw(DrawPass{.colors = {output}, .draws = {std::move(draw)}}, {std::move(part)});
}

Vec2<float> texel_of(const RenderContext& context, TargetId id) {
  const Target& target = context.frame().target(id);
  return {1 / static_cast<float>(target.width), 1 / static_cast<float>(target.height)};
}

TargetId add_scratch(RenderContext& context, const char* name, int divisor) {
  return context.add_target(reduced_target(name, context.view(), divisor));
}

void extract(RenderContext& context, TargetId output, const ExtractBlock& block) {
  cover(context, output,
        {.shaders = post_shaders().extract,
         .inputs = {{"Color", context.targets().scene, bilinear}, {"Glow", context.targets().glow}},
         .uniforms = {{"Extract", block_words(block)}}},
        "extract");
}

/// Runs `blur` from its first input across into `scratch`, and from there up into `output`.
void blur_both_ways(RenderContext& context, Draw blur, TargetId scratch, TargetId output,
                    const std::string& part) {
  const Vec2<float> texel = texel_of(context, output);
  blur.uniforms["Blur"] = block_words(BlurBlock{{texel.x, 0}});
  cover(context, scratch, blur, part + " x");
  blur.inputs.front().image = scratch;
  blur.uniforms["Blur"] = block_words(BlurBlock{{0, texel.y}});
  cover(context, output, blur, part + " y");
}

void compose_oit(RenderContext& context) {
  const Targets& targets = context.targets();
  Draw draw{.shaders = post_shaders().compose,
            .inputs = {{"Accum", targets.oit_accum}, {"Reveal", targets.oit_reveal}}};
  draw.state.colors[0].blend = blend_over;
  cover(context, targets.scene, std::move(draw));
}

void render_bloom(RenderContext& context) {
  const TargetId half = add_scratch(context, "bloom_half", 2);
  extract(context, half, {.by_glow = {glow_bloom, 0}, .everywhere = ambient_bloom});
  const Draw blur{.shaders = post_shaders().blur, .inputs = {{"Source", half, bilinear}}};
  blur_both_ways(context, blur, add_scratch(context, "bloom_half_x", 2), half, "half");
  blur_both_ways(context, blur, add_scratch(context, "bloom_x", 4), context.targets().bloom,
                 "quarter");
}

void render_god_rays(RenderContext& context) {
  const SceneBlock& scene = context.scene().block;
  const Vec4<float> sun = scene.to_clip * vec4(scene.sun_direction, 0);
  // The rays have faded out long before the sun is beside the camera.
  const Vec2<float> sun_uv = sun.xy() * (0.5F / max(sun.w, 0.1F)) + 0.5F;
  const auto smear = [&](TargetId source, TargetId output, float stride, const char* part) {
    cover(context, output,
          {.shaders = post_shaders().rays,
           .inputs = {{"Source", source, bilinear}},
           .uniforms = {{"Rays", block_words(RaysBlock{sun_uv, stride})}}},
          part);
  };
  const TargetId source = add_scratch(context, "god_rays_source", 4);
  const TargetId fine = add_scratch(context, "god_rays_fine", 4);
  extract(context, source, {.by_glow = {0, 1}});
  smear(source, fine, 1.0F / 144, "fine");
  smear(fine, context.targets().god_rays, 1.0F / 12, "coarse");
}

/// In random directions, and crowded toward the centre.
decltype(SsaoBlock::points) ssao_points() {
  decltype(SsaoBlock::points) points;
  for (int i = 0; std::cmp_less(i, points.size()); ++i) {
    const Vec3<float> direction = make_vec<3>(
        [&](int axis) { return static_cast<float>(2 * white_noise(7, i, axis) + 1 - noise_one); });
    const float share = static_cast<float>(i + 1) / static_cast<float>(points.size());
    points[i] = vec4(normalize(direction) * (ssao_radius * mix(0.2F, 1.0F, share)), 0);
  }
  return points;
}

void render_ssao(RenderContext& context) {
  const Targets& targets = context.targets();
  Target depth_target = reduced_target("ssao_depth", context.view(), 2);
  depth_target.format = Format::R32f;
  const TargetId depth = context.add_target(std::move(depth_target));
  cover(context, depth,
        {.shaders = post_shaders().view_depth, .inputs = {{"SceneDepth", targets.scene_depth}}},
        "depth");

  const SceneBlock& scene = context.scene().block;
  const SsaoBlock block{.points = ssao_points(),
                        .texel = texel_of(context, depth),
                        .view_size = {2 * length(scene.view_right), 2 * length(scene.view_up)}};
  const TargetId raw = add_scratch(context, "ssao_raw", 2);
  cover(context, raw,
        {.shaders = post_shaders().ssao,
         .inputs = {{"Depth", depth}},
         .uniforms = {{"Ssao", block_words(block)}}},
        "sample");
  blur_both_ways(
      context, {.shaders = post_shaders().ssao_blur, .inputs = {{"Source", raw}, {"Depth", depth}}},
      add_scratch(context, "ssao_x", 2), targets.ssao, "blur");
}

void render_luma(RenderContext& context) {
  cover(context, context.targets().luma,
        {.shaders = post_shaders().luma, .inputs = {{"Color", context.targets().scene}}});
}

void render_final(RenderContext& context) {
  const Targets& targets = context.targets();
  const SceneBlock& scene = context.scene().block;
  const float rays = 0.5F * smoothstep(0.2F, 0.7F, dot(scene.sun_direction, scene.view_forward));
  const Vec3<float> ray_color = mix(scene.sunward_color, scene.halo_color, 0.5F) * rays;
  const TargetId effects = add_scratch(context, "effects", 2);
  cover(context, effects,
        {.shaders = post_shaders().effects,
         .inputs = {{"Bloom", targets.bloom, bilinear},
                    {"Rays", targets.god_rays, bilinear},
                    {"Occlusion", targets.ssao},
                    {"Glow", targets.glow},
                    {"Reveal", targets.oit_reveal}},
         .uniforms = {{"Effects", block_words(EffectsBlock{ray_color, 0.75F})}}},
        "effects");

  const Settings& settings = context.settings();
  const FinalBlock block{.texel = settings.fxaa ? texel_of(context, targets.final) : Vec2<float>{},
                         .inverse_gamma = 1 / settings.gamma,
                         .brightness = settings.brightness,
                         .sepia = settings.sepia,
                         .contrast = settings.contrast,
                         .vignette = settings.vignette};
  cover(context, targets.final,
        {.shaders = post_shaders().final,
         .inputs = {{"Color", targets.scene, bilinear},
                    {"Effects", effects, bilinear},
                    {"Luma", targets.luma},
                    {"SmoothLuma", targets.luma, bilinear}},
         .uniforms = {{"Final", block_words(block)}}},
        "grade");
}

void blit(RenderContext& context) {
  context.copy({.source = context.targets().final, .target = context.targets().main});
}

constexpr std::array<PostStep, 7> all_post_steps{{
    {Stage::AfterOit, "OIT", "compose", &Settings::transparency, compose_oit},
    {Stage::AfterPostProcessing, "PostProcessing", "bloom", &Settings::bloom, render_bloom},
    {Stage::AfterPostProcessing, "PostProcessing", "god rays", &Settings::god_rays,
     render_god_rays},
    {Stage::AfterPostProcessing, "PostProcessing", "ssao", &Settings::ssao, render_ssao},
    {Stage::AfterPostProcessing, "PostProcessing", "luma", &Settings::fxaa, render_luma},
    {Stage::AfterFinalComposition, "FinalComposition", "final", nullptr, render_final},
    {Stage::AfterBlit, "Blit", "blit", nullptr, blit},
}};

}  // namespace

std::span<const PostStep> post_steps() { return all_post_steps; }

}  // namespace ingot::voxel
