// A stage's tokens as a list of global declarations.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

struct Declaration {
  /// Up to and with its ';', or the '}' of a function's body.
  std::span<const Token> tokens;
  /// A function's body, with its braces. Empty for anything else.
  std::span<const Token> body;
  /// The function, variables, struct or block members that it declares.
  std::vector<const Token*> names;
};

/// Every bracket must have its partner, as after `check_tokens`.
std::vector<Declaration> outline(const Tokens& tokens);

/// The first global declaration of `name`, or null.
const Token* find_declared(std::span<const Declaration> declarations, std::string_view name);

bool mentions(std::span<const Token> tokens, std::string_view word);

/// 1 for an opening bracket of any kind, -1 for a closing one, else 0.
int depth_change(const Token& token);

}  // namespace ingot::glsl
