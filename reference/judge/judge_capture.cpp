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

  [[nodiscard]] std::size_t passes_before(const Capture& capture) const {
    return capture.after_pass ? *capture.after_pass + 1 : frame_.passes.size();
  }

  /// Captures must come in the order of their passes.
  TargetJudgement judge(const Capture& capture) {
    const TargetId id = target_of(capture);
    const std::size_t end = passes_before(capture);
    const Chain chain{id, end, passes_feeding(frame_, {&id, 1}, end, accepted_)};
    if (!kept_) kept_ = kept_before_last(nullptr);

    const Texture expected =
        follow(chain, *kept_, [&](const TargetState& before, std::size_t index) {
          if (golden_[index].empty()) golden_[index] = replayer_.run(before, frame_.passes[index]);
          return golden_[index];
        });
    std::vector<Envelope> envelope;
    envelope.emplace_back(capture.target, expected, capture.image,
                          encoding_of(frame_.target(id), sequence_), sequence_.stochastic);

    int turn = 0;
    const auto nearby = [&](const Variation& variation, Focus* focus) {
      Focus* wide = focus && focus->widened().is_sparse() ? &focus->widened() : nullptr;
      return std::vector{render_nearby(chain, variation, wide, turn++)};
    };
    // What reaches a pixel from far across the picture, or from earlier frames.
    const auto everywhere = [&](const Variation& variation, const Focus* /*focus*/) {
      const auto run = [&](const TargetState& before, std::size_t index) {
        return replayer_.run(before, frame_.passes[index], variation, nullptr);
      };
      return std::vector{follow(chain, kept_before_last(&variation), run)};
    };
    TargetJudgement judgement = std::move(settle(std::move(envelope), nearby, everywhere).front());
    if (capture.after_pass && judgement.passed()) accepted_.insert({{end - 1, id}, capture.image});
    return judgement;
  }

 private:
  /// The passes that must run to give a target as it is after the first `end`.
  struct Chain {
    TargetId target;
    std::size_t end;
    std::vector<std::size_t> passes;
  };
  using RunPass = std::function<std::vector<Texture>(const TargetState&, std::size_t)>;

  [[nodiscard]] Texture follow(const Chain& chain, const SavedTargets& kept,
                               const RunPass& run) const {
    TargetState state(frame_, kept);
    for (std::size_t index = 0; index < chain.end; ++index) {
      const Pass& pass = frame_.passes[index];
      if (std::ranges::binary_search(chain.passes, index)) state.take(pass, run(state, index));
      for (const TargetId output : outputs_of(pass)) {
        const auto captured = accepted_.find({index, output});
        if (captured != accepted_.end()) state.set(output, captured->second);
      }
    }
    return state.texture(chain.target);
  }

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

  /// Outside the focus, targets of its size keep the golden's texels, which are legal too.
  Texture render_nearby(const Chain& chain, const Variation& variation, Focus* focus, int turn) {
    return follow(chain, *kept_, [&](const TargetState& before, std::size_t index) {
      const Pass& pass = frame_.passes[index];
      const Texture& output = golden_[index].front();
      // A shadow map costs as much for one open pixel as for all, so a few of it take turns.
      if (is_depth(output.format()) && output.width() != frame_.target(chain.target).width) {
        std::vector<Texture>& map = depth_maps_[{index, turn % depth_map_variations}];
        if (map.empty()) map = replayer_.run(before, pass, variation, nullptr);
        return map;
      }
      const bool is_focused =
          focus && focus->fits(output) && std::holds_alternative<DrawPass>(pass.work);
      std::vector<Texture> outputs =
          replayer_.run(before, pass, variation, is_focused ? focus : nullptr);
      if (!is_focused || index == chain.passes.back()) return outputs;
      for (std::size_t i = 0; i < outputs.size(); ++i)
        outputs[i] = focus->merge(outputs[i], golden_[index][i]);
      return outputs;
    });
  }

  const FrameSequence& sequence_;
  Replayer replayer_;
  int last_;
  Frame frame_;
  /// The golden's persistent targets before the frame.
  std::optional<SavedTargets> kept_;
  /// What each pass writes. Empty for one that no capture has needed.
  std::vector<std::vector<Texture>> golden_;
  /// The captures that passed.
  KnownOutputs accepted_;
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
  std::multimap<std::size_t, std::size_t> by_pass;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    static_cast<void>(frame.target_of(captures[i]));
    by_pass.emplace(frame.passes_before(captures[i]), i);
  }
  std::map<std::size_t, TargetJudgement> by_place;
  for (const auto& [end, i] : by_pass) by_place.emplace(i, frame.judge(captures[i]));
  std::vector<TargetJudgement> judgements;
  judgements.reserve(captures.size());
  for (auto& [i, judgement] : by_place) judgements.push_back(std::move(judgement));
  return judgements;
}

TargetJudgement judge_capture(const FrameSequence& sequence, const Capture& capture,
                              const JudgeOptions& options) {
  return std::move(judge_captures(sequence, {&capture, 1}, options).front());
}

}  // namespace ingot
