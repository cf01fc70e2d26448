// Frames of one pass that covers its target, and what the sanitizer finds in them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reference/sanitize/sanitizer.hpp"

namespace ingot {

inline constexpr int screen_width = 8;
inline constexpr int screen_height = 4;

/// Each is the text of one stage after its #version, which is line 1.
struct ScreenStages {
  std::string fragment;
  /// Declarations, and statements at the end of a `main` that has set gl_Position and `uv`.
  std::string vertex_declarations;
  std::string vertex_body;
};

/// The pass "paint" draws to the RGBA8 target "main". Both stages have the uniforms `zero`, `one`
/// (floats) and `izero`. The fragment stage has the ints `x` and `y`, `uv`, the output `color`, the
/// 256x1 ramp `Ramp`, and the mipmapped `Mips`.
Frame screen_frame(const ScreenStages& stages, int width = screen_width,
                   int height = screen_height);

Draw& only_draw(Frame& frame);

std::vector<Finding> findings_in(const Frame& frame, int threads = 1);

template <class T>
T detail_of(const Finding& finding, std::string_view key) {
  for (const FindingDetail& detail : finding.details) {
    if (detail.key == key) return std::get<T>(detail.value);
  }
  return {};
}

/// "file:line code variable (x, y) count", or with "vertex N" for the pixel.
std::vector<std::string> summaries_of(const std::vector<Finding>& findings);

}  // namespace ingot
