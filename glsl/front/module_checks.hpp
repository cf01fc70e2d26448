// What a module may hold: the instructions that executors know, and the limits on its size.
#pragma once

#include "glsl/front/module.hpp"

namespace ingot::glsl {

/// Throws InputError at the instruction's line if no executor could run it.
void check_supported(const Module& module, const Instruction& instruction);

/// Throws InputError for recursion, and for a shader that is too large once its calls are inlined.
void check_limits(const Module& module);

bool is_supported(spv::BuiltIn built_in);
bool takes_derivative(spv::Op op);

}  // namespace ingot::glsl
