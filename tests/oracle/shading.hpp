// Runs GLSL over a small float target, with any compiler, under the oracle's rasterizer.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "raster/pipeline/draw.hpp"

namespace ingot {

using Color = std::array<float, 4>;
using Colors = std::vector<Color>;

/// Covers the target, and gives `uv` from 0 to 1 across it.
inline constexpr std::string_view screen_vertex_stage = R"(#version 150
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
})";

ProgramSource program_of(std::string_view fragment, std::string_view vertex = screen_vertex_stage);

/// Three vertices without attributes.
const Mesh& one_triangle();

/// An Rgba32f target whose channels all start as -1.
Texture blank_target(int width, int height);
/// In row order, from the bottom.
Colors colors_of(const Texture& texture);
Texture draw_screen(const Program& program, const Resources& resources, int width, int height);

std::vector<std::uint32_t> float_words(const std::vector<float>& values);

struct NamedCompiler {
  std::string name;
  std::function<std::shared_ptr<const Program>(const ProgramSource&)> compile;

  friend void PrintTo(const NamedCompiler& compiler, std::ostream* out) { *out << compiler.name; }
};

/// What GLSL means, which the interpreter and the JIT must both get right.
class Language : public testing::TestWithParam<NamedCompiler> {
 protected:
  /// Runs `body` as main, at version 450. It sets `color`, and sees the pixel as the ints `x` and
  /// `y`. `I(v)`, `U(v)` and `F(v)` hide a value from constant folding.
  [[nodiscard]] Colors run(std::string_view declarations, std::string_view body, int width = 1,
                           int height = 1) const;
  /// `vec4(arguments)`, at one pixel.
  [[nodiscard]] Color value(std::string_view arguments, std::string_view declarations = "") const;
  [[nodiscard]] Colors run(const ProgramSource& source, int width = 1, int height = 1) const;

  Resources resources;
};

/// The red channels.
std::vector<float> reds(const Colors& colors);

}  // namespace ingot
