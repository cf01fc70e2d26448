// The IR values of a stage's SPIR-V ids, and the lowering of instructions that only compute.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "glsl/ir/variant.hpp"
#include "glsl/ir/variations.hpp"

namespace ingot::glsl::ir {

/// An `ExecutionContext`. No function is recursive, so an id needs only its latest values.
class Values {
 public:
  using LaneType = Trace;

  Values(Builder& builder, const LinkedStage& stage, const Variant& variant)
      : builder_(builder), stage_(stage), variant_(variant), cells_(stage.module.bound()) {
    if (variant.latitude != Latitude::None)
      variations_.emplace(builder, trace_varier(stage, variant));
  }

  /// With the variant's variations, if it has any.
  void compute(const glsl::Instruction& instruction);
  void execute(const glsl::Instruction& instruction);
  void set(Id id, std::vector<Value> cells) { cells_[id] = std::move(cells); }

  [[nodiscard]] const LinkedStage& stage() const { return stage_; }
  std::span<const Value> operand(Id id);
  std::span<Value> result(Id id);
  Mask<Trace> active() { return Mask<Trace>::from_rep(builder_.active()); }
  [[nodiscard]] Sampler<Trace> sampler(std::size_t slot) const {
    return trace_sampler(stage_, variant_, static_cast<std::uint32_t>(slot));
  }
  [[nodiscard]] std::optional<std::uint32_t> known_handle(Value cell) const {
    return builder_.constant_bits(cell);
  }
  [[nodiscard]] const Varier<Trace>* varier() const {
    return variations_ ? &variations_->varier() : nullptr;
  }

 private:
  Builder& builder_;
  const LinkedStage& stage_;
  const Variant& variant_;
  std::vector<std::vector<Value>> cells_;
  std::optional<Variations> variations_;
};

}  // namespace ingot::glsl::ir
