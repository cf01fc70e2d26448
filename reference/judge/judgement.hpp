// What the judge found, as plain values. docs/judge.md says what they mean.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/scenario/expectation.hpp"
#include "raster/support/error.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

enum class PixelVerdict : std::uint8_t {
  Exact,
  WithinEnvelope,
  Unconstrained,  ///< It rests on undefined behaviour, or on a chaotic function.
  Wrong,
};

/// A target with a larger share fails: too little of it has been checked.
inline constexpr double max_unconstrained_share = 0.02;

struct VerdictCounts {
  std::int64_t exact = 0;
  std::int64_t within_envelope = 0;
  std::int64_t unconstrained = 0;
  std::int64_t wrong = 0;

  [[nodiscard]] std::int64_t total() const {
    return exact + within_envelope + unconstrained + wrong;
  }
};

/// Values are as a user reads them: four bytes from 0 to 255, four floats, or one number for a
/// depth, a single channel or decoded data.
struct WrongPixel {
  /// As texelFetch takes them: row 0 is the bottom.
  int x = 0;
  int y = 0;
  std::vector<float> expected;
  std::vector<float> actual;
  /// The envelope.
  std::vector<float> low;
  std::vector<float> high;
};

struct TargetJudgement {
  /// Its name in the frame.
  std::string target;
  Texture expected;
  Texture actual;
  /// Set for a data target.
  std::optional<TexelEncoding> encoding;
  /// One for each texel, at `y * width + x`. Row 0 is the bottom.
  std::vector<PixelVerdict> verdicts;
  VerdictCounts counts;
  /// The few that lie farthest outside their envelope, worst first.
  std::vector<WrongPixel> worst;
  /// How many were rendered to settle it. None if no pixel needed any.
  int variations = 0;
  /// It is noise, in a sequence that may have some, so any share of it may be unconstrained.
  bool is_stochastic = false;

  [[nodiscard]] double unconstrained_share() const;
  [[nodiscard]] bool passed() const;
  /// One line: the counts, and the worst pixel or the excess of unconstrained ones.
  [[nodiscard]] std::string summary() const;
  /// The verdicts as an RGBA8 picture: exact is a dim grey copy of `expected`, within the envelope
  /// green, unconstrained blue and wrong red.
  [[nodiscard]] Texture verdict_picture() const;
};

struct PassJudgement {
  std::string pass;
  SourceLocation location;
  /// Each that it writes, as it leaves them.
  std::vector<TargetJudgement> targets;

  [[nodiscard]] bool passed() const;
};

/// How far a target of the end-to-end run has moved from the golden run. It fails nothing.
struct Drift {
  std::string target;
  std::int64_t texels = 0;
  /// In the units of `WrongPixel`.
  float largest = 0;
};

struct FrameJudgement {
  int frame = 0;
  /// Each pass alone, on the golden's inputs. Empty for a frame that was not asked for.
  std::vector<PassJudgement> isolated;
  /// Each pass of the back end's own run from the first frame, held to what Ingot makes of the
  /// inputs that it had there.
  std::vector<PassJudgement> end_to_end;
  /// The first pass of that run whose output is not the golden's to the bit, legally or not.
  std::optional<std::string> first_difference;
  /// The persistent targets, and the one that the last pass writes, where they differ.
  std::vector<Drift> drift;
};

/// Points into the `Judgement` that gave it.
struct Blame {
  int frame = 0;
  /// Otherwise the pass is right on the golden's inputs, or was not tried on them.
  bool is_isolated = false;
  const PassJudgement* pass = nullptr;
  const TargetJudgement* target = nullptr;

  /// One line: the frame, the pass, the target and its summary.
  [[nodiscard]] std::string message() const;
};

struct Judgement {
  /// `Backend::description`.
  std::string backend;
  /// In order: those asked for, and the first other one in which persistent targets went wrong.
  std::vector<FrameJudgement> frames;

  /// The first pass that diverges, in the earliest frame that has one.
  [[nodiscard]] std::optional<Blame> blame() const;
  [[nodiscard]] bool passed() const { return !blame(); }
};

}  // namespace ingot
