// Random fragment shaders with divergent control flow, in which every value reaches the output.
#pragma once

#include <cstdint>
#include <string>

#include "raster/program/resources.hpp"

namespace ingot {

/// Always ends. It reads `in vec2 uv` and `random_shader_resources`, and writes one vec4.
std::string random_fragment_shader(std::uint32_t seed);

Resources random_shader_resources(std::uint32_t seed);

}  // namespace ingot
