// Sets one uniform, or a part of one, by its name in OpenGL, such as `s[1].m`.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "glsl/front/link.hpp"

namespace ingot::piglit {

/// Matrices are given by column. Throws InputError if neither stage declares the name.
void set_uniform(const glsl::LinkedProgram& program, std::string_view name,
                 std::span<const std::uint32_t> words, Uniforms& uniforms);

}  // namespace ingot::piglit
