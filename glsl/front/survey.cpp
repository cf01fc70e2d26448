#include "glsl/front/survey.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "glsl/front/constant_functions.hpp"
#include "glsl/front/constant_operators.hpp"
#include "glsl/front/outline.hpp"
#include "glsl/front/scopes.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace folding {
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

/// A place among tokens whose brackets are balanced.
class Cursor {
 public:
  Cursor(const Tokens& tokens, std::span<const std::string> files)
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

/// Finds the values of expressions, and notes what glslang must be told of them.
class ExpressionReader {
 public:
  ExpressionReader(Cursor& cursor, Scopes& scopes, Insertions& insertions)
      : cursor_(cursor), scopes_(scopes), insertions_(insertions) {}

  Value expression() {
    Value value = assignment();
    while (cursor_.accept(",")) value = {assignment().shape};
    return value;
  }

  /// An expression, or a list in braces.
  Value initializer(Shape shape) {
    if (cursor_.peek() != "{") return converted(assignment(), shape.kind);
    const Token& brace = cursor_.peek();
    std::vector<Value> parts;
    cursor_.inside("{", [&] {
      parts.push_back(initializer(shape.part(parts.size())));
      cursor_.accept(",");
    });
    return assemble(brace, shape, parts);
  }

  /// An array of `shape`, if lengths in brackets come next.
  Shape with_lengths(Shape shape) {
    std::vector<double> lengths;
    while (cursor_.peek() == "[") {
      const Value length = enclosed("[");
      const bool is_known = length.is_constant() && length.shape.kind < Kind::Float;
      lengths.push_back(is_known ? length.scalars[0] : 0);
    }
    for (const double length : std::views::reverse(lengths))
      shape = scopes_.array_of(shape, length);
    return shape;
  }

  /// Only for what is used: a declaration alone is harmless.
  void check_size(const Token& token, Shape shape, std::string_view subject) const {
    const auto bytes = static_cast<std::uint64_t>(std::min(4 * shape.scalar_count(), 0x1p62));
    if (is_past_limit(Limit::VariableBytes, bytes)) {
      throw limit_error(Limit::VariableBytes, bytes, cursor_.location_of(token), subject);
    }
  }

  /// Older versions of glslang give a bare variable no line, so `if (flag)` would be on that of the
  /// statement before. A constructor has one.
  void locate_bare_condition(std::size_t place) {
    const Symbol* symbol = scopes_.find(cursor_.at(place).text);
    if (symbol == nullptr || !symbol->value.shape.is_numeric()) return;
    insert(place, place, type_name(symbol->value.shape) + "(", ")");
  }

 private:
  Value enclosed(std::string_view bracket) {
    Value value;
    cursor_.inside(bracket, [&] { value = expression(); });
    return value;
  }

  Value assignment() {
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

  Value binary(int weakest) {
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

  Value unary() {
    const Token& op = cursor_.peek();
    if (op == "-" || op == "+" || op == "!" || op == "~" || op == "++" || op == "--") {
      cursor_.take();
      return apply_unary(op.text, unary());
    }
    const Symbol* root = scopes_.find(op.text);
    const Value value = postfix();
    if (root != nullptr && root->role == Symbol::Role::Block) count_spelled_out(op, value.shape);
    return value;
  }

  Value postfix() {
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

  Value selection(const Value& value) {
    cursor_.take();
    const Token& name = cursor_.take();
    if (cursor_.peek() != "(") return member(value, name.text);
    // The only method is `length`.
    enclosed("(");
    return value.shape.length() > 0 ? make_constant({Kind::Int}, {value.shape.length()}) : Value{};
  }

  Value primary() {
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
    const Value value = symbol != nullptr ? symbol->value : Value{};
    if (value.shape.aggregate != nullptr)
      check_size(name, value.shape, fmt::format("'{}'", name.text));
    if (cursor_.peek() != "(") return value;
    // It may be compared, and overloads hide its type.
    count_spelled_out(name, value.shape);
    return call(first);
  }

  struct Arguments {
    std::vector<Value> values;
    /// The place of the first one's last token.
    std::size_t end_of_first = 0;
  };

  Arguments arguments() {
    Arguments list;
    cursor_.inside("(", [&] {
      list.values.push_back(assignment());
      if (list.values.size() == 1) list.end_of_first = cursor_.place() - 1;
      cursor_.accept(",");
    });
    return list;
  }

  /// An array takes its lengths from its elements.
  Value assemble(const Token& start, Shape shape, std::span<const Value> parts) {
    if (shape.is_array() && !parts.empty()) {
      const bool is_nested = shape.part(0).is_array() && parts[0].shape.is_array();
      shape = scopes_.array_of(is_nested ? parts[0].shape : shape.part(0),
                               static_cast<double>(parts.size()));
    }
    check_size(start, shape, "this value");
    return construct(shape, parts);
  }

  Value constructor(std::size_t first, Shape shape) {
    const std::vector<Value> parts = arguments().values;
    const Value value = assemble(cursor_.at(first), shape, parts);
    // Every other conversion is exact, so tables of literals stay as they are.
    const bool truncates =
        shape.kind < Kind::Float &&
        std::ranges::any_of(
            parts, [](const Value& part) { return part.shape.kind == Kind::Float; });
    return truncates ? pinned(first, value) : value;
  }

  Value call(std::size_t first) {
    const std::string_view name = cursor_.at(first).text;
    const auto [values, end_of_first] = arguments();
    if (values.empty() || !std::ranges::all_of(values, &Value::is_constant) ||
        scopes_.has_overload(name, values)) {
      return {};
    }
    const Value value = pinned(first, call_built_in(name, values));
    // Later versions of glslang fold more functions, but nothing that has a comma operator.
    if (!value.is_constant()) insert(first + 2, end_of_first, "(0,", ")");
    return value;
  }

  /// Hands glslang the value of the expression that has just ended, if it is constant.
  Value pinned(std::size_t first, Value value) {
    if (!value.is_constant()) return value;
    insertions_.erase(insertions_.lower_bound(first), insertions_.end());
    insert(first, cursor_.place() - 1, "(false?", fmt::format(":{})", spell(value)));
    return value;
  }

  void insert(std::size_t first, std::size_t last, std::string_view before,
              std::string_view after) {
    insertions_[first].before.insert(0, before);
    insertions_[last].after += after;
  }

  /// glslang spends instructions on each element of an array or struct that it compares, or copies
  /// out of a block.
  void count_spelled_out(const Token& token, Shape shape) {
    if (shape.aggregate == nullptr) return;
    spelled_out_scalars_ += static_cast<std::uint64_t>(shape.scalar_count());
    if (is_past_limit(Limit::InlinedInstructions, spelled_out_scalars_)) {
      throw limit_error(Limit::InlinedInstructions, spelled_out_scalars_,
                        cursor_.location_of(token), "comparing and copying arrays");
    }
  }

  Cursor& cursor_;
  Scopes& scopes_;
  Insertions& insertions_;
  std::uint64_t spelled_out_scalars_ = 0;
};

/// Follows declarations and statements, for their scopes.
class StatementReader {
 public:
  StatementReader(const Tokens& tokens, std::span<const std::string> files)
      : cursor_(tokens, files) {
    scopes_.declare("gl_FrontFacing", {.value = {{Kind::Bool}}});
  }

  Survey run() && {
    cursor_.repeat([&] {
      if (starts_declaration()) declaration(Level::Global);
    });
    return std::move(survey_);
  }

 private:
  enum class Level : std::uint8_t { Global, Local };

  struct Specifiers {
    Shape shape;
    bool is_const = false;
    Symbol::Role role = Symbol::Role::Variable;
  };

  /// Only in a declaration does a word follow another, but for `return x` and its like.
  [[nodiscard]] bool starts_declaration() const {
    const Token& word = cursor_.peek();
    if (!word.is_identifier()) return false;
    if (word == "struct" || (word == "layout" && cursor_.peek(1) == "(")) return true;
    std::size_t next = cursor_.place() + 1;
    while (cursor_.at(next) == "[") next = cursor_.past(next);
    return cursor_.at(next).is_identifier();
  }

  /// The qualifiers and the type: every word before the first name.
  Specifiers specifiers() {
    Specifiers found;
    while (starts_declaration()) {
      const Token& word = cursor_.take();
      found.is_const = found.is_const || word == "const";
      cursor_.inside("(", [] {});
      const Shape shape =
          word == "struct" ? structure() : scopes_.type_named(word.text).value_or(Shape{});
      found.shape = expressions_.with_lengths(shape);
    }
    return found;
  }

  Shape structure() {
    const Token name = cursor_.peek().is_identifier() ? cursor_.take() : Token{};
    const Shape shape = members();
    scopes_.declare(name.text, {.role = Symbol::Role::Struct, .value = {shape}});
    return shape;
  }

  Shape members() {
    std::vector<Field> fields;
    cursor_.inside("{", [&] {
      const Shape shape = specifiers().shape;
      while (cursor_.peek().is_identifier()) {
        const Token& name = cursor_.take();
        fields.push_back({name.text, expressions_.with_lengths(shape)});
        cursor_.accept(",");
      }
    });
    return scopes_.struct_of(std::move(fields));
  }

  void declaration(Level level) {
    Specifiers specified = specifiers();
    if (level == Level::Global && cursor_.peek().is_identifier() && cursor_.peek(1) == "{") {
      specified = {.shape = block(), .role = Symbol::Role::Block};
    }
    while (cursor_.peek().is_identifier()) {
      const Token& name = cursor_.take();
      if (cursor_.peek() == "(") {
        function(name, specified.shape, level);
        return;
      }
      variable(name, specified);
      if (level == Level::Global) survey_.globals.push_back(name.text);
      if (!cursor_.accept(",")) return;
    }
  }

  Shape block() {
    const Token& name = cursor_.take();
    const Shape shape = members();
    if (cursor_.peek().is_identifier() || shape.aggregate == nullptr) return shape;
    survey_.globals.push_back(name.text);
    for (const Field& field : shape.aggregate->fields) {
      scopes_.declare(field.name, {.role = Symbol::Role::Block, .value = {field.shape}});
    }
    return shape;
  }

  void variable(const Token& name, const Specifiers& specified) {
    Value value{expressions_.with_lengths(specified.shape)};
    if (cursor_.accept("=")) {
      const Value initial = expressions_.initializer(value.shape);
      if (value.shape.is_array() && initial.shape.is_array()) value.shape = initial.shape;
      if (specified.is_const && initial.shape == value.shape) value = initial;
    }
    scopes_.declare(name.text, {.role = specified.role, .value = std::move(value)});
  }

  void function(const Token& name, Shape result, Level level) {
    expressions_.check_size(name, result, "this function's result");
    Symbol symbol{.role = Symbol::Role::Function, .value = {result}};
    scopes_.within_scope([&] {
      cursor_.inside("(", [&] {
        symbol.parameters.push_back(parameter());
        cursor_.accept(",");
      });
      if (level == Level::Global) cursor_.inside("{", [&] { statement(); });
    });
    scopes_.declare(name.text, std::move(symbol));
  }

  Shape parameter() {
    const Shape shape = specifiers().shape;
    if (!cursor_.peek().is_identifier()) return shape;
    // It need have no name, and then this is its type.
    const Token& name = cursor_.take();
    const std::optional<Shape> type =
        shape == Shape{} ? scopes_.type_named(name.text) : std::nullopt;
    const Shape whole = expressions_.with_lengths(type.value_or(shape));
    if (!type) scopes_.declare(name.text, {.value = {whole}});
    return whole;
  }

  void statement() {
    if (cursor_.peek() == "{") {
      scopes_.within_scope([&] { cursor_.inside("{", [&] { statement(); }); });
    } else if (cursor_.peek() == "if" || cursor_.peek() == "switch") {
      selection();
    } else if (cursor_.accept("for") || cursor_.accept("while")) {
      controlled_statement();
    } else if (cursor_.accept("do")) {
      scopes_.within_scope([&] { statement(); });
      if (cursor_.accept("while")) controlled_statement();
    } else {
      simple_statement();
    }
  }

  /// A chain of `else if` may be too long for recursion.
  void selection() {
    while (cursor_.accept("if") || cursor_.accept("switch")) {
      if (cursor_.peek(2) == ")") expressions_.locate_bare_condition(cursor_.place() + 1);
      controlled_statement();
      if (!cursor_.accept("else")) return;
    }
    scopes_.within_scope([&] { statement(); });
  }

  void controlled_statement() {
    scopes_.within_scope([&] {
      cursor_.inside("(", [&] { simple_statement(); });
      statement();
    });
  }

  void simple_statement() {
    if (!cursor_.accept("return") && !cursor_.accept("case") && starts_declaration()) {
      declaration(Level::Local);
    } else {
      expressions_.expression();
    }
    cursor_.accept(";");
  }

  Cursor cursor_;
  Scopes scopes_;
  Survey survey_;
  ExpressionReader expressions_{cursor_, scopes_, survey_.insertions};
};

}  // namespace
}  // namespace folding

Survey survey_code(const Tokens& tokens, std::span<const std::string> files) {
  const FloatEnvironment environment;
  return folding::StatementReader(tokens, files).run();
}

}  // namespace ingot::glsl
