// The integer expressions of #if, #elif and #line.
#pragma once

#include <cstdint>
#include <span>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

/// Of tokens whose macros are expanded. Names that are left count as 0. Errors are at `directive`.
std::int64_t evaluate_condition(std::span<const Token> tokens, const SourceLocation& directive);

}  // namespace ingot::glsl
