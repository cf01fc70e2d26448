// Splits GLSL, saved in any way that editors save it, into preprocessing tokens.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/front/stage.hpp"

namespace ingot::glsl {

enum class TokenKind : std::uint8_t {
  Identifier,
  Number,
  Character,  ///< Such as 'a', which only NVIDIA's compiler takes.
  Punctuator,
  Stray,        ///< A character that GLSL has no use for.
  OpenComment,  ///< A block comment that never ends.
  EndOfLine,
  EndOfMacro,  ///< Made by macro expansion alone.
};

struct Token {
  std::string_view text;
  Line line;
  /// In characters, from 1.
  int column = 0;
  TokenKind kind = TokenKind::Punctuator;
  bool follows_space = false;
  /// A macro's name inside its own expansion, which is never expanded.
  bool is_painted = false;

  [[nodiscard]] bool is_identifier() const { return kind == TokenKind::Identifier; }
  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;

class Lexer {
 public:
  explicit Lexer(std::string_view source);

  [[nodiscard]] bool at_end() const { return position_ == text_.size(); }
  /// The token's text lives as long as the lexer.
  Token next();
  /// Of the line that comes next.
  void set_line(Line line) { line_ = line; }
  /// The first one so far that a backslash joins to the next.
  [[nodiscard]] std::optional<Line> continued_line() const { return continued_line_; }

 private:
  void add_comment(std::string_view comment);

  /// Without comments, continuations, byte order marks and carriage returns.
  std::string text_;
  /// Where the lines start that follow a backslash or lie in a comment, and so end no directive.
  std::deque<std::size_t> joined_lines_;
  std::optional<std::size_t> first_continuation_;
  std::optional<Line> continued_line_;
  std::size_t position_ = 0;
  std::size_t line_start_ = 0;
  Line line_{.line = 1};
};

/// Throws an InputError that names a `Stray` or `OpenComment` token, and what to write instead.
[[noreturn]] void refuse_stray(const Token& token, std::span<const std::string> files);

}  // namespace ingot::glsl
