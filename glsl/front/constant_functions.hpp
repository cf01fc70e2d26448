// The built-in functions that are folded when their arguments are constant.
#pragma once

#include <span>
#include <string_view>

#include "glsl/front/constant_value.hpp"

namespace ingot::glsl::folding {

/// The arguments must be constant. The result is not, if the function is left to run time.
Value call_built_in(std::string_view name, std::span<const Value> arguments);

}  // namespace ingot::glsl::folding
