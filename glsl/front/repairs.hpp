// Mends what is not GLSL, but which lenient drivers accept with one clear meaning.
#pragma once

#include <span>
#include <string>

#include "glsl/front/finding.hpp"
#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

/// The tokens must have passed `check_tokens`. Adds a warning for each repair.
Tokens repair(const Tokens& tokens, Stage stage, std::span<const std::string> files,
              Findings& warnings);

}  // namespace ingot::glsl
