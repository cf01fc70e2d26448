// The backstop behind the limits on shaders. glslang and LLVM cannot be interrupted, so a step that
// outlasts `compile-seconds` is reported to the host program, which alone may end the process.
#pragma once

#include "raster/support/error.hpp"

namespace ingot {

/// It runs on a thread of its own, while the step goes on, and once for each such step.
using OverrunHandler = void (*)(const InputError& error);

/// Until there is one, nothing is timed and no thread is started.
void set_overrun_handler(OverrunHandler handler);

/// Times one step in compiling the stage at `location`, for as long as it lives.
class CompileWatch {
 public:
  explicit CompileWatch(SourceLocation location);
  ~CompileWatch();
  CompileWatch(const CompileWatch&) = delete;
  CompileWatch& operator=(const CompileWatch&) = delete;
};

}  // namespace ingot
