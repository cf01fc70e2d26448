// A place among tokens whose brackets are balanced, for a reader that passes over what it cannot
// read.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "glsl/front/outline.hpp"

namespace ingot::glsl {

class TokenCursor {
 public:
  TokenCursor(const Tokens& tokens, std::span<const std::string> files)
      : tokens_(tokens), files_(files) {}

  [[nodiscard]] std::size_t place() const { return place_; }
  /// Past the end it is a closing bracket, which ends every rule.
  [[nodiscard]] const Token& at(std::size_t index) const {
    static constexpr Token end{.text = "}"};
    return index < tokens_.size() ? tokens_[index] : end;
  }
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const { return at(place_ + ahead); }
  [[nodiscard]] SourceLocation location_of(const Token& token) const {
    return locate(files_, token.line, token.column);
  }

  const Token& take() { return at(place_++); }
  bool accept(std::string_view text) {
    if (peek() != text) return false;
    ++place_;
    return true;
  }

  /// The place after a token, or after all that it brackets.
  [[nodiscard]] std::size_t past(std::size_t index) const {
    int depth = depth_change(at(index++));
    while (depth > 0) depth += depth_change(at(index++));
    return index;
  }

  /// Calls `read` until a bracket closes. What it does not take, such as a separator, is skipped.
  void repeat(const auto& read) {
    while (depth_change(peek()) >= 0) {
      const std::size_t start = place_;
      read();
      if (place_ == start) place_ = past(place_);
    }
  }

  /// If the bracket comes next, repeats `read` inside it.
  void inside(std::string_view bracket, const auto& read) {
    if (!accept(bracket)) return;
    repeat(read);
    ++place_;
  }

 private:
  const Tokens& tokens_;
  std::span<const std::string> files_;
  std::size_t place_ = 0;
};

}  // namespace ingot::glsl
