#include "glsl/front/macros.hpp"

#include <algorithm>
#include <optional>

#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

/// A long name counts as several tokens, since every copy of it is spelt out for glslang.
std::size_t weight_of(std::span<const Token> tokens) {
  std::size_t weight = 0;
  for (const Token& token : tokens) weight += 1 + token.text.size() / 32;
  return weight;
}

}  // namespace

SourceLocation Macros::location(const Token& token) const {
  return locate(files_, token.line, token.column);
}

void Macros::spend(std::size_t tokens, const Token& where) {
  spent_ += tokens;
  if (!is_past_limit(Limit::ShaderTokens, spent_)) return;
  throw limit_error(Limit::ShaderTokens, spent_, location(where),
                    "with its macros expanded, the shader");
}

bool Macros::define(std::span<const Token> tokens) {
  Macro macro{.is_function = tokens.size() > 1 && tokens[1] == "(" && !tokens[1].follows_space};
  auto next = tokens.begin() + 1;
  if (macro.is_function) {
    const auto close = std::ranges::find(tokens, std::string_view(")"), &Token::text);
    bool is_valid = close != tokens.end() && close[-1] != ",";
    for (++next; is_valid && next < close; next += next[1] == "," ? 2 : 1) {
      is_valid = next->is_identifier() && (next + 1 == close || next[1] == ",");
      macro.parameters.try_emplace(next->text, macro.parameter_count++);
    }
    if (!is_valid) {
      throw InputError(location(tokens[1]), "the parameters of the macro '{}' are malformed",
                       tokens[0].text)
          .with_hint("write names between commas, or put a space before the '(' of a value");
    }
    next = close + 1;
  }
  macro.body.assign(next, tokens.end());
  const auto earlier = macros_.find(tokens[0].text);
  const bool differs =
      earlier != macros_.end() &&
      (earlier->second.parameters != macro.parameters ||
       !std::ranges::equal(earlier->second.body, macro.body, {}, &Token::text, &Token::text));
  macros_[tokens[0].text] = std::move(macro);
  return differs;
}

void Macros::define(std::string_view name, int value) {
  macros_[name] = {.body = {number({}, value)}};
}

bool Macros::is_defined(std::string_view name) const {
  return macros_.contains(name) || name == "__LINE__" || name == "__FILE__";
}

Token Macros::number(Token place, int value) {
  place.text = spellings_.emplace_back(std::to_string(value));
  place.kind = TokenKind::Number;
  return place;
}

const Token* Macros::peek(Tokens& pending) {
  for (; !pending.empty() && pending.back().kind == TokenKind::EndOfMacro; pending.pop_back()) {
    macros_.at(pending.back().text).is_expanding = false;
  }
  return pending.empty() ? nullptr : &pending.back();
}

Token Macros::take(Tokens& pending, const Token& user) {
  if (peek(pending) == nullptr) {
    throw InputError(location(user), "this use of '{}' is not complete", user.text)
        .with_hint("look for a missing ')'");
  }
  const Token token = pending.back();
  pending.pop_back();
  return token;
}

Token Macros::read_defined(Tokens& pending, const Token& keyword) {
  Token name = take(pending, keyword);
  const bool is_bracketed = name == "(";
  if (is_bracketed) name = take(pending, keyword);
  if (!name.is_identifier() || (is_bracketed && take(pending, keyword) != ")")) {
    throw InputError(location(keyword), "'defined' takes one name")
        .with_hint("write defined(NAME)");
  }
  return number(keyword, is_defined(name.text) ? 1 : 0);
}

std::vector<Tokens> Macros::read_arguments(Tokens& pending, const Token& name, const Macro& macro) {
  std::vector<Tokens> arguments(1);
  take(pending, name);
  for (int depth = 0;;) {
    const Token token = take(pending, name);
    spend(1, name);
    if (token == "(") ++depth;
    if (token == ")" && --depth < 0) break;
    if (token == "," && depth == 0) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  if (macro.parameter_count == 0 && arguments.size() == 1 && arguments[0].empty())
    arguments.clear();
  if (arguments.size() != macro.parameter_count) {
    throw InputError(location(name), "the macro '{}' takes {} arguments, not {}", name.text,
                     macro.parameter_count, arguments.size())
        .with_hint("compare this use with its #define");
  }
  return arguments;
}

bool Macros::paste(Token& left, const Token& right) {
  spend(left.text.size() + right.text.size(), left);
  std::string joined = fmt::format("{}{}", left.text, right.text);
  // Else glslang would see comments, directives and brackets that no check here has seen.
  Lexer lexer(joined);
  const Token token = lexer.next();
  if (token.text != joined) return false;
  left.text = spellings_.emplace_back(std::move(joined));
  left.kind = token.kind;
  left.is_painted = false;
  return true;
}

Tokens Macros::substitute(const Token& name, const Macro& macro,
                          const std::vector<Tokens>& arguments, bool is_condition) {
  Tokens result;
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  bool has_left_operand = false;
  spend(macro.body.size(), name);
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    if (macro.body[i] == "##") continue;
    const bool joins_left = i > 0 && macro.body[i - 1] == "##";
    const bool joins_right = i + 1 < macro.body.size() && macro.body[i + 1] == "##";
    Token own = macro.body[i];
    own.line = name.line;
    own.column = name.column;
    std::span<const Token> tokens(&own, 1);
    const auto parameter = macro.parameters.find(own.text);
    const std::size_t index =
        parameter == macro.parameters.end() ? arguments.size() : parameter->second;
    if (index < arguments.size() && (joins_left || joins_right)) {
      tokens = arguments[index];
    } else if (index < arguments.size()) {
      std::optional<Tokens>& argument = expanded[index];
      if (!argument) argument = expand(arguments[index], is_condition);
      tokens = *argument;
    }
    spend(weight_of(tokens), name);
    const bool pastes =
        joins_left && has_left_operand && !tokens.empty() && paste(result.back(), tokens.front());
    has_left_operand = !tokens.empty() || (joins_left && has_left_operand);
    result.insert(result.end(), tokens.begin() + (pastes ? 1 : 0), tokens.end());
  }
  return result;
}

Tokens Macros::expand(std::span<const Token> tokens, bool is_condition) {
  if (tokens.empty()) return {};
  if (is_past_limit(Limit::ShaderNesting, ++depth_)) {
    throw limit_error(Limit::ShaderNesting, depth_, location(tokens[0]),
                      "the nesting of macro arguments");
  }
  Tokens pending(tokens.rbegin(), tokens.rend());
  Tokens result;
  while (peek(pending) != nullptr) {
    Token token = take(pending, {});
    const auto found = token.is_identifier() ? macros_.find(token.text) : macros_.end();
    if (is_condition && token == "defined") {
      token = read_defined(pending, token);
    } else if (token == "__LINE__" || token == "__FILE__") {
      token = number(token, token == "__LINE__" ? token.line.line : token.line.file);
    } else if (found != macros_.end()) {
      Macro& macro = found->second;
      token.is_painted |= macro.is_expanding;
      const Token* next = macro.is_function ? peek(pending) : nullptr;
      if (!token.is_painted && (!macro.is_function || (next != nullptr && *next == "("))) {
        std::vector<Tokens> arguments;
        if (macro.is_function) arguments = read_arguments(pending, token, macro);
        const Tokens body = substitute(token, macro, arguments, is_condition);
        macro.is_expanding = true;
        pending.push_back({.text = token.text, .kind = TokenKind::EndOfMacro});
        pending.insert(pending.end(), body.rbegin(), body.rend());
        continue;
      }
    }
    result.push_back(token);
  }
  --depth_;
  return result;
}

}  // namespace ingot::glsl
