#include "glsl/front/outline.hpp"

#include <algorithm>

namespace ingot::glsl {
namespace {

/// A name follows a type or a comma, and is followed by punctuation.
std::vector<const Token*> declared_names(std::span<const Token> tokens) {
  const bool is_struct = tokens.front() == "struct";
  std::vector<const Token*> names;
  // This only qualifies names that are declared elsewhere.
  if (tokens.front() == "invariant" && tokens.size() > 2 && !tokens[2].is_identifier())
    return names;
  int depth = 0;
  bool in_initializer = false;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    // A block's members are global names, so its braces do not count.
    if (is_struct || in_initializer || (before != "{" && before != "}")) {
      depth += depth_change(before);
    }
    if (depth > 0) continue;
    in_initializer = before == "=" || (in_initializer && before != ",");
    const bool follows_type =
        before.is_identifier() || before == "]" || before == "," || before == "}";
    if (!in_initializer && follows_type && tokens[i].is_identifier() &&
        !tokens[i + 1].is_identifier()) {
      names.push_back(&tokens[i]);
    }
  }
  return names;
}

}  // namespace

std::vector<Declaration> outline(const Tokens& tokens) {
  const std::span<const Token> all(tokens);
  std::vector<Declaration> declarations;
  std::size_t start = 0;
  std::size_t body = 0;
  int depth = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (depth == 0 && all[i] == "{" && i > start && all[i - 1] == ")") body = i;
    depth += depth_change(all[i]);
    if (depth > 0 || (all[i] != ";" && body == 0 && i + 1 < all.size())) continue;
    Declaration declaration{.tokens = all.subspan(start, i + 1 - start)};
    if (body != 0) declaration.body = all.subspan(body, i + 1 - body);
    declaration.names = declared_names(
        declaration.tokens.first(declaration.tokens.size() - declaration.body.size()));
    declarations.push_back(std::move(declaration));
    start = i + 1;
    body = 0;
  }
  return declarations;
}

const Token* find_declared(std::span<const Declaration> declarations, std::string_view name) {
  for (const Declaration& declaration : declarations) {
    const auto found = std::ranges::find(declaration.names, name, &Token::text);
    if (found != declaration.names.end()) return *found;
  }
  return nullptr;
}

bool mentions(std::span<const Token> tokens, std::string_view word) {
  return std::ranges::find(tokens, word, &Token::text) != tokens.end();
}

int depth_change(const Token& token) {
  if (token.kind != TokenKind::Punctuator) return 0;
  if (token == "(" || token == "{" || token == "[") return 1;
  return token == ")" || token == "}" || token == "]" ? -1 : 0;
}

}  // namespace ingot::glsl
