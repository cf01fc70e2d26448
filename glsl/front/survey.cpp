#include "glsl/front/survey.hpp"

#include "glsl/front/expression_reader.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot::glsl {
namespace folding {
namespace {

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

  TokenCursor cursor_;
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
