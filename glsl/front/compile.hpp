// Turns a stage's GLSL, as drivers accept it, into unoptimised SPIR-V with names and lines.
#pragma once

#include <cstdint>
#include <vector>

#include "glsl/front/stage.hpp"
#include "raster/program/source.hpp"

namespace ingot::glsl {

/// Thread-safe. The words depend on `source.text` alone, so they can be cached; they name files by
/// number. Throws InputError at the author's file and line, with up to 20 errors in its message.
std::vector<std::uint32_t> compile_to_spirv(const ShaderSource& source, Stage stage);

}  // namespace ingot::glsl
