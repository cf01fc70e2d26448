// One variant of one stage, as machine code and a prologue.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "glsl/ir/prologue.hpp"
#include "glsl/ir/variant.hpp"
#include "glsl/jit/disk_cache.hpp"
#include "glsl/jit/instrument.hpp"
#include "glsl/jit/kernel_abi.hpp"
#include "glsl/jit/machine.hpp"

namespace ingot::glsl::jit {

struct MachineCode;

class CompiledStage {
 public:
  /// `stage` must outlive it. Machine code is left to the first `bind`, so that a fragment stage
  /// need not wait for its vertex stage's.
  CompiledStage(const LinkedStage& stage, ir::Variant variant, const VectorUnit& unit,
                const DiskCache& cache, const Instrument& instrument);

  [[nodiscard]] const ir::Variant& variant() const { return variant_; }
  /// By output channel: whether every invocation of a draw writes the same bits.
  [[nodiscard]] const std::vector<bool>& constant_outputs() const { return constant_outputs_; }

  [[nodiscard]] std::unique_ptr<Kernel> bind(const Resources& resources,
                                             std::span<const std::uint32_t> varyings) const;

 private:
  class BoundKernel;

  [[nodiscard]] const MachineCode& machine_code() const;

  const LinkedStage& stage_;
  ir::Variant variant_;
  ir::Prologue prologue_;
  KernelWrapper wrap_;
  /// Holds the IR until it has been called.
  mutable std::function<const MachineCode*()> compile_;
  mutable std::mutex compile_mutex_;
  mutable std::atomic<const MachineCode*> machine_code_ = nullptr;
  std::vector<std::uint32_t> tables_;
  std::size_t scratch_words_ = 0;
  std::optional<ir::Copy> copy_;
  std::vector<Line> loop_lines_;
  std::vector<bool> read_inputs_;
  std::vector<bool> constant_outputs_;
};

}  // namespace ingot::glsl::jit
