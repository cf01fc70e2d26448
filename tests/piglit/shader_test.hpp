// One of piglit's .shader_test files: a pair of stages, and commands that draw and probe.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raster/pipeline/mesh.hpp"
#include "raster/program/source.hpp"

namespace ingot::piglit {

struct Command {
  int line = 0;
  /// Such as "probe rect rgba".
  std::string name;
  std::vector<std::string> arguments;

  [[nodiscard]] float number(std::size_t index) const;
  [[nodiscard]] int integer(std::size_t index) const { return static_cast<int>(number(index)); }
};

struct ShaderTest {
  std::string name;
  ProgramSource source;
  /// Set if the file asks for one.
  std::optional<int> window_size;
  /// Without indices.
  Mesh vertex_data;
  std::vector<Command> commands;
};

/// Absent unless the file has one vertex and one fragment shader, and no other stage.
std::optional<ShaderTest> parse_shader_test(const std::string& name, const std::string& text);

/// A number as piglit reads it. In hexadecimal, a float is given by its bits.
std::uint32_t parse_word(const std::string& text, bool is_float);

/// An attribute's name in a mesh. piglit gives its rectangles to both gl_Vertex and piglit_vertex.
inline constexpr std::string_view fixed_function_position = "Position";

}  // namespace ingot::piglit
