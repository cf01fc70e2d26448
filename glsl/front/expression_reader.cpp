#include "glsl/front/expression_reader.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "glsl/front/constant_functions.hpp"
#include "glsl/front/constant_operators.hpp"
#include "raster/support/limits.hpp"

namespace ingot::glsl::folding {
namespace {

/// Higher binds tighter. 0 for a token that is no binary operator.
int binding_of(const Token& token) {
  // clang-format off
  static constexpr auto operators = std::to_array<std::pair<std::string_view, int>>({
      {"||", 1}, {"^^", 2}, {"&&", 3}, {"|", 4}, {"^", 5}, {"&", 6}, {"==", 7}, {"!=", 7},
      {"<", 8}, {">", 8}, {"<=", 8}, {">=", 8}, {"<<", 9}, {">>", 9}, {"+", 10}, {"-", 10},
      {"*", 11}, {"/", 11}, {"%", 11}});
  // clang-format on
  const auto* found =
      std::ranges::find(operators, token.text, &std::pair<std::string_view, int>::first);
  return found == operators.end() ? 0 : found->second;
}

}  // namespace

Value ExpressionReader::expression() {
  Value value = assignment();
  while (cursor_.accept(",")) value = {assignment().shape};
  return value;
}

Value ExpressionReader::initializer(Shape shape) {
  if (cursor_.peek() != "{") return converted(assignment(), shape.kind);
  const Token& brace = cursor_.peek();
  std::vector<Value> parts;
  cursor_.inside("{", [&] {
    parts.push_back(initializer(shape.part(parts.size())));
    cursor_.accept(",");
  });
  return assemble(brace, shape, parts);
}

Shape ExpressionReader::with_lengths(Shape shape) {
  std::vector<double> lengths;
  while (cursor_.peek() == "[") {
    const Value length = enclosed("[");
    const bool is_known = length.is_constant() && length.shape.kind < Kind::Float;
    lengths.push_back(is_known ? length.scalars[0] : 0);
  }
  for (const double length : std::views::reverse(lengths)) shape = scopes_.array_of(shape, length);
  return shape;
}

void ExpressionReader::check_size(const Token& token, Shape shape, std::string_view subject) const {
  const auto bytes = static_cast<std::uint64_t>(std::min(4 * shape.scalar_count(), 0x1p62));
  if (is_past_limit(Limit::VariableBytes, bytes)) {
    throw limit_error(Limit::VariableBytes, bytes, cursor_.location_of(token), subject);
  }
}

void ExpressionReader::locate_bare_condition(std::size_t place) {
  const Symbol* symbol = scopes_.find(cursor_.at(place).text);
  if (symbol == nullptr || !symbol->value.shape.is_numeric()) return;
  insert(place, place, type_name(symbol->value.shape) + "(", ")");
}

Value ExpressionReader::enclosed(std::string_view bracket) {
  Value value;
  cursor_.inside(bracket, [&] { value = expression(); });
  return value;
}

Value ExpressionReader::assignment() {
  if (cursor_.peek(1) == "?") locate_bare_condition(cursor_.place());
  Value value = binary(1);
  if (cursor_.accept("?")) {
    const Value yes = expression();
    cursor_.accept(":");
    return choose(value, yes, assignment());
  }
  if (!cursor_.peek().text.ends_with('=')) return value;
  cursor_.take();
  assignment();
  return {value.shape};
}

Value ExpressionReader::binary(int weakest) {
  const std::size_t first = cursor_.place();
  Value left = unary();
  while (binding_of(cursor_.peek()) >= weakest) {
    const Token& op = cursor_.take();
    const Value right = binary(binding_of(op) + 1);
    if (op == "==" || op == "!=") count_spelled_out(op, left.shape);
    left = pinned(first, apply_binary(op.text, left, right));
  }
  return left;
}

Value ExpressionReader::unary() {
  const Token& op = cursor_.peek();
  if (op == "-" || op == "+" || op == "!" || op == "~" || op == "++" || op == "--") {
    cursor_.take();
    return apply_unary(op.text, unary());
  }
  const Symbol* root = scopes_.find(op.text);
  Value value = postfix();
  if (root != nullptr && root->role == Symbol::Role::Block) count_spelled_out(op, value.shape);
  return value;
}

Value ExpressionReader::postfix() {
  Value value = primary();
  while (true) {
    if (cursor_.peek() == "[") {
      value = element(value, enclosed("["));
    } else if (cursor_.peek() == "." && cursor_.peek(1).is_identifier()) {
      value = selection(value);
    } else if (!cursor_.accept("++") && !cursor_.accept("--")) {
      return value;
    }
  }
}

Value ExpressionReader::selection(const Value& value) {
  cursor_.take();
  const Token& name = cursor_.take();
  if (cursor_.peek() != "(") return member(value, name.text);
  // The only method is `length`.
  enclosed("(");
  return value.shape.length() > 0 ? make_constant({Kind::Int}, {value.shape.length()}) : Value{};
}

Value ExpressionReader::primary() {
  const std::size_t first = cursor_.place();
  if (cursor_.peek().kind == TokenKind::Number) return read_number(cursor_.take().text);
  if (!cursor_.peek().is_identifier()) return enclosed("(");
  const Token& name = cursor_.take();
  if (name == "true" || name == "false") {
    return make_constant({Kind::Bool}, {name == "true" ? 1.0 : 0.0});
  }
  if (const std::optional<Shape> type = scopes_.type_named(name.text)) {
    return constructor(first, with_lengths(*type));
  }
  const Symbol* symbol = scopes_.find(name.text);
  Value value = symbol != nullptr ? symbol->value : Value{};
  if (value.shape.aggregate != nullptr) {
    check_size(name, value.shape, fmt::format("'{}'", name.text));
  }
  if (cursor_.peek() != "(") return value;
  // It may be compared, and overloads hide its type.
  count_spelled_out(name, value.shape);
  return call(first);
}

ExpressionReader::Arguments ExpressionReader::arguments() {
  Arguments list;
  cursor_.inside("(", [&] {
    list.values.push_back(assignment());
    if (list.values.size() == 1) list.end_of_first = cursor_.place() - 1;
    cursor_.accept(",");
  });
  return list;
}

Value ExpressionReader::assemble(const Token& start, Shape shape, std::span<const Value> parts) {
  if (shape.is_array() && !parts.empty()) {
    const bool is_nested = shape.part(0).is_array() && parts[0].shape.is_array();
    shape = scopes_.array_of(is_nested ? parts[0].shape : shape.part(0),
                             static_cast<double>(parts.size()));
  }
  check_size(start, shape, "this value");
  for (const Value& part : parts) count_spelled_out(start, part.shape);
  return construct(shape, parts);
}

Value ExpressionReader::constructor(std::size_t first, Shape shape) {
  const std::vector<Value> parts = arguments().values;
  Value value = assemble(cursor_.at(first), shape, parts);
  // Every other conversion is exact, so tables of literals stay as they are.
  const bool truncates =
      shape.kind < Kind::Float &&
      std::ranges::any_of(parts, [](const Value& part) { return part.shape.kind == Kind::Float; });
  return truncates ? pinned(first, value) : value;
}

Value ExpressionReader::call(std::size_t first) {
  const std::string_view name = cursor_.at(first).text;
  const auto [values, end_of_first] = arguments();
  if (values.empty() || !std::ranges::all_of(values, &Value::is_constant) ||
      scopes_.has_overload(name, values)) {
    return {};
  }
  Value value = pinned(first, call_built_in(name, values));
  // Later versions of glslang fold more functions, but nothing that has a comma operator.
  if (!value.is_constant()) insert(first + 2, end_of_first, "(0,", ")");
  return value;
}

Value ExpressionReader::pinned(std::size_t first, Value value) {
  if (!value.is_constant()) return value;
  insertions_.erase(insertions_.lower_bound(first), insertions_.end());
  insert(first, cursor_.place() - 1, "(false?", fmt::format(":{})", spell(value)));
  return value;
}

void ExpressionReader::insert(std::size_t first, std::size_t last, std::string_view before,
                              std::string_view after) {
  insertions_[first].before.insert(0, before);
  insertions_[last].after += after;
}

void ExpressionReader::count_spelled_out(const Token& token, Shape shape) {
  if (shape.aggregate == nullptr) return;
  spelled_out_scalars_ += static_cast<std::uint64_t>(shape.scalar_count());
  if (is_past_limit(Limit::InlinedInstructions, spelled_out_scalars_)) {
    throw limit_error(Limit::InlinedInstructions, spelled_out_scalars_, cursor_.location_of(token),
                      "comparing and copying arrays");
  }
}

}  // namespace ingot::glsl::folding
