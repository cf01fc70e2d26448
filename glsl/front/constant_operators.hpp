// GLSL's operators on constants. What GLSL leaves open has its result of docs/numerics.md.
#pragma once

#include <string_view>

#include "glsl/front/constant_value.hpp"

namespace ingot::glsl::folding {

Value apply_unary(std::string_view op, const Value& operand);

Value apply_binary(std::string_view op, const Value& left, const Value& right);

/// `condition ? yes : no`, which is constant only if all three are.
Value choose(const Value& condition, const Value& yes, const Value& no);

}  // namespace ingot::glsl::folding
