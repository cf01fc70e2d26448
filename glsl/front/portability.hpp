// What Ingot and lenient drivers accept in a stage, but strict drivers refuse.
#pragma once

#include "glsl/front/compilation.hpp"
#include "glsl/front/finding.hpp"

namespace ingot::glsl {

/// Those that `Compilation::warnings` does not hold. The stage must have compiled.
Findings portability_warnings(const Compilation& stage);

}  // namespace ingot::glsl
