// The host CPU as the JIT sees it, and the way from an LLVM module to callable code.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "glsl/jit/disk_cache.hpp"
#include "glsl/jit/kernel_abi.hpp"

namespace llvm {
class Module;
}

namespace ingot::glsl::jit {

struct VectorUnit {
  enum class Kind : std::uint8_t { Generic, Avx2, Avx512 };

  Kind kind = Kind::Generic;
  int lanes = 4;
  /// As LLVM names them.
  std::string features;

  [[nodiscard]] bool has_mask_registers() const { return kind == Kind::Avx512; }
};

/// The host's widest, up to `max_bits`.
VectorUnit host_vector_unit(int max_bits);

enum class Effort : std::uint8_t { Quick, Full };

/// Compiles the one function that `emit` adds, unless this process or the cache already has. The
/// code lasts as long as the process. Thread-safe.
KernelFunction compile_kernel(const std::function<void(llvm::Module&)>& emit,
                              const VectorUnit& unit, Effort effort, const DiskCache& cache);

}  // namespace ingot::glsl::jit
