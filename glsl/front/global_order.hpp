// glslang declares each global where the code first uses it, but outputs without a location are
// numbered in the author's order.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ingot::glsl {

/// Puts a module's globals in the order of `names` (`Survey::globals`), after any that it lacks.
std::vector<std::uint32_t> with_globals_in_order(std::span<const std::uint32_t> module,
                                                 std::span<const std::string_view> names);

}  // namespace ingot::glsl
