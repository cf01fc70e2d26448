// From a linked stage's SPIR-V to IR.
#pragma once

#include <functional>

#include "glsl/ir/ir.hpp"
#include "glsl/ir/variant.hpp"

namespace ingot::glsl::ir {

class Annotator;
class Values;

/// Called before each instruction is lowered, terminators included, and may add to the builder.
/// An instruction comes once for each inlined or unrolled copy, and again if lowering starts over.
using Observer = std::function<void(const Block&, const glsl::Instruction&, Builder&, Values&)>;

/// Throws InputError, at a line, past the limits of the JIT.
Function lower(const LinkedStage& stage, const Variant& variant, const Observer& observer = {},
               Annotator* annotator = nullptr);

}  // namespace ingot::glsl::ir
