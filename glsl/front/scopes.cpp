#include "glsl/front/scopes.hpp"

#include <algorithm>

namespace ingot::glsl::folding {
namespace {

bool accepts(Shape parameter, const Value& argument) {
  const Kind kind = argument.shape.kind;
  const bool is_promoted = kind != Kind::Bool && kind < parameter.kind && parameter.is_numeric();
  return (kind == parameter.kind || is_promoted) && argument.shape.rows == parameter.rows &&
         argument.shape.columns == parameter.columns;
}

}  // namespace

void Scopes::declare(std::string_view name, Symbol symbol) {
  symbols_[name].push_back(std::move(symbol));
  declared_.push_back(name);
}

const Symbol* Scopes::find(std::string_view name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.back();
}

std::optional<Shape> Scopes::type_named(std::string_view name) const {
  const Symbol* symbol = find(name);
  if (symbol != nullptr && symbol->role == Symbol::Role::Struct) return symbol->value.shape;
  return built_in_shape(name);
}

bool Scopes::has_overload(std::string_view name, std::span<const Value> arguments) const {
  const auto found = symbols_.find(name);
  return found != symbols_.end() && std::ranges::any_of(found->second, [&](const Symbol& symbol) {
           return std::ranges::equal(symbol.parameters, arguments, accepts);
         });
}

Shape Scopes::array_of(Shape element_shape, double length) {
  aggregates_.push_back({.element = element_shape,
                         .length = length,
                         .scalar_count = std::max(length, 1.0) * element_shape.scalar_count()});
  return {.aggregate = &aggregates_.back()};
}

Shape Scopes::struct_of(std::vector<Field> fields) {
  if (fields.empty()) return {};
  double scalar_count = 0;
  for (const Field& field : fields) scalar_count += field.shape.scalar_count();
  aggregates_.push_back({.fields = std::move(fields), .scalar_count = scalar_count});
  return {.aggregate = &aggregates_.back()};
}

}  // namespace ingot::glsl::folding
