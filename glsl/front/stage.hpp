// The shader stages, and places in their source.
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

}  // namespace ingot::glsl
