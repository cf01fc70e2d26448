#include "glsl/front/constant_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <map>

namespace ingot::glsl::folding {
namespace {

std::string spell_scalar(double scalar, Kind kind) {
  if (kind == Kind::Bool) return scalar != 0 ? "true" : "false";
  if (kind != Kind::Float) {
    // In hexadecimal, which has a literal for INT_MIN.
    const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(scalar));
    return fmt::format("{:#x}{}", bits, kind == Kind::UInt ? "u" : "");
  }
  if (std::isnan(scalar)) return "0.0/0.0";
  if (std::isinf(scalar)) return scalar > 0 ? "1.0/0.0" : "-1.0/0.0";
  return fmt::format("{:.16e}", scalar);
}

double converted_scalar(double scalar, Kind from, Kind to) {
  if (to == Kind::Bool) return scalar != 0 ? 1 : 0;
  if (to == Kind::Float) return scalar;
  if (std::isnan(scalar)) return 0;
  if (from == Kind::Float) {
    const double lowest = to == Kind::Int ? -0x1p31 : 0;
    scalar = std::clamp(scalar, lowest, lowest + 0x1p32 - 1);
  }
  return wrapped(static_cast<std::int64_t>(scalar), to);
}

/// A matrix from a scalar, which is its diagonal, or from another matrix.
std::vector<double> matrix_from(const Value& source, Shape shape) {
  const bool is_scalar = source.shape.rows == 1;
  std::vector<double> scalars;
  for (int column = 0; column < shape.columns; ++column) {
    for (int row = 0; row < shape.rows; ++row) {
      if (!is_scalar && column < source.shape.columns && row < source.shape.rows) {
        scalars.push_back(source.scalars[column * source.shape.rows + row]);
      } else if (row != column) {
        scalars.push_back(0);
      } else {
        scalars.push_back(is_scalar ? source.scalars[0] : 1);
      }
    }
  }
  return scalars;
}

Value construct_numeric(Shape shape, std::span<const Value> arguments) {
  const auto size = static_cast<std::size_t>(shape.scalar_count());
  std::vector<double> scalars;
  for (const Value& argument : arguments) {
    if (!argument.shape.is_numeric()) return {shape};
    const Value part = converted(argument, shape.kind);
    if (arguments.size() == 1 && shape.columns > 1 &&
        (part.shape.rows == 1 || part.shape.columns > 1)) {
      return make_constant(shape, matrix_from(part, shape));
    }
    scalars.insert(scalars.end(), part.scalars.begin(), part.scalars.end());
  }
  if (scalars.size() == 1 || scalars.size() > size) scalars.resize(size, double{scalars.front()});
  return make_constant(shape, std::move(scalars));
}

Value construct_aggregate(Shape shape, std::span<const Value> arguments) {
  std::vector<double> scalars;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value part = converted(arguments[i], shape.part(i).kind);
    if (static_cast<double>(part.scalars.size()) != shape.part(i).scalar_count()) return {shape};
    scalars.insert(scalars.end(), part.scalars.begin(), part.scalars.end());
  }
  return make_constant(shape, std::move(scalars));
}

Value slice(const Value& whole, Shape shape, double first) {
  const double count = shape.scalar_count();
  if (!whole.is_constant() || first < 0 || first + count > whole.shape.scalar_count()) {
    return {shape};
  }
  return {shape,
          whole.scalars.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count)),
          whole.storage};
}

Value swizzle(const Value& vector, std::string_view letters) {
  if (!vector.shape.is_numeric() || vector.shape.columns > 1 || letters.size() > 4) return {};
  std::vector<double> scalars;
  for (const char letter : letters) {
    const std::size_t index = std::string_view("xyzwrgbastpq").find(letter) % 4;
    if (index < vector.scalars.size()) scalars.push_back(vector.scalars[index]);
  }
  return make_constant({vector.shape.kind, static_cast<int>(letters.size())}, std::move(scalars));
}

}  // namespace

bool Shape::is_array() const { return aggregate != nullptr && aggregate->fields.empty(); }

double Shape::scalar_count() const {
  return aggregate != nullptr ? aggregate->scalar_count : rows * columns;
}

double Shape::length() const {
  if (aggregate != nullptr) return aggregate->length;
  if (rows == 1) return 0;
  return columns > 1 ? columns : rows;
}

Shape Shape::part(std::size_t index) const {
  if (aggregate == nullptr) return {kind, columns > 1 ? rows : 1};
  return index < aggregate->fields.size() ? aggregate->fields[index].shape : aggregate->element;
}

Value make_constant(Shape shape, std::vector<double> scalars) {
  if (static_cast<double>(scalars.size()) != shape.scalar_count()) return {shape};
  const auto storage = std::make_shared<const std::vector<double>>(std::move(scalars));
  return {shape, *storage, storage};
}

std::string type_name(Shape shape) {
  struct Spelling {
    std::string_view scalar;
    std::string_view prefix;
  };
  static constexpr auto spellings = std::to_array<Spelling>(
      {{"bool", "b"}, {"int", "i"}, {"uint", "u"}, {"float", ""}, {"double", "d"}});
  const auto& [scalar, prefix] = spellings.at(static_cast<std::size_t>(shape.kind));
  if (shape.rows == 1) return std::string(scalar);
  if (shape.columns == 1) return fmt::format("{}vec{}", prefix, shape.rows);
  if (shape.columns == shape.rows) return fmt::format("{}mat{}", prefix, shape.rows);
  return fmt::format("{}mat{}x{}", prefix, shape.columns, shape.rows);
}

std::optional<Shape> built_in_shape(std::string_view name) {
  static const auto shapes = [] {
    std::map<std::string, Shape, std::less<>> all;
    for (const Kind kind : {Kind::Bool, Kind::Int, Kind::UInt, Kind::Float, Kind::Other}) {
      for (int rows = 1; rows <= 4; ++rows) {
        const int max_columns = rows > 1 && kind >= Kind::Float ? 4 : 1;
        for (int columns = 1; columns <= max_columns; ++columns) {
          const Shape shape{kind, rows, columns};
          all[type_name(shape)] = shape;
          if (columns > 1 && columns == rows) {
            all[fmt::format("{}x{}", type_name(shape), rows)] = shape;
          }
        }
      }
    }
    return all;
  }();
  const auto found = shapes.find(name);
  return found == shapes.end() ? std::nullopt : std::optional(found->second);
}

Value read_number(std::string_view literal) {
  const auto read = [&](auto& number, auto... base) {
    const auto [stop, error] =
        std::from_chars(literal.data(), literal.data() + literal.size(), number, base...);
    literal.remove_prefix(stop - literal.data());
    return error == std::errc{};
  };
  const bool is_hexadecimal = literal.starts_with("0x") || literal.starts_with("0X");
  if (!is_hexadecimal && literal.find_first_of(".eE") != std::string_view::npos) {
    double number = 0;
    // A suffix of two letters makes a double.
    return read(number) && literal.size() < 2 ? make_constant({Kind::Float}, {number}) : Value{};
  }
  int base = literal.starts_with('0') ? 8 : 10;
  if (is_hexadecimal) {
    base = 16;
    literal.remove_prefix(2);
  }
  std::uint32_t bits = 0;
  if (!read(bits, base)) return {};
  const Kind kind = literal.empty() ? Kind::Int : Kind::UInt;
  return make_constant({kind}, {wrapped(bits, kind)});
}

std::string spell(const Value& value) {
  std::vector<std::string> scalars;
  for (const double scalar : value.scalars)
    scalars.push_back(spell_scalar(scalar, value.shape.kind));
  if (scalars.size() == 1) return scalars.front();
  return fmt::format("{}({})", type_name(value.shape), fmt::join(scalars, ","));
}

double wrapped(std::int64_t integer, Kind kind) {
  if (kind == Kind::Int) return static_cast<std::int32_t>(integer);
  return static_cast<std::uint32_t>(integer);
}

Value converted(const Value& value, Kind kind) {
  if (kind == value.shape.kind || kind == Kind::Other || !value.shape.is_numeric()) return value;
  std::vector<double> scalars(value.scalars.begin(), value.scalars.end());
  for (double& scalar : scalars) scalar = converted_scalar(scalar, value.shape.kind, kind);
  return make_constant({kind, value.shape.rows, value.shape.columns}, std::move(scalars));
}

Value construct(Shape shape, std::span<const Value> arguments) {
  if (!std::ranges::all_of(arguments, &Value::is_constant)) return {shape};
  if (shape.aggregate != nullptr) return construct_aggregate(shape, arguments);
  return shape.is_numeric() ? construct_numeric(shape, arguments) : Value{shape};
}

Value element(const Value& value, const Value& index) {
  const Shape shape = value.shape.part(0);
  if (!index.is_constant() || index.shape.kind >= Kind::Float) return {shape};
  return slice(value, shape, index.scalars[0] * shape.scalar_count());
}

Value member(const Value& value, std::string_view name) {
  if (value.shape.aggregate == nullptr) return swizzle(value, name);
  double first = 0;
  for (const Field& field : value.shape.aggregate->fields) {
    if (field.name == name) return slice(value, field.shape, first);
    first += field.shape.scalar_count();
  }
  return {};
}

}  // namespace ingot::glsl::folding
