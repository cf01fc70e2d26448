// Guesses whether a read is in step with the screen. A wrong guess costs time, never a bit.
#pragma once

#include "glsl/ir/ir.hpp"

namespace ingot::glsl::ir {

/// False if the index is so unlikely to be consecutive that the test and its branch would be waste.
bool may_be_in_step(const Function& function, Value index);

}  // namespace ingot::glsl::ir
