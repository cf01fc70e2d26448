// Refuses what would exhaust glslang's stack or time, and brackets that do not match, which
// glslang reports far from their cause.
#pragma once

#include <span>
#include <string>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

/// Throws InputError. Afterwards every bracket has its partner.
void check_tokens(const Tokens& tokens, std::span<const std::string> files);

}  // namespace ingot::glsl
