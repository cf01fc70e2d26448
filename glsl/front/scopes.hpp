// What each name means at one place in a stage's code.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "glsl/front/constant_value.hpp"

namespace ingot::glsl::folding {

struct Symbol {
  /// `Block` is for a block's instance, or else its members.
  enum class Role : std::uint8_t { Variable, Block, Struct, Function };

  Role role = Role::Variable;
  /// For a struct or a function, only the type that it gives.
  Value value;
  std::vector<Shape> parameters;
};

class Scopes {
 public:
  /// What `read` declares is forgotten afterwards.
  void within_scope(const auto& read) {
    const std::size_t outer = declared_.size();
    read();
    for (; declared_.size() > outer; declared_.pop_back()) symbols_[declared_.back()].pop_back();
  }

  void declare(std::string_view name, Symbol symbol);

  /// The innermost declaration, or null.
  [[nodiscard]] const Symbol* find(std::string_view name) const;
  [[nodiscard]] std::optional<Shape> type_named(std::string_view name) const;
  /// Whether a call goes to the author's code, rather than to a built-in function of that name.
  [[nodiscard]] bool has_overload(std::string_view name, std::span<const Value> arguments) const;

  /// These types last as long as the scopes. A length of 0 is not known.
  Shape array_of(Shape element_shape, double length);
  Shape struct_of(std::vector<Field> fields);

 private:
  std::unordered_map<std::string_view, std::vector<Symbol>> symbols_;
  std::vector<std::string_view> declared_;
  std::deque<Aggregate> aggregates_;
};

}  // namespace ingot::glsl::folding
