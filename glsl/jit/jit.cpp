#include "glsl/jit/jit.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <list>
#include <mutex>

#include "glsl/front/compile.hpp"
#include "glsl/front/glslang_driver.hpp"
#include "glsl/jit/compiled_stage.hpp"
#include "glsl/jit/once_each.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace glsl::jit {
namespace {

/// glslang takes longer to start than a warm frame takes to draw, so its output is cached too.
const std::vector<std::uint32_t>& cached_spirv(const ShaderSource& source, Stage stage,
                                               const DiskCache& cache) {
  static OnceEach<std::vector<std::uint32_t>> modules;
  const std::string key = cache_key({source_digest(), glslang_version(), changed_limits(),
                                     stage == Stage::Vertex ? "vertex" : "fragment", source.text});
  return modules.get(key, [&] {
    const std::string bytes = cache.find_or_make(key, [&] {
      const std::vector<std::uint32_t> made = compile_to_spirv(source, stage);
      return std::string(reinterpret_cast<const char*>(made.data()), made.size() * 4);
    });
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), words.size() * 4);
    return words;
  });
}

LinkedProgram link_cached(const ProgramSource& source, const DiskCache& cache) {
  const std::vector<std::uint32_t>& vertex = cached_spirv(source.vertex, Stage::Vertex, cache);
  return link(source, vertex, cached_spirv(source.fragment, Stage::Fragment, cache));
}

class JitProgram final : public Program {
 public:
  JitProgram(const ProgramSource& source, const JitOptions& options, Instrument instrument = {})
      : unit_(host_vector_unit(options.max_vector_bits)),
        cache_(options.cache_folder),
        linked_(link_cached(source, cache_)),
        instrument_(std::move(instrument)) {
    if (instrument_.prepare) instrument_.prepare(linked_);
  }

  [[nodiscard]] const ProgramInterface& interface() const override { return linked_.interface; }

  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return vertex_code(resources).bind(resources, {});
  }

  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    ir::Variant variant{ir::sampler_variants(linked_.fragment, resources), binding.packed_colors,
                        std::vector<bool>(interface().varyings.size()), latitude_of(resources)};
    // Instruments report by quads, and variations look at neighbours.
    if (!instrument_.lower && variant.latitude == Latitude::None) {
      variant.row_inputs = binding.row_inputs;
    }
    if (!binding.any_vertex_varyings.empty()) {
      const std::vector<bool>& constant = vertex_code(resources).constant_outputs();
      variant.constant_varyings.assign(constant.begin() + vertex_output::varyings, constant.end());
    }
    return code_for(linked_.fragment, fragment_, std::move(variant))
        .bind(resources, binding.any_vertex_varyings);
  }

 private:
  struct Variants {
    std::mutex mutex;
    std::list<CompiledStage> compiled;
    /// Once the stage has passed a limit, which every draw would otherwise find anew.
    std::optional<InputError> refusal;
    /// Most draws want the one before's, and need not queue for it.
    std::atomic<const CompiledStage*> latest = nullptr;
  };

  const CompiledStage& vertex_code(const Resources& resources) const {
    return code_for(linked_.vertex, vertex_,
                    {.samplers = ir::sampler_variants(linked_.vertex, resources),
                     .latitude = latitude_of(resources)});
  }

  const CompiledStage& code_for(const LinkedStage& stage, Variants& variants,
                                ir::Variant variant) const {
    const CompiledStage* code = variants.latest;
    if (code != nullptr && code->variant() == variant) return *code;
    const std::scoped_lock lock(variants.mutex);
    const auto found = std::ranges::find(variants.compiled, variant, &CompiledStage::variant);
    if (found != variants.compiled.end()) {
      code = &*found;
    } else if (variants.refusal) {
      throw InputError(*variants.refusal);
    } else {
      try {
        code =
            &variants.compiled.emplace_back(stage, std::move(variant), unit_, cache_, instrument_);
      } catch (const InputError& error) {
        variants.refusal = error;
        throw;
      }
    }
    variants.latest = code;
    return *code;
  }

  VectorUnit unit_;
  DiskCache cache_;
  LinkedProgram linked_;
  Instrument instrument_;
  mutable Variants vertex_;
  mutable Variants fragment_;
};

}  // namespace

std::shared_ptr<const Program> compile_instrumented(const ProgramSource& source,
                                                    Instrument instrument) {
  const FloatEnvironment environment;
  return std::make_shared<JitProgram>(source, JitOptions::from_environment(),
                                      std::move(instrument));
}

}  // namespace glsl::jit

// NOLINTBEGIN(concurrency-mt-unsafe): Ingot never sets the environment.
JitOptions JitOptions::from_environment() {
  JitOptions options;
  const char* folder = std::getenv("INGOT_CACHE_DIR");
  options.cache_folder = folder != nullptr ? folder : glsl::jit::user_cache_folder();
  if (const char* bits = std::getenv("INGOT_VECTOR_BITS")) {
    const std::string_view text = bits;
    if (text != "128" && text != "256" && text != "512") {
      throw InputError({}, "INGOT_VECTOR_BITS is '{}'", text).with_hint("use 128, 256 or 512");
    }
    options.max_vector_bits = std::stoi(bits);
  }
  return options;
}
// NOLINTEND(concurrency-mt-unsafe)

std::shared_ptr<const Program> compile_glsl_with(const ProgramSource& source,
                                                 const JitOptions& options) {
  const FloatEnvironment environment;
  return std::make_shared<glsl::jit::JitProgram>(source, options);
}

std::shared_ptr<const Program> compile_glsl(const ProgramSource& source) {
  return compile_glsl_with(source, JitOptions::from_environment());
}

}  // namespace ingot
