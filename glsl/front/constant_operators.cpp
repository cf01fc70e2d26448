#include "glsl/front/constant_operators.hpp"

#include <algorithm>

namespace ingot::glsl::folding {
namespace {

Value truth(bool holds) { return make_constant({Kind::Bool}, {holds ? 1.0 : 0.0}); }

/// Nothing if `op` gives no bool.
std::optional<bool> compare(std::string_view op, std::span<const double> a,
                            std::span<const double> b) {
  if (op == "==") return std::ranges::equal(a, b);
  if (op == "!=" || op == "^^") return !std::ranges::equal(a, b);
  if (op == "<") return a[0] < b[0];
  if (op == ">") return a[0] > b[0];
  if (op == "<=") return a[0] <= b[0];
  if (op == ">=") return a[0] >= b[0];
  if (op == "&&") return a[0] != 0 && b[0] != 0;
  if (op == "||") return a[0] != 0 || b[0] != 0;
  return std::nullopt;
}

/// The operators are known by their first character. Only the result's low 32 bits count.
std::int64_t integer_result(char op, std::int64_t a, std::int64_t b, Kind kind) {
  const std::int64_t over_zero = kind == Kind::Int ? 0 : -1;
  // clang-format off
  switch (op) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * static_cast<std::int32_t>(b);
    case '/': return b == 0 ? over_zero : a / b;
    case '%': return b == 0 ? -1 : a % b;
    case '<': return a << (b & 31);
    case '>': return a >> (b & 31);
    case '&': return a & b;
    case '|': return a | b;
    default: return a ^ b;
  }
  // clang-format on
}

double scalar_result(char op, double a, double b, Kind kind) {
  if (kind != Kind::Float) {
    return wrapped(
        integer_result(op, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b), kind), kind);
  }
  if (op == '+') return a + b;
  if (op == '-') return a - b;
  return op == '*' ? a * b : a / b;
}

/// A scalar goes with every component of the other operand.
Value each_component(char op, const Value& a, const Value& b) {
  const Shape shape = a.scalars.size() == 1 ? b.shape : a.shape;
  if (b.scalars.size() != 1 && b.shape != shape) return {};
  std::vector<double> scalars(std::max(a.scalars.size(), b.scalars.size()));
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    scalars[i] = scalar_result(op, a.scalars[i % a.scalars.size()], b.scalars[i % b.scalars.size()],
                               shape.kind);
  }
  return make_constant(shape, std::move(scalars));
}

Value matrix_product(const Value& a, const Value& b) {
  // A vector on the left is a row.
  const bool is_row = a.shape.columns == 1;
  const int rows = is_row ? 1 : a.shape.rows;
  const int terms = is_row ? a.shape.rows : a.shape.columns;
  if (terms != b.shape.rows) return {};
  std::vector<double> scalars;
  for (int column = 0; column < b.shape.columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      double sum = 0;
      for (int i = 0; i < terms; ++i) {
        sum += a.scalars[i * rows + row] * b.scalars[column * terms + i];
      }
      scalars.push_back(sum);
    }
  }
  const Shape shape =
      is_row ? Shape{Kind::Float, b.shape.columns} : Shape{Kind::Float, rows, b.shape.columns};
  return make_constant(shape, std::move(scalars));
}

}  // namespace

Value apply_unary(std::string_view op, const Value& operand) {
  const Kind kind = operand.shape.kind;
  if (!operand.is_constant() || op == "++" || op == "--") return {operand.shape};
  if (op == "+") return operand;
  if (op == "!") return truth(operand.scalars[0] == 0);
  return apply_binary(op == "-" ? "*" : "^", operand,
                      converted(make_constant({Kind::Int}, {-1}), kind));
}

Value apply_binary(std::string_view op, const Value& left, const Value& right) {
  if (!left.is_constant() || !right.is_constant()) return {};
  const bool is_shift = op == "<<" || op == ">>";
  const Kind kind = is_shift ? left.shape.kind : std::max(left.shape.kind, right.shape.kind);
  const Value a = converted(left, kind);
  const Value b = converted(right, kind);
  if (const std::optional<bool> holds = compare(op, a.scalars, b.scalars)) return truth(*holds);
  if (kind == Kind::Bool || !a.shape.is_numeric() || !b.shape.is_numeric()) return {};
  const bool has_matrix = a.shape.columns > 1 || b.shape.columns > 1;
  if (op == "*" && has_matrix && a.shape.rows > 1 && b.shape.rows > 1) return matrix_product(a, b);
  return each_component(op[0], a, b);
}

Value choose(const Value& condition, const Value& yes, const Value& no) {
  if (!condition.is_constant() || !yes.is_constant() || !no.is_constant()) return {yes.shape};
  return converted(condition.scalars[0] != 0 ? yes : no, std::max(yes.shape.kind, no.shape.kind));
}

}  // namespace ingot::glsl::folding
