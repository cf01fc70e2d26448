// Runs GLSL by interpreting its unoptimised SPIR-V, one quad at a time, as docs/numerics.md says.
// It is written to be plainly right, so that the JIT can be held to it.
#pragma once

#include <memory>

#include "raster/program/program.hpp"

namespace ingot {

/// A `GlslCompiler`.
std::shared_ptr<const Program> interpret_glsl(const ProgramSource& source);

}  // namespace ingot
