// Finds the types and constant values of expressions, and notes what glslang must be told of them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "glsl/front/scopes.hpp"
#include "glsl/front/survey.hpp"
#include "glsl/front/token_cursor.hpp"

namespace ingot::glsl::folding {

class ExpressionReader {
 public:
  ExpressionReader(TokenCursor& cursor, Scopes& scopes, Insertions& insertions)
      : cursor_(cursor), scopes_(scopes), insertions_(insertions) {}

  Value expression();

  /// An expression, or a list in braces.
  Value initializer(Shape shape);

  /// An array of `shape`, if lengths in brackets come next.
  Shape with_lengths(Shape shape);

  /// Only for what is used: a declaration alone is harmless.
  void check_size(const Token& token, Shape shape, std::string_view subject) const;

  /// Older versions of glslang give a bare variable no line, so `if (flag)` would be on that of the
  /// statement before. A constructor has one.
  void locate_bare_condition(std::size_t place);

 private:
  Value enclosed(std::string_view bracket);
  Value assignment();
  Value binary(int weakest);
  Value unary();
  Value postfix();
  Value selection(const Value& value);
  Value primary();

  struct Arguments {
    std::vector<Value> values;
    /// The place of the first one's last token.
    std::size_t end_of_first = 0;
  };

  Arguments arguments();

  /// An array takes its lengths from its elements.
  Value assemble(const Token& start, Shape shape, std::span<const Value> parts);
  Value constructor(std::size_t first, Shape shape);
  Value call(std::size_t first);

  /// Hands glslang the value of the expression that has just ended, if it is constant.
  Value pinned(std::size_t first, Value value);
  void insert(std::size_t first, std::size_t last, std::string_view before, std::string_view after);

  /// glslang works on each element of an array or struct that it compares, nests in another, or
  /// copies out of a block.
  void count_spelled_out(const Token& token, Shape shape);

  TokenCursor& cursor_;
  Scopes& scopes_;
  Insertions& insertions_;
  std::uint64_t spelled_out_scalars_ = 0;
};

}  // namespace ingot::glsl::folding
