// Lowers a stage with the legal errors of raster/program/varier.hpp. The knobs are per-draw values,
// so one compilation serves every variation of a `Latitude`.
#pragma once

#include <set>

#include "glsl/ir/variant.hpp"
#include "raster/program/varier.hpp"

namespace ingot::glsl::ir {

class Values;

/// The knobs are the memory after the last texture.
Varier<Trace> trace_varier(const LinkedStage& stage, const Variant& variant);

/// What a variable holds before it is set, or gives for an index out of range.
Value undefined_cell(const Varier<Trace>& varier, ScalarKind kind);

class Variations {
 public:
  Variations(Builder& builder, const Varier<Trace>& varier) : builder_(builder), varier_(varier) {}

  [[nodiscard]] const Varier<Trace>& varier() const { return varier_; }

  /// As `Values::execute`. Texture instructions ask for the varier themselves.
  void execute(const glsl::Instruction& instruction, Values& values);

 private:
  [[nodiscard]] bool scrambles_a_wave(const glsl::Instruction& instruction,
                                      const Module& module) const;

  Builder& builder_;
  Varier<Trace> varier_;
  /// The results of sin and cos.
  std::set<Id> waves_;
};

}  // namespace ingot::glsl::ir
