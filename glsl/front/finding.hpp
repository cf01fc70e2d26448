// What the front end tells an author about a shader. docs/glsl.md lists the codes.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "raster/support/error.hpp"

namespace ingot::glsl {

struct Finding {
  /// Otherwise a warning: only some drivers accept the shader.
  bool is_error = false;
  /// A stable name for tools, such as "glsl-late-extension".
  std::string code;
  SourceLocation location;
  /// One line.
  std::string message;
  std::string hint;
};

using Findings = std::vector<Finding>;

/// For one stage, of errors and of warnings. A generated file can have millions of one kind.
inline constexpr std::size_t max_listed_findings = 1000;

inline void add_warning(Findings& warnings, SourceLocation location, std::string code,
                        std::string message, std::string hint) {
  if (warnings.size() >= max_listed_findings) return;
  warnings.push_back(
      {false, std::move(code), std::move(location), std::move(message), std::move(hint)});
}

}  // namespace ingot::glsl
