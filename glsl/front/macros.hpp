// The macros of one stage, and their expansion, within a bound on its work.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

class Macros {
 public:
  /// Errors name `files`, which must outlive this.
  explicit Macros(std::span<const std::string> files) : files_(files) {}

  /// From the tokens after `#define`, the first of which is a name. A later definition wins.
  /// Returns whether it replaced a different one.
  bool define(std::span<const Token> tokens);
  void define(std::string_view name, int value);
  void undefine(std::string_view name) { macros_.erase(name); }
  [[nodiscard]] bool is_defined(std::string_view name) const;

  /// In a condition, `defined X` becomes 0 or 1. Tokens from a macro's body take the place of its
  /// use. Their text lives as long as this object.
  Tokens expand(std::span<const Token> tokens, bool is_condition = false);

  /// Counts tokens toward the limit `shader-tokens`, and throws InputError past it.
  void spend(std::size_t tokens, const Token& where);

 private:
  struct Macro {
    bool is_function = false;
    /// Each one's place in the list.
    std::map<std::string_view, std::size_t> parameters;
    std::size_t parameter_count = 0;
    Tokens body;
    bool is_expanding = false;
  };

  // `pending` holds the tokens still to read, the next one last.
  const Token* peek(Tokens& pending);
  Token take(Tokens& pending, const Token& user);
  Token read_defined(Tokens& pending, const Token& keyword);
  std::vector<Tokens> read_arguments(Tokens& pending, const Token& name, const Macro& macro);
  Tokens substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments,
                    bool is_condition);
  /// False, and nothing changes, if the two do not make one token.
  bool paste(Token& left, const Token& right);
  Token number(Token place, int value);
  [[nodiscard]] SourceLocation location(const Token& token) const;

  std::span<const std::string> files_;
  std::unordered_map<std::string_view, Macro> macros_;
  std::deque<std::string> spellings_;
  std::size_t spent_ = 0;
  int depth_ = 0;
};

}  // namespace ingot::glsl
