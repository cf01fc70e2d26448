// The JIT's entry points in a build with INGOT_JIT=OFF.
#include "glsl/jit/instrument.hpp"
#include "glsl/jit/jit.hpp"

namespace ingot {

JitOptions JitOptions::from_environment() { return {}; }

std::shared_ptr<const Program> compile_glsl_with(const ProgramSource& /*source*/,
                                                 const JitOptions& /*options*/) {
  throw BackendUnavailable(
      "this needs the JIT, and Ingot was built without LLVM (INGOT_JIT=OFF)\n"
      "  hint: --backend reference renders GLSL without it, slowly; or install LLVM and build "
      "with -DINGOT_JIT=ON");
}

std::shared_ptr<const Program> compile_glsl(const ProgramSource& source) {
  return compile_glsl_with(source, {});
}

std::shared_ptr<const Program> glsl::jit::compile_instrumented(
    const ProgramSource& source,
    Instrument /*instrument*/) {  // NOLINT(performance-unnecessary-value-param)
  return compile_glsl(source);
}

}  // namespace ingot
