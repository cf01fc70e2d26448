// From a linked stage's SPIR-V to IR.
#pragma once

#include "glsl/ir/ir.hpp"
#include "glsl/ir/variant.hpp"

namespace ingot::glsl::ir {

Function lower(const LinkedStage& stage, const Variant& variant);

}  // namespace ingot::glsl::ir
