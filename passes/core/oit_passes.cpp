#include "passes/core/oit_passes.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace ingot {
namespace {

bool is_cloud_batch(const Batch& batch) { return batch.pipeline == CorePipeline::Clouds; }

class OitWriter {
 public:
  OitWriter(GameFrame& game, CoreDraws& core, const CoreInputs& inputs,
            std::span<const Batch> batches)
      : game_(&game),
        core_(&core),
        inputs_(&inputs),
        batches_(batches),
        main_(game.game_target("main")),
        main_depth_(game.depth_of(main_)),
        bounds_(add_target("oit_bounds", Format::Rgba32f, -std::numeric_limits<float>::max())),
        culled_(add_target("oit_culled_bounds", Format::Rgba32f)),
        coefficients_{add_target("oit_coefficients_0", Format::Rgba16f),
                      add_target("oit_coefficients_1", Format::Rgba16f)},
        sum_(add_target("oit_accumulate", Format::Rgba16f)) {}

  void write() {
    draw_phase(OitPhase::DepthBounds, "oit depth bounds", {bounds_}, false);
    cull();
    // With a depth of their own, only the clouds' nearest face counts.
    if (std::ranges::any_of(batches_, is_cloud_batch)) {
      cloud_depth_ = add_target("oit_cloud_depth", Format::Depth32f);
      add_pass("depth -> oit_cloud_depth", CopyPass{main_depth_, cloud_depth_});
      draw_phase(OitPhase::DepthBounds, "oit depth bounds", {culled_}, true);
    }
    for (const bool clouds : {false, true}) {
      draw_phase(OitPhase::Transmittance, "oit transmittance", coefficients_, clouds);
    }
    for (const bool clouds : {false, true}) {
      draw_phase(OitPhase::Accumulate, "oit accumulate", {sum_}, clouds);
    }
    composite();
  }

 private:
  TargetId add_target(const char* name, Format format, float first_component = 0) {
    const GameState& state = game_->state();
    return game_->frame().add_target(
        {name, state.width, state.height, format, {first_component, 0, 0, 0}});
  }

  void add_pass(std::string name, decltype(Pass::work) work) {
    game_->frame().passes.push_back({std::move(name), std::move(work)});
  }

  void add_coefficients(Draw& draw) const {
    draw.inputs.push_back({"Coeff0", coefficients_[0]});
    draw.inputs.push_back({"Coeff1", coefficients_[1]});
  }

  void draw_phase(OitPhase phase, const std::string& name, const std::vector<TargetId>& targets,
                  bool clouds) {
    const bool is_bounds = phase == OitPhase::DepthBounds;
    const BlendFunction merge{BlendFactor::One, BlendFactor::One,
                              is_bounds ? BlendEquation::Max : BlendEquation::Add};
    DrawPass pass{.colors = targets, .depth = clouds ? cloud_depth_ : main_depth_};
    for (const Batch& batch : batches_) {
      if (is_cloud_batch(batch) != clouds) continue;
      Draw& draw = pass.draws.emplace_back(core_->draw_of(batch, *inputs_, phase));
      draw.state.depth_write = clouds && is_bounds;
      for (std::size_t i = 0; i < targets.size(); ++i) draw.state.colors[i] = {Blend{merge, merge}};
      if (!is_bounds) draw.inputs.push_back({"DepthBoundsSampler", culled_});
      if (phase == OitPhase::Accumulate) add_coefficients(draw);
    }
    if (!pass.draws.empty()) add_pass(clouds ? name + " of clouds" : name, std::move(pass));
  }

  /// Gives main the depth of opaque fragments, and ends the bounds there.
  void cull() {
    add_pass("oit_bounds -> oit_culled_bounds", CopyPass{bounds_, culled_});
    Draw draw = core_->screen_draw("oit_depth_bounds_cull", inputs_->uniforms.level());
    draw.inputs = {{"DepthBoundsSampler", bounds_}};
    draw.state.depth_compare = Compare::GreaterEqual;
    draw.state.depth_write = true;
    add_pass("oit cull", DrawPass{{culled_}, main_depth_, {draw}});
  }

  void composite() {
    constexpr BlendFunction premultiplied{BlendFactor::One, BlendFactor::OneMinusSourceAlpha};
    Draw draw = core_->screen_draw("oit_composite", inputs_->uniforms.level());
    // As in the game, these are the bounds without the clouds.
    draw.inputs = {{"Sampler0", sum_}, {"DepthBoundsSampler", bounds_}};
    add_coefficients(draw);
    draw.state.colors[0].blend = Blend{premultiplied, premultiplied};
    draw.state.depth_write = true;
    add_pass("oit composite", DrawPass{{main_}, main_depth_, {draw}});
  }

  GameFrame* game_;
  CoreDraws* core_;
  const CoreInputs* inputs_;
  std::span<const Batch> batches_;
  TargetId main_;
  TargetId main_depth_;
  TargetId bounds_;
  TargetId culled_;
  std::vector<TargetId> coefficients_;
  TargetId sum_;
  TargetId cloud_depth_{};
};

}  // namespace

void add_oit_passes(GameFrame& game, CoreDraws& core, const CoreInputs& inputs,
                    std::span<const Batch> translucent) {
  OitWriter(game, core, inputs, translucent).write();
}

}  // namespace ingot
