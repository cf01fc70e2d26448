// GLSL text as plain data, so that a frame can carry it to any back end.
#pragma once

#include <string>
#include <vector>

namespace ingot {

/// One stage, with its imports expanded.
struct ShaderSource {
  /// Starts with the #version line. `#line L N` says that the next line is line L of `files[N]`.
  std::string text;
  /// As errors should name them. The first is the stage's own file.
  std::vector<std::string> files;

  auto operator<=>(const ShaderSource&) const = default;
};

struct ProgramSource {
  ShaderSource vertex;
  ShaderSource fragment;

  auto operator<=>(const ProgramSource&) const = default;
};

}  // namespace ingot
