#include "glsl/front/constant_functions.hpp"

#include <algorithm>
#include <array>
// Only for operations whose results IEEE 754 fixes.
#include <cmath>
#include <numbers>

#include "glsl/front/constant_operators.hpp"
#include "glsl/front/fold_maths.hpp"

namespace ingot::glsl::folding {
namespace {

/// The kinds that a function takes and gives.
enum class Overloads : std::uint8_t { Float, Signed, Numeric, FloatTest, Comparison };

using Components = std::array<double, 3>;

struct ComponentFunction {
  std::string_view name;
  std::size_t arity;
  double (*apply)(const Components&);
  Overloads overloads = Overloads::Float;
};

double flag(bool holds) { return holds ? 1 : 0; }
double lesser(double a, double b) { return b < a || std::isnan(a) ? b : a; }
double greater(double a, double b) { return a < b || std::isnan(a) ? b : a; }

double smooth_step(const Components& x) {
  const double t = lesser(greater((x[2] - x[0]) / (x[1] - x[0]), 0), 1);
  return t * t * (3 - 2 * t);
}

const ComponentFunction* find_component_function(std::string_view name, std::size_t arity) {
  using enum Overloads;
  using std::numbers::pi;
  using X = const Components&;
  static constexpr auto functions = std::to_array<ComponentFunction>({
      {"radians", 1, [](X x) { return x[0] * pi / 180; }},
      {"degrees", 1, [](X x) { return x[0] * 180 / pi; }},
      {"sin", 1, [](X x) { return rounded_sin(x[0]); }},
      {"cos", 1, [](X x) { return rounded_cos(x[0]); }},
      {"tan", 1, [](X x) { return rounded_tan(x[0]); }},
      {"asin", 1, [](X x) { return rounded_asin(x[0]); }},
      {"acos", 1, [](X x) { return rounded_acos(x[0]); }},
      {"atan", 1, [](X x) { return rounded_atan2(x[0], 1); }},
      {"atan", 2, [](X x) { return rounded_atan2(x[0], x[1]); }},
      {"pow", 2, [](X x) { return rounded_pow(x[0], x[1]); }},
      {"exp", 1, [](X x) { return rounded_exp(x[0]); }},
      {"exp2", 1, [](X x) { return rounded_exp2(x[0]); }},
      {"log", 1, [](X x) { return rounded_log(x[0]); }},
      {"log2", 1, [](X x) { return rounded_log2(x[0]); }},
      {"sqrt", 1, [](X x) { return std::sqrt(x[0]); }},
      {"inversesqrt", 1, [](X x) { return 1 / std::sqrt(x[0]); }},
      {"floor", 1, [](X x) { return std::floor(x[0]); }},
      {"ceil", 1, [](X x) { return std::ceil(x[0]); }},
      {"trunc", 1, [](X x) { return std::trunc(x[0]); }},
      {"round", 1, [](X x) { return std::nearbyint(x[0]); }},
      {"roundEven", 1, [](X x) { return std::nearbyint(x[0]); }},
      {"fract", 1, [](X x) { return x[0] - std::floor(x[0]); }},
      {"mod", 2, [](X x) { return x[0] - x[1] * std::floor(x[0] / x[1]); }},
      {"mix", 3, [](X x) { return x[0] * (1 - x[2]) + x[1] * x[2]; }},
      {"step", 2, [](X x) { return flag(!(x[1] < x[0])); }},
      {"smoothstep", 3, smooth_step},
      {"abs", 1, [](X x) { return std::abs(x[0]); }, Signed},
      {"sign", 1, [](X x) { return flag(x[0] > 0) - flag(x[0] < 0); }, Signed},
      {"min", 2, [](X x) { return lesser(x[0], x[1]); }, Numeric},
      {"max", 2, [](X x) { return greater(x[0], x[1]); }, Numeric},
      {"clamp", 3, [](X x) { return lesser(greater(x[0], x[1]), x[2]); }, Numeric},
      {"isnan", 1, [](X x) { return flag(std::isnan(x[0])); }, FloatTest},
      {"isinf", 1, [](X x) { return flag(std::isinf(x[0])); }, FloatTest},
      {"lessThan", 2, [](X x) { return flag(x[0] < x[1]); }, Comparison},
      {"lessThanEqual", 2, [](X x) { return flag(x[0] <= x[1]); }, Comparison},
      {"greaterThan", 2, [](X x) { return flag(x[0] > x[1]); }, Comparison},
      {"greaterThanEqual", 2, [](X x) { return flag(x[0] >= x[1]); }, Comparison},
      {"equal", 2, [](X x) { return flag(x[0] == x[1]); }, Comparison},
      {"notEqual", 2, [](X x) { return flag(x[0] != x[1]); }, Comparison},
      {"not", 1, [](X x) { return flag(x[0] == 0); }, Comparison},
  });
  const auto* found = std::ranges::find_if(functions, [&](const ComponentFunction& function) {
    return function.name == name && function.arity == arity;
  });
  return found == functions.end() ? nullptr : found;
}

Kind operand_kind(Overloads overloads, std::span<const Value> arguments) {
  Kind kind = Kind::Bool;
  for (const Value& argument : arguments) kind = std::max(kind, argument.shape.kind);
  const bool has_overload = overloads == Overloads::Numeric || overloads == Overloads::Comparison ||
                            (overloads == Overloads::Signed && kind == Kind::Int);
  return has_overload ? kind : Kind::Float;
}

/// A scalar argument goes with every component.
Value apply_to_components(const ComponentFunction& function, std::span<const Value> arguments) {
  const Kind kind = operand_kind(function.overloads, arguments);
  const bool is_test = function.overloads >= Overloads::FloatTest;
  int rows = 1;
  for (const Value& argument : arguments) rows = std::max(rows, argument.shape.rows);
  std::vector<Components> operands(rows);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value argument = converted(arguments[i], kind);
    for (int row = 0; row < rows; ++row) {
      operands[row].at(i) = argument.scalars[row % argument.shape.rows];
    }
  }
  std::vector<double> scalars;
  for (const Components& components : operands) {
    const double result = function.apply(components);
    // For abs(INT_MIN).
    scalars.push_back(kind == Kind::Int ? wrapped(static_cast<std::int64_t>(result), kind)
                                        : result);
  }
  return make_constant({is_test ? Kind::Bool : kind, rows}, std::move(scalars));
}

Value number(double scalar) { return make_constant({Kind::Float}, {scalar}); }
Value operator*(const Value& a, const Value& b) { return apply_binary("*", a, b); }
Value operator-(const Value& a, const Value& b) { return apply_binary("-", a, b); }

double dot(const Value& a, const Value& b) {
  double sum = 0;
  for (std::size_t i = 0; i < std::min(a.scalars.size(), b.scalars.size()); ++i) {
    sum += a.scalars[i] * b.scalars[i];
  }
  return sum;
}

Value length(const Value& a) { return number(std::sqrt(dot(a, a))); }

Value refract(const Value& incident, const Value& normal, double eta) {
  const double cosine = dot(incident, normal);
  const double k = 1 - eta * eta * (1 - cosine * cosine);
  if (k < 0) return construct(incident.shape, std::array{number(0)});
  return number(eta) * incident - number(eta * cosine + std::sqrt(k)) * normal;
}

Value outer_product(const Value& column, const Value& row) {
  if (column.shape.rows == 1) return {};
  std::vector<Value> columns;
  for (const double factor : row.scalars) columns.push_back(column * number(factor));
  return construct({Kind::Float, column.shape.rows, row.shape.rows}, columns);
}

Value apply_to_vectors(std::string_view name, std::span<const Value> arguments) {
  const auto is = [&](std::string_view function, std::size_t arity) {
    return name == function && arguments.size() == arity;
  };
  std::vector<Value> x;
  for (const Value& argument : arguments) x.push_back(converted(argument, Kind::Float));
  if (is("any", 1)) return converted(number(dot(x[0], x[0])), Kind::Bool);
  if (is("all", 1)) return make_constant({Kind::Bool}, {flag(dot(x[0], x[0]) == x[0].shape.rows)});
  if (is("length", 1)) return length(x[0]);
  if (is("normalize", 1)) return apply_binary("/", x[0], length(x[0]));
  if (is("distance", 2)) return length(x[1] - x[0]);
  if (is("dot", 2)) return number(dot(x[0], x[1]));
  if (is("cross", 2)) {
    return member(x[0], "yzx") * member(x[1], "zxy") - member(x[0], "zxy") * member(x[1], "yzx");
  }
  if (is("reflect", 2)) return x[0] - number(2 * dot(x[0], x[1])) * x[1];
  if (is("outerProduct", 2)) return outer_product(x[0], x[1]);
  if (is("faceforward", 3)) return x[0] * number(dot(x[1], x[2]) < 0 ? 1 : -1);
  if (is("refract", 3)) return refract(x[0], x[1], x[2].scalars[0]);
  if (name.starts_with("dFd") || name.starts_with("fwidth")) {
    return construct(x[0].shape, std::array{number(0)});
  }
  return {};
}

}  // namespace

Value call_built_in(std::string_view name, std::span<const Value> arguments) {
  const bool takes_vectors = std::ranges::all_of(arguments, [](const Value& argument) {
    return argument.shape.is_numeric() && argument.shape.columns == 1;
  });
  if (arguments.empty() || !takes_vectors) return {};
  if (name == "mix" && arguments.size() == 3 && arguments[2].shape.kind == Kind::Bool) {
    // Whether integers stay integers depends on the version of GLSL.
    if (operand_kind(Overloads::Numeric, arguments) != Kind::Float) return {};
    return apply_to_components(
        {name, 3, [](const Components& x) { return x[2] != 0 ? x[1] : x[0]; }}, arguments);
  }
  const ComponentFunction* function = find_component_function(name, arguments.size());
  return function != nullptr ? apply_to_components(*function, arguments)
                             : apply_to_vectors(name, arguments);
}

}  // namespace ingot::glsl::folding
