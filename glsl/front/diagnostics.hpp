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
  ErrorKind kind = ErrorKind::Wrong;
  /// glslang goes on, but drivers do not.
  bool is_warning = false;
};

/// The errors in a log. Those of the link step get the line of the name that they speak of.
std::vector<Diagnostic> read_log(std::string_view log, const Tokens& tokens);

/// The name or operator that starts a message, without its quotes. Empty if none does.
std::string_view quoted_word(std::string_view message);

/// Later errors on a line mostly follow from its first.
std::vector<Diagnostic> first_of_each_line(std::vector<Diagnostic> diagnostics);

/// One for each line with a fault, and at least one.
std::vector<InputError> to_errors(std::vector<Diagnostic> diagnostics,
                                  std::span<const std::string> files);

}  // namespace ingot::glsl
