#include <algorithm>
#include <numeric>
#include <utility>

#include "raster/support/float_environment.hpp"
#include "reference/judge/judge.hpp"
#include "reference/judge/replay.hpp"
#include "reference/judge/sampling_plan.hpp"

namespace ingot {
namespace judge {
namespace {

using Outputs = std::vector<Texture>;

bool have_same_outputs(const Outputs& a, const Outputs& b) {
  return std::ranges::equal(a, b, have_same_texels);
}

bool have_same_targets(const SavedTargets& a, const SavedTargets& b) {
  return std::ranges::equal(a, b, [](const auto& first, const auto& second) {
    return first.first == second.first && have_same_texels(first.second, second.second);
  });
}

Drift measure_drift(const Target& target, const Texture& golden, const Texture& actual,
                    const FrameSequence& sequence) {
  const TexelReading reading(target.format, encoding_of(target, sequence));
  const TexelWords<const std::uint32_t> ours = golden.words();
  const TexelWords<const std::uint32_t> theirs = actual.words();
  Drift drift{target.name};
  if (have_same_texels(golden, actual)) return drift;
  for (int y = 0; y < target.height; ++y) {
    for (int x = 0; x < target.width; ++x) {
      if (have_same_texel(ours, theirs, target.format, x, y)) continue;
      ++drift.texels;
      drift.largest = std::max(
          drift.largest, distance_between(reading.read(ours, x, y), reading.read(theirs, x, y)));
    }
  }
  return drift;
}

/// Some of a frame's passes, with what they write on Ingot and on the back end.
struct FrameRuns {
  Frame frame;
  std::vector<std::size_t> passes;
  /// The persistent targets before the frame.
  SavedTargets golden_kept;
  SavedTargets actual_kept;
  /// In the order of `passes`.
  std::vector<Outputs> golden;
  std::vector<Outputs> actual;
  /// So many of the passes had the golden's inputs, to the bit.
  std::size_t unchanged_inputs = 0;

  [[nodiscard]] const Pass& pass(std::size_t i) const { return frame.passes[passes[i]]; }
  [[nodiscard]] TargetState after(const SavedTargets& kept, std::span<const Outputs> run) const {
    TargetState state(frame, kept);
    for (std::size_t i = 0; i < run.size(); ++i) state.take(pass(i), run[i]);
    return state;
  }
};

class BackendJudge {
 public:
  BackendJudge(const FrameSequence& sequence, Backend& backend, const JudgeOptions& options)
      : sequence_(sequence),
        backend_(backend),
        replayer_(options),
        golden_kept_(sequence.state),
        actual_kept_(sequence.state) {}

  Judgement run() && {
    const int last = last_frame_of(sequence_);
    Judgement judgement{backend_.description()};
    // Isolation would wipe the back end's persistent targets, so it waits for the end.
    std::vector<std::pair<std::size_t, FrameRuns>> to_isolate;
    restore_targets(backend_, sequence_.state);
    for (int index = sequence_.first; index <= last; ++index) {
      const bool is_asked_for = sequence_.judged.contains(index);
      FrameRuns runs = run_frame(index, is_asked_for);
      if (is_asked_for) {
        judgement.frames.push_back(judge_end_to_end(index, runs));
        to_isolate.emplace_back(judgement.frames.size() - 1, std::move(runs));
      } else if (judgement.passed() && !have_same_targets(golden_kept_, actual_kept_)) {
        judgement.frames.push_back(judge_end_to_end(index, runs));
        if (judgement.passed()) judgement.frames.pop_back();
      }
    }
    for (const auto& [place, runs] : to_isolate) judge_isolated(runs, judgement.frames[place]);
    return judgement;
  }

 private:
  /// Looks at every pass, or else at those that later frames depend on.
  FrameRuns run_frame(int index, bool is_whole) {
    FrameRuns runs{sequence_.frame(index), {}, golden_kept_, actual_kept_};
    const Frame& frame = runs.frame;
    require_variable(frame);
    runs.passes.resize(frame.passes.size());
    std::iota(runs.passes.begin(), runs.passes.end(), 0);
    if (!is_whole) runs.passes = passes_feeding_persistent_targets(frame);

    // Ingot first: it stops a loop that never ends, and a GPU may not.
    TargetState state(frame, golden_kept_);
    for (std::size_t i = 0; i < runs.passes.size(); ++i) {
      state.take(runs.pass(i), runs.golden.emplace_back(replayer_.run(state, runs.pass(i))));
    }
    std::size_t finished = 0;
    backend_.run(frame, [&](const Pass& /*pass*/) {
      if (std::ranges::binary_search(runs.passes, finished)) {
        runs.actual.push_back(read_outputs(backend_, frame, frame.passes[finished]));
      }
      ++finished;
    });
    if (runs.actual.size() != runs.passes.size()) {
      throw BackendUnavailable("the back end does not report each pass as it ends");
    }

    if (have_same_targets(golden_kept_, actual_kept_)) {
      const auto differs = std::ranges::mismatch(runs.golden, runs.actual, have_same_outputs).in1;
      runs.unchanged_inputs = differs - runs.golden.begin() + 1;
    }
    golden_kept_ = state.kept();
    actual_kept_ = runs.after(actual_kept_, runs.actual).kept();
    return runs;
  }

  PassJudgement judge_pass(const Frame& frame, const Pass& pass, const TargetState& before,
                           const Outputs& expected, const Outputs& actual,
                           const PassJudgement* precedent = nullptr) {
    std::vector<Envelope> envelopes;
    for (const TargetId id : outputs_of(pass)) {
      const Target& target = frame.target(id);
      const std::size_t i = envelopes.size();
      envelopes.emplace_back(target.name, expected[i], actual[i], encoding_of(target, sequence_),
                             sequence_.stochastic, precedent ? &precedent->targets[i] : nullptr);
    }
    return {pass.name, pass.location,
            settle(std::move(envelopes), [&](const Variation& variation, Focus* focus) {
              return replayer_.run(before, pass, variation, focus);
            })};
  }

  FrameJudgement judge_end_to_end(int index, const FrameRuns& runs) {
    FrameJudgement judged{.frame = index};
    TargetState state(runs.frame, runs.actual_kept);
    for (std::size_t i = 0; i < runs.passes.size(); ++i) {
      const Pass& pass = runs.pass(i);
      const Outputs expected =
          i < runs.unchanged_inputs ? runs.golden[i] : replayer_.run(state, pass);
      judged.end_to_end.push_back(judge_pass(runs.frame, pass, state, expected, runs.actual[i]));
      state.take(pass, runs.actual[i]);
      if (!judged.first_difference && !have_same_outputs(runs.golden[i], runs.actual[i])) {
        judged.first_difference = pass.name;
      }
    }

    const TargetState golden = runs.after(runs.golden_kept, runs.golden);
    for (const Target& target : runs.frame.targets) {
      const TargetId id = *runs.frame.find_target(target.name);
      const bool is_final = !runs.passes.empty() && outputs_of(runs.frame.passes.back())[0] == id;
      if (!target.persistent && !is_final) continue;
      Drift drift = measure_drift(target, golden.texture(id), state.texture(id), sequence_);
      if (drift.texels != 0) judged.drift.push_back(std::move(drift));
    }
    return judged;
  }

  void judge_isolated(const FrameRuns& runs, FrameJudgement& judged) {
    TargetState state(runs.frame, runs.golden_kept);
    for (std::size_t i = 0; i < runs.passes.size(); ++i) {
      const Pass& pass = runs.pass(i);
      const Outputs actual = run_isolated(backend_, state, pass);
      judged.isolated.push_back(
          judge_pass(runs.frame, pass, state, runs.golden[i], actual, &judged.end_to_end[i]));
      state.take(pass, runs.golden[i]);
    }
  }

  const FrameSequence& sequence_;
  Backend& backend_;
  Replayer replayer_;
  /// The persistent targets after the latest frame, as its passes left them.
  SavedTargets golden_kept_;
  SavedTargets actual_kept_;
};

}  // namespace
}  // namespace judge

Judgement judge_backend(const FrameSequence& sequence, Backend& backend,
                        const JudgeOptions& options) {
  const FloatEnvironment environment;
  return judge::BackendJudge(sequence, backend, options).run();
}

}  // namespace ingot
