#pragma once

#include <gmock/gmock.h>

#include <ostream>

#include "reference/profile/count_frame.hpp"
#include "tests/gpu/frames.hpp"

namespace ingot {

inline void PrintTo(const Counters& counters, std::ostream* stream) {
  for (const auto& [name, member] : counter_fields)
    *stream << name << '=' << counters.*member << ' ';
}

/// `body` starts on line 3. It has the pixel's `x` and `y` for 2 operations, and may set `color`.
inline Draw screen_draw(const std::string& body, const std::string& declarations = "") {
  return {.shaders = glsl(declarations +
                          "in vec4 value; out vec4 color; void main() {"
                          "int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);\n" +
                          body + "}"),
          .mesh = screen()};
}

/// Into an RGBA8 target.
inline PassCounts count_draws(int width, int height, std::vector<Draw> draws) {
  return count_frame(frame_of({.width = width, .height = height}, std::move(draws))).front();
}

}  // namespace ingot
