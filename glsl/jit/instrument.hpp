// Compiles GLSL with a tool's own instructions among the shader's. Programs that are compiled any
// other way have no trace of them.
//
// The tool lowers each stage itself and adds `Builder::report`s, numbering their sites as it likes.
// It wraps the kernel in one whose `shade` keeps a `Listener` (report.hpp) alive around the call.
// A lane's pixel or vertex is in the run's inputs: the wrapper's `reads_input` asks for them.
#pragma once

#include <functional>
#include <memory>

#include "glsl/ir/ir.hpp"
#include "glsl/ir/variant.hpp"

namespace ingot::glsl::jit {

using KernelWrapper =
    std::function<std::unique_ptr<Kernel>(std::unique_ptr<Kernel>, const Resources&)>;

struct InstrumentedStage {
  /// Not yet analysed.
  ir::Function function;
  /// If set, every bound kernel goes through it, from any thread. It outlives those kernels, so it
  /// can own the table of sites.
  KernelWrapper wrap;
};

struct Instrument {
  /// If set, it is called once after linking, and may add varyings.
  std::function<void(LinkedProgram&)> prepare;
  /// In place of `ir::lower`, for each variant of each stage. The stage outlives the result.
  std::function<InstrumentedStage(const LinkedStage&, const ir::Variant&)> lower;
  /// For code that runs for one frame: it compiles about three times as fast, and runs slower.
  bool compiles_quickly = false;
};

/// As `compile_glsl`.
std::shared_ptr<const Program> compile_instrumented(const ProgramSource& source,
                                                    Instrument instrument);

}  // namespace ingot::glsl::jit
