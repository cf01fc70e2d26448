// Puts an object file's code into memory. It needs no part of LLVM's code generator.
#pragma once

#include <string_view>

#include "glsl/jit/kernel_abi.hpp"

namespace ingot::glsl::jit {

/// The one function of a module.
inline constexpr auto kernel_symbol = "kernel";

/// The code lasts as long as the process, since threads may run it until then. Thread-safe.
KernelFunction load_kernel(std::string_view object);

}  // namespace ingot::glsl::jit
