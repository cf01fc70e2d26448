// The shader stages, places in their source, and the limits on their size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "raster/support/error.hpp"

namespace ingot::glsl {

enum class Stage : std::uint8_t { Vertex, Fragment };

/// `file` indexes `ShaderSource::files`. Line 0 is unknown.
struct Line {
  int file = 0;
  int line = 0;

  bool operator==(const Line&) const = default;
};

/// A file number that the author's own `#line` made up names the stage's file.
inline SourceLocation locate(std::span<const std::string> files, Line line, int column = 0) {
  if (files.empty()) return {"shader", line.line, column};
  const auto file = static_cast<std::size_t>(line.file);
  return {files[file < files.size() ? file : 0], line.line, column};
}

/// Tokens that one stage's preprocessing may handle.
inline constexpr std::size_t max_tokens = std::size_t{1} << 22;
/// Of brackets, macro arguments, types and calls.
inline constexpr int max_nesting = 256;
/// Operators on the way from a statement down to one operand.
inline constexpr int max_expression_depth = 4096;
/// Conditions and loops in one function.
inline constexpr int max_branches = 8192;
/// Different numbers, and vectors of numbers, in one stage's text.
inline constexpr std::size_t max_literals = 32768;
/// 1 MiB: the largest type, and all the variables of one invocation together.
inline constexpr std::uint32_t max_private_scalars = 1U << 18;
/// With every call replaced by the function's body.
inline constexpr std::uint64_t max_inlined_instructions = 1U << 20;
inline constexpr std::uint64_t max_inlined_scalars = 1U << 23;
inline constexpr int max_varying_scalars = 256;
inline constexpr int max_attributes = 32;
inline constexpr std::size_t max_samplers = 256;

}  // namespace ingot::glsl
