// Tells a GPU's legal differences from its faults, with no tolerance to choose (docs/judge.md).
//
//   const Judgement judgement = judge_backend(sequence_of(player), *gpu);
//   if (const auto blame = judgement.blame()) puts(blame->message().c_str());
//
//   const TargetJudgement shot = judge_capture(sequence_of(frame), {"main", capture});
//   EXPECT_TRUE(shot.passed()) << shot.summary();
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/saved_state.hpp"
#include "passes/scenario/shot.hpp"
#include "reference/judge/judgement.hpp"

namespace ingot {

class Player;

/// The frames to judge, with those that lead up to them.
struct FrameSequence {
  /// Gives the same frame whenever it is asked for an index.
  std::function<Frame(int)> frame;
  int first = 0;
  /// Not empty, and none before `first`. The run ends with the last.
  std::set<int> judged{0};
  /// The persistent targets before `first`.
  SavedTargets state;
  /// By their names in the frame. A persistent target that is not named holds `Bytes`.
  std::map<std::string, TexelEncoding> data_targets;
  /// Exempts a target that is mostly noise from `max_unconstrained_share`.
  bool stochastic = false;
};

FrameSequence sequence_of(Frame frame);
/// Judges the frames of `shots`, and keeps their targets. The player must outlive the result.
/// Throws InputError for a frame or a target, of a shot or of the scenario's data, that it lacks.
FrameSequence sequence_of(const Player& player, std::span<const Shot> shots);
/// With the scenario's goldens and expectations, or else its last frame.
FrameSequence sequence_of(const Player& player);
/// The name in the frame of a shot's target.
std::string target_in_frame(const Player& player, const Shot& shot);

/// For Ingot's own renders. No option changes a verdict.
struct JudgeOptions {
  /// 0 for one on each core.
  int threads = 0;
};

/// Runs the sequence end to end on `backend`, then each pass of the judged frames alone. The back
/// end's targets are lost. Throws InputError and BackendUnavailable as a back end does.
Judgement judge_backend(const FrameSequence& sequence, Backend& backend,
                        const JudgeOptions& options = {});

/// What another renderer made of one target in a sequence's last frame.
struct Capture {
  /// Its name in the frame.
  std::string target;
  /// Of the target's size and format. Row 0 is the bottom.
  Texture image;
  /// An index into `Frame::passes`, if it was taken just after that pass and not at the end.
  std::optional<std::size_t> after_pass;
};

/// Holds each capture to the envelope of all the passes that lead to it. One that was taken after
/// a pass, and passes, is the input of later ones. Throws InputError for one that does not fit.
std::vector<TargetJudgement> judge_captures(const FrameSequence& sequence,
                                            std::span<const Capture> captures,
                                            const JudgeOptions& options = {});
TargetJudgement judge_capture(const FrameSequence& sequence, const Capture& capture,
                              const JudgeOptions& options = {});

}  // namespace ingot
