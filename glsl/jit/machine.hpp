// The host CPU as the JIT sees it, and the way from an LLVM module to machine code.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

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

/// An object file for `load_kernel`, of the one function that `emit` adds. Thread-safe.
std::string generate_object(const std::function<void(llvm::Module&)>& emit, const VectorUnit& unit,
                            Effort effort);

/// What the function of such an object needs of the stack. Nothing else bounds it.
std::uint64_t stack_bytes_of(std::string_view object);

/// Differs wherever `generate_object` could give other code for one module. For cache keys.
std::string code_generator_name(const VectorUnit& unit, Effort effort);

}  // namespace ingot::glsl::jit
