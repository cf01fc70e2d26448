// Reads the words that glslang writes into a Module. For module.cpp alone.
#pragma once

#include <cstdint>
#include <span>

#include "glsl/front/module.hpp"

namespace ingot::glsl {

void parse_module(std::span<const std::uint32_t> words, Module& module);

}  // namespace ingot::glsl
