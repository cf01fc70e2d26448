#include <map>
#include <utility>

#include "raster/support/float_environment.hpp"
#include "reference/judge/judge.hpp"
#include "reference/judge/replay.hpp"
#include "reference/judge/sampling_plan.hpp"

namespace ingot {
namespace judge {
namespace {

constexpr int depth_map_variations = 6;

/// The last frame of a sequence as Ingot draws it, against which captures are held.
class CapturedFrame {
 public:
  CapturedFrame(const FrameSequence& sequence, const JudgeOptions& options)
      : sequence_(sequence),
        replayer_(options),
        last_(last_frame_of(sequence)),
        frame_(sequence.frame(last_)),
        golden_(frame_.passes.size()) {
    require_variable(frame_);
  }

  /// Throws InputError.
  [[nodiscard]] TargetId target_of(const Capture& capture) const {
    const std::optional<TargetId> id = frame_.find_target(capture.target);
    if (!id) throw InputError({}, "the frame has no target named '{}'", capture.target);
    const Target& target = frame_.target(*id);
    const Texture& image = capture.image;
    if (image.width() != target.width || image.height() != target.height) {
      throw InputError({}, "the capture of '{}' is {}x{}, but the target is {}x{}", target.name,
                       image.width(), image.height(), target.width, target.height);
    }
    if (image.format() != target.format) {
      throw InputError({}, "the capture of '{}' is not in the target's format", target.name);
    }
    if (capture.after_pass && *capture.after_pass >= frame_.passes.size()) {
      throw InputError({}, "the frame has no pass {}", *capture.after_pass)
          .with_hint("it has {}, and they count from 0", frame_.passes.size());
    }
    return *id;
  }

  TargetJudgement judge(const Capture& capture) {
    const TargetId id = target_of(capture);
    const std::vector<std::size_t> passes = passes_feeding(
        frame_, {&id, 1}, capture.after_pass ? *capture.after_pass + 1 : frame_.passes.size());
    if (!kept_) kept_ = kept_before_last(nullptr);

    TargetState state(frame_, *kept_);
    for (const std::size_t index : passes) {
      if (golden_[index].empty()) golden_[index] = replayer_.run(state, frame_.passes[index]);
      state.take(frame_.passes[index], golden_[index]);
    }
    std::vector<Envelope> envelope;
    envelope.emplace_back(capture.target, state.texture(id), capture.image,
                          encoding_of(frame_.target(id), sequence_));

    int turn = 0;
    const auto nearby = [&](const Variation& variation, Focus* focus) {
      Focus* wide = focus && focus->widened().is_sparse() ? &focus->widened() : nullptr;
      return std::vector{render(*kept_, passes, variation, wide, turn++).texture(id)};
    };
    // What reaches a pixel from far across the picture, or from earlier frames.
    const auto everywhere = [&](const Variation& variation, const Focus* /*focus*/) {
      return std::vector{
          render(kept_before_last(&variation), passes, variation, nullptr).texture(id)};
    };
    return std::move(settle(std::move(envelope), nearby, everywhere).front());
  }

 private:
  SavedTargets kept_before_last(const Variation* variation) {
    SavedTargets kept = sequence_.state;
    const bool remembers = std::ranges::any_of(frame_.targets, &Target::persistent);
    for (int index = sequence_.first; remembers && index < last_; ++index) {
      const Frame earlier = sequence_.frame(index);
      require_variable(earlier);
      kept = replayer_.advance(earlier, kept, variation);
    }
    return kept;
  }

  /// A shadow map costs as much for one open pixel as for all, so a few variations of it take
  /// turns.
  std::vector<Texture> depths_in_turn(const TargetState& before, std::size_t index,
                                      const Variation& variation, int turn) {
    std::vector<Texture>& outputs = depth_maps_[{index, turn % depth_map_variations}];
    if (outputs.empty()) outputs = replayer_.run(before, frame_.passes[index], variation, nullptr);
    return outputs;
  }

  /// Outside the focus, targets of its size keep the golden's texels, which are legal too.
  TargetState render(const SavedTargets& kept, std::span<const std::size_t> passes,
                     const Variation& variation, Focus* focus, std::optional<int> turn = {}) {
    TargetState state(frame_, kept);
    for (const std::size_t index : passes) {
      const Pass& pass = frame_.passes[index];
      const Texture& output = golden_[index].front();
      if (turn && is_depth(output.format()) &&
          output.width() != golden_[passes.back()].front().width()) {
        state.take(pass, depths_in_turn(state, index, variation, *turn));
        continue;
      }
      const bool is_focused =
          focus && focus->fits(output) && std::holds_alternative<DrawPass>(pass.work);
      std::vector<Texture> outputs =
          replayer_.run(state, pass, variation, is_focused ? focus : nullptr);
      for (std::size_t i = 0; is_focused && index != passes.back() && i < outputs.size(); ++i) {
        outputs[i] = focus->merge(outputs[i], golden_[index][i]);
      }
      state.take(pass, outputs);
    }
    return state;
  }

  const FrameSequence& sequence_;
  Replayer replayer_;
  int last_;
  Frame frame_;
  /// The golden's persistent targets before the frame.
  std::optional<SavedTargets> kept_;
  /// What each pass writes. Empty for one that no capture has needed.
  std::vector<std::vector<Texture>> golden_;
  /// By pass and turn.
  std::map<std::pair<std::size_t, int>, std::vector<Texture>> depth_maps_;
};

}  // namespace
}  // namespace judge

std::vector<TargetJudgement> judge_captures(const FrameSequence& sequence,
                                            std::span<const Capture> captures,
                                            const JudgeOptions& options) {
  const FloatEnvironment environment;
  judge::CapturedFrame frame(sequence, options);
  for (const Capture& capture : captures) static_cast<void>(frame.target_of(capture));
  std::vector<TargetJudgement> judgements;
  for (const Capture& capture : captures) judgements.push_back(frame.judge(capture));
  return judgements;
}

TargetJudgement judge_capture(const FrameSequence& sequence, const Capture& capture,
                              const JudgeOptions& options) {
  return std::move(judge_captures(sequence, {&capture, 1}, options).front());
}

}  // namespace ingot
