// What the front end tells an author about a shader. docs/glsl.md lists the codes.
#pragma once

#include <string>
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

}  // namespace ingot::glsl
