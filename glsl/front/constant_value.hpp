// The values of GLSL's constant expressions. Every scalar is held in a double, so a float is
// rounded only when the shader uses it. Nothing here checks types, which is left to glslang: what
// makes no sense only gives a value that is not constant.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::glsl::folding {

/// Of two operands, the one of the earlier kind is converted.
enum class Kind : std::uint8_t { Bool, Int, UInt, Float, Other };

struct Aggregate;

/// A type. The default stands for any that is not known, or that has no constants.
struct Shape {
  Kind kind = Kind::Other;
  int rows = 1;
  int columns = 1;
  /// Set for an array, struct or block, whose kind is `Other`.
  const Aggregate* aggregate = nullptr;

  [[nodiscard]] bool is_numeric() const { return kind != Kind::Other; }
  [[nodiscard]] bool is_array() const;
  /// In floating point, since the product of array lengths can pass any integer.
  [[nodiscard]] double scalar_count() const;
  /// Of an array, matrix or vector. 0 if it is not known.
  [[nodiscard]] double length() const;
  /// The type of an element, column, component or member.
  [[nodiscard]] Shape part(std::size_t index) const;

  bool operator==(const Shape&) const = default;
};

struct Field {
  std::string_view name;
  Shape shape;
};

struct Aggregate {
  /// Empty for an array.
  std::vector<Field> fields;
  Shape element;
  double length = 0;
  double scalar_count = 0;
};

struct Value {
  Shape shape;
  /// Flat, with matrices by column. Empty unless the value is constant.
  std::span<const double> scalars;
  /// Shared with its copies and parts, since tables are long.
  std::shared_ptr<const std::vector<double>> storage;

  [[nodiscard]] bool is_constant() const { return !scalars.empty(); }
};

/// Not constant, unless there are as many scalars as the shape has.
Value make_constant(Shape shape, std::vector<double> scalars);

/// Of a scalar, vector or matrix.
std::string type_name(Shape shape);

/// The type that a keyword such as `ivec3` names. Doubles are of the kind `Other`.
std::optional<Shape> built_in_shape(std::string_view name);

Value read_number(std::string_view literal);

/// The exact value of a constant scalar, vector or matrix, in GLSL.
std::string spell(const Value& value);

/// The low 32 bits, as an `Int` or a `UInt`.
double wrapped(std::int64_t integer, Kind kind);

/// Leaves a value that is not numeric as it is.
Value converted(const Value& value, Kind kind);

Value construct(Shape shape, std::span<const Value> arguments);

/// `value[index]`.
Value element(const Value& value, const Value& index);

/// `value.name`: a member or a swizzle.
Value member(const Value& value, std::string_view name);

}  // namespace ingot::glsl::folding
