// Reads a stage's code before glslang does, so that no result depends on which glslang it is.
//
// Its versions fold different functions, and fold with the machine's libm and instructions. So
// Ingot folds each constant expression E itself, and has it written as `(false ? E : VALUE)`:
// glslang still checks E, but keeps Ingot's value.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

struct Insertion {
  std::string before;
  std::string after;
};

/// By the index of the token.
using Insertions = std::map<std::size_t, Insertion>;

struct Survey {
  Insertions insertions;
  /// The global variables, in order. A block without an instance name has its own.
  std::vector<std::string_view> globals;
};

/// The tokens must have passed `check_tokens`. Code that is not GLSL is passed over. Throws
/// InputError for values so large that glslang would take too long over them.
Survey survey_code(const Tokens& tokens, std::span<const std::string> files);

}  // namespace ingot::glsl
