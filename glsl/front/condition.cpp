#include "glsl/front/condition.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

using Value = std::int64_t;

struct BinaryOperator {
  std::string_view spelling;
  int precedence;
  Value (*apply)(Value, Value);
};

// Operands are cut to 32 bits and a sign, so nothing here overflows.
// clang-format off
constexpr auto binary_operators = std::to_array<BinaryOperator>({
    {"||", 1, [](Value a, Value b) -> Value { return a != 0 || b != 0 ? 1 : 0; }},
    {"&&", 2, [](Value a, Value b) -> Value { return a != 0 && b != 0 ? 1 : 0; }},
    {"|", 3, [](Value a, Value b) { return a | b; }},
    {"^", 4, [](Value a, Value b) { return a ^ b; }},
    {"&", 5, [](Value a, Value b) { return a & b; }},
    {"==", 6, [](Value a, Value b) -> Value { return a == b ? 1 : 0; }},
    {"!=", 6, [](Value a, Value b) -> Value { return a != b ? 1 : 0; }},
    {"<", 7, [](Value a, Value b) -> Value { return a < b ? 1 : 0; }},
    {">", 7, [](Value a, Value b) -> Value { return a > b ? 1 : 0; }},
    {"<=", 7, [](Value a, Value b) -> Value { return a <= b ? 1 : 0; }},
    {">=", 7, [](Value a, Value b) -> Value { return a >= b ? 1 : 0; }},
    {"<<", 8, [](Value a, Value b) { return a << (b & 31); }},
    {">>", 8, [](Value a, Value b) { return a >> (b & 31); }},
    {"+", 9, [](Value a, Value b) { return a + b; }},
    {"-", 9, [](Value a, Value b) { return a - b; }},
    {"*", 10, [](Value a, Value b) { return static_cast<Value>(static_cast<std::uint64_t>(a) * b); }},
    {"/", 10, [](Value a, Value b) { return b == 0 ? 0 : a / b; }},
    {"%", 10, [](Value a, Value b) { return b == 0 ? 0 : a % b; }}});
// clang-format on

constexpr Value modulus = Value{1} << 32;

class Condition {
 public:
  Condition(std::span<const Token> tokens, const SourceLocation& directive)
      : tokens_(tokens), directive_(directive) {}

  Value evaluate() {
    const Value value = binary(1, 0);
    if (!tokens_.empty()) refuse(take());
    return value;
  }

 private:
  [[noreturn]] void refuse(const Token& token) const {
    const bool is_shown = token.kind != TokenKind::Stray && token.kind != TokenKind::OpenComment;
    throw InputError(directive_, "this directive cannot take {}",
                     is_shown ? fmt::format("'{}'", token.text) : "a stray character")
        .with_hint("it takes integers, macros, defined(NAME) and operators, but no floats");
  }

  const Token& take() {
    if (tokens_.empty()) {
      throw InputError(directive_, "this directive's expression is not complete")
          .with_hint("look for a missing ')', or a macro that is defined with no value");
    }
    return std::exchange(tokens_, tokens_.subspan(1)).front();
  }

  [[nodiscard]] Value integer(const Token& token) const {
    std::string_view digits = token.text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
      base = 16;
      digits.remove_prefix(2);
    }
    std::uint32_t value = 0;
    const char* end = std::to_address(digits.end());
    const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, value, base);
    if (error != std::errc{} || stop != end) refuse(token);
    return value;
  }

  Value unary(int depth) {
    check_limit(Limit::ShaderNesting, depth, directive_, "the nesting of this expression");
    const Token& token = take();
    if (token.is_identifier()) return 0;
    if (token == "+") return unary(depth + 1);
    if (token == "-") return -unary(depth + 1);
    if (token == "~") return ~unary(depth + 1);
    if (token == "!") return unary(depth + 1) == 0 ? 1 : 0;
    if (token != "(") return integer(token);
    const Value value = binary(1, depth + 1);
    if (const Token& close = take(); close != ")") refuse(close);
    return value;
  }

  Value binary(int least_precedence, int depth) {
    Value value = unary(depth);
    while (!tokens_.empty()) {
      const auto* found =
          std::ranges::find(binary_operators, tokens_.front().text, &BinaryOperator::spelling);
      if (found == binary_operators.end() || found->precedence < least_precedence) break;
      take();
      value = found->apply(value, binary(found->precedence + 1, depth)) % modulus;
    }
    return value;
  }

  std::span<const Token> tokens_;
  const SourceLocation& directive_;
};

}  // namespace

std::int64_t evaluate_condition(std::span<const Token> tokens, const SourceLocation& directive) {
  return Condition(tokens, directive).evaluate();
}

}  // namespace ingot::glsl
