#include "passes/voxel/render_context.hpp"

#include <utility>

#include "raster/program/uniform_block.hpp"

namespace ingot::voxel {

RenderContext::RenderContext(const Settings& settings, const View& view)
    : settings_(settings),
      view_(view),
      scene_(settings, view),
      targets_(made_.frame, settings, view) {}

Transform RenderContext::to_clip() const {
  switch (stage_) {
    case Stage::ShadowFar:
    case Stage::ShadowFarDone:
      return scene_.shadow_far.to_clip;
    case Stage::ShadowNear:
    case Stage::ShadowNearDone:
      return scene_.shadow_near.to_clip;
    case Stage::Ortho:
    case Stage::Done:
      return Transform::orthographic(
          {0, 0, -1}, {static_cast<float>(view_.width), static_cast<float>(view_.height), 1});
    default:
      return scene_.to_clip;
  }
}

DrawState RenderContext::state() const {
  DrawState state{.depth_compare = Compare::Less, .depth_write = true};
  if (stage_ == Stage::Oit) {
    constexpr BlendFunction attenuate{BlendFactor::Zero, BlendFactor::OneMinusSourceColor};
    state.depth_write = false;
    state.colors[0].blend = blend_add;
    state.colors[1].blend = Blend{attenuate, attenuate};
    state.colors[2].blend = blend_over;
  } else if (stage_ >= Stage::Ortho) {
    state = {};
    state.colors[0].blend = blend_over;
  }
  return state;
}

void RenderContext::draw(std::vector<Draw> draws, const PassPart& part) {
  DrawPass pass{.depth = targets_.scene_depth, .draws = std::move(draws)};
  switch (stage_) {
    case Stage::Before:
      throw InputError({}, "renderer '{}' draws in Before, which has no targets", label_.renderer)
          .with_hint("give draw() a DrawPass that names some");
    case Stage::ShadowFar:
    case Stage::ShadowFarDone:
      pass.depth = targets_.shadow_far;
      break;
    case Stage::ShadowNear:
    case Stage::ShadowNearDone:
      pass.depth = targets_.shadow_near;
      break;
    case Stage::Opaque:
    case Stage::AfterOit:
      pass.colors = {targets_.scene, targets_.glow};
      break;
    case Stage::Oit:
      pass.colors = {targets_.oit_accum, targets_.oit_reveal, targets_.glow};
      break;
    case Stage::AfterPostProcessing:
      pass.colors = {targets_.scene};
      break;
    case Stage::AfterFinalComposition:
      pass.colors = {targets_.final};
      break;
    case Stage::AfterBlit:
      pass.colors = {targets_.main};
      break;
    case Stage::Ortho:
    case Stage::Done:
      pass.colors = {targets_.main};
      pass.depth.reset();
      break;
  }
  draw(std::move(pass), part);
}

void RenderContext::draw(DrawPass pass, const PassPart& part) {
  SceneBlock block = scene_.block;
  block.to_clip = as_matrix(to_clip());
  const std::vector<std::uint32_t> words = block_words(block);
  for (Draw& each : pass.draws) each.uniforms.try_emplace("Scene", words);
  add_pass(std::move(pass), part);
}

void RenderContext::copy(const CopyPass& pass, const PassPart& part) { add_pass(pass, part); }

TargetId RenderContext::add_target(Target target) {
  return made_.frame.add_target(std::move(target));
}

void RenderContext::add_pass(decltype(Pass::work) work, const PassPart& part) {
  std::string name = label_.stage + '/' + label_.renderer;
  if (!part.name.empty()) name += '/' + part.name;
  made_.frame.passes.push_back({.name = std::move(name), .work = std::move(work)});
  PassLabel& label = made_.labels.emplace_back(label_);
  label.chunks = part.chunks;
  if (part.chunks) label.chunk_pass = part.name;
}

std::shared_ptr<const Mesh> screen_triangle() {
  static const auto mesh =
      std::make_shared<const Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}});
  return mesh;
}

}  // namespace ingot::voxel
