#include "reference/backends.hpp"

#include "glsl/jit/jit.hpp"
#include "passes/executor.hpp"
#include "reference/gl/gl_backend.hpp"
#include "reference/oracle/interpreter.hpp"
#include "reference/oracle/rasterizer.hpp"
#include "reference/vulkan/vulkan_backend.hpp"

namespace ingot {

std::unique_ptr<Backend> make_backend(const BackendOptions& options) {
  if (is_gpu(options.kind)) {
    const GpuOptions gpu{.threads = options.threads, .device = options.device};
    return options.kind == BackendKind::Gl ? make_gl_backend(gpu) : make_vulkan_backend(gpu);
  }

  const bool is_oracle = options.kind == BackendKind::Reference;
  const ShaderForm form =
      options.shaders.value_or(is_oracle ? ShaderForm::Glsl : ShaderForm::Native);
  const auto make_program = [=](const Shaders& shaders) {
    if (shaders.glsl && (form == ShaderForm::Glsl || !shaders.native)) {
      return is_oracle ? interpret_glsl(*shaders.glsl) : compile_glsl(*shaders.glsl);
    }
    const NativeProgram& native = shaders.native.value();
    return is_oracle ? native.plain : native.simd;
  };
  return make_executor({.rasterize = is_oracle ? reference_draw : draw,
                        .make_program = make_program,
                        .description = is_oracle ? "Ingot's oracle" : "Ingot, " INGOT_ISA,
                        .threads = options.threads,
                        .binds_ahead = !is_oracle});
}

}  // namespace ingot
