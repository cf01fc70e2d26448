// Turns glslang's log into errors in the author's terms.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

struct Diagnostic {
  Line line;
  /// Which global `const` declaration it is in, as shim.hpp counts them, or 0.
  int constant = 0;
  std::string message;
};

/// The errors in a log. Those of the link step get the line of the name that they speak of.
std::vector<Diagnostic> read_log(std::string_view log, const Tokens& tokens);

/// One error that lists the first 20 lines with a fault, and has a hint for the first.
InputError to_error(std::span<const Diagnostic> diagnostics, std::span<const std::string> files);

}  // namespace ingot::glsl
