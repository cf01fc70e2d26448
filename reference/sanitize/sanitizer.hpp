// Runs frames, and finds what may differ between GPUs (docs/sanitize.md).
//
//   Sanitizer sanitizer;
//   sanitizer.backend().run(frame);
//   fmt::print("{}", findings_text(sanitizer.report().findings));
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/scenario/player.hpp"
#include "reference/check/finding.hpp"

namespace ingot {

struct SanitizerOptions {
  /// 0 for one on each core.
  int threads = 0;
};

struct SanitizerReport {
  /// One for each pass, line and fault, by the frame and pass that they first showed in.
  std::vector<Finding> findings;
  /// Those in the game's own shaders, or in Ingot's stand-ins.
  std::vector<Finding> base_findings;
  /// The passes with a native stage that has no GLSL twin, which is run but not checked.
  std::vector<std::string> unchecked_passes;
};

class Sanitizer {
 public:
  /// Findings count frames from `first_frame`.
  explicit Sanitizer(const SanitizerOptions& options = {}, int first_frame = 0);
  ~Sanitizer();
  Sanitizer(const Sanitizer&) = delete;
  Sanitizer& operator=(const Sanitizer&) = delete;

  /// It draws the same bits as the CPU back end.
  Backend& backend();

  /// Of all frames so far. `base` is how file names begin in a base pack that is not the stand-in.
  [[nodiscard]] SanitizerReport report(const std::string& base = {}) const;

 private:
  class Runner;

  std::unique_ptr<Runner> runner_;
};

/// Runs all of the scenario's frames.
SanitizerReport sanitize(const Player& player, const SanitizerOptions& options = {});

}  // namespace ingot
