// Runs GLSL by interpreting its unoptimised SPIR-V, one quad at a time, as docs/numerics.md says.
// It is written to be plainly right, so that the JIT can be held to it.
#pragma once

#include <memory>

#include "raster/program/program.hpp"

namespace ingot {

namespace oracle {
class Observer;
}  // namespace oracle

/// Throws InputError, with the author's file and line, for GLSL that does not compile or link.
std::shared_ptr<const Program> interpret_glsl(const ProgramSource& source);

/// The observer is shown every step of both stages, and must outlive the program.
std::shared_ptr<const Program> interpret_observed_glsl(const ProgramSource& source,
                                                       oracle::Observer& observer);

}  // namespace ingot
