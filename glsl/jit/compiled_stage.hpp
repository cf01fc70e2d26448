// One variant of one stage, as machine code and a prologue.
#pragma once

#include <memory>
#include <vector>

#include "glsl/ir/prologue.hpp"
#include "glsl/ir/variant.hpp"
#include "glsl/jit/instrument.hpp"
#include "glsl/jit/machine.hpp"

namespace ingot::glsl::jit {

class CompiledStage {
 public:
  /// `stage` must outlive it.
  CompiledStage(const LinkedStage& stage, ir::Variant variant, const VectorUnit& unit,
                const DiskCache& cache, const Instrument& instrument);

  [[nodiscard]] const ir::Variant& variant() const { return variant_; }
  /// By output channel: whether every invocation of a draw writes the same bits.
  [[nodiscard]] const std::vector<bool>& constant_outputs() const { return constant_outputs_; }

  [[nodiscard]] std::unique_ptr<Kernel> bind(const Resources& resources,
                                             std::span<const std::uint32_t> varyings) const;

 private:
  class BoundKernel;

  const LinkedStage& stage_;
  ir::Variant variant_;
  ir::Prologue prologue_;
  KernelWrapper wrap_;
  KernelFunction function_ = nullptr;
  std::vector<std::uint32_t> tables_;
  std::size_t scratch_words_ = 0;
  std::vector<Line> loop_lines_;
  std::vector<bool> read_inputs_;
  std::vector<bool> constant_outputs_;
};

}  // namespace ingot::glsl::jit
