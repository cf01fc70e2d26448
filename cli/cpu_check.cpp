// Stops with a message, not SIGILL, on a CPU that lacks the build's instruction set. This file is
// compiled for the baseline, and uses no inline function that the linker could take from another.
#include <unistd.h>

namespace {

void require_instruction_set() {
  __builtin_cpu_init();
  // GCC gives an int, and Clang a bool.
  if (static_cast<int>(__builtin_cpu_supports(INGOT_ISA)) != 0) return;
  const auto& message = "error: this build of Ingot needs " INGOT_ISA
                        ", which this CPU lacks\n"
                        "  hint: build it on this machine, or with cmake -DINGOT_ISA=portable\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  _exit(3);
}

// Earlier than any static initialiser, those of shared libraries included.
[[gnu::section(".preinit_array"), gnu::used]] void (*const at_start)() = require_instruction_set;

}  // namespace
