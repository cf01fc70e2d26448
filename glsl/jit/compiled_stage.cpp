#include "glsl/jit/compiled_stage.hpp"

#include <llvm/Support/thread.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "glsl/front/loop_weights.hpp"
#include "glsl/ir/lower.hpp"
#include "glsl/jit/emit.hpp"
#include "glsl/jit/loader.hpp"
#include "glsl/jit/once_each.hpp"
#include "glsl/jit/report.hpp"
#include "raster/support/compile_watch.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/task_allocator.hpp"

namespace ingot::glsl::jit {

struct MachineCode {
  /// Half of what oneTBB gives a worker.
  static constexpr std::uint64_t usual_stack_bytes = 2 << 20;

  KernelFunction function = nullptr;
  std::uint64_t stack_bytes = 0;

  /// A kernel that would overflow the caller's stack gets a thread of its own for each run.
  [[nodiscard]] std::uint32_t run(const KernelArguments& arguments) const {
    if (stack_bytes <= usual_stack_bytes) [[likely]]
      return function(&arguments);
    std::uint32_t columns = 0;
    const auto size = static_cast<unsigned>(std::bit_ceil(stack_bytes + usual_stack_bytes));
    llvm::thread(std::optional(size), [&] {
      const FloatEnvironment environment;
      columns = function(&arguments);
    }).join();
    return columns;
  }
};

namespace {

/// In instructions that run on vectors. Several parts hide each other's latency, but spill more
/// and take longer to compile.
constexpr std::size_t max_size_for_four_parts = 1000;
constexpr std::size_t max_size_for_two_parts = 1500;
/// Values that live through many loops make the register allocator slow.
constexpr std::size_t max_loops_for_four_parts = 4;
constexpr std::size_t max_size_for_full_effort = 40000;

/// A batch has this for each of its lanes, on every thread.
constexpr std::size_t max_scratch_words_for_several_parts = 16'384;
/// They are computed in one block, which takes LLVM time by its square.
constexpr std::size_t max_row_values = 4096;

/// Values that are constant along a row have a kernel shade one row at a time. But a quad is two,
/// and the lanes of a long row stay together for less of a loop than those of a block.
bool suits_its_rows(const ir::Analysis& analysis, const ir::Prologue& prologue) {
  const std::size_t count = prologue.row_values().size();
  return count == 0 ||
         (analysis.last_derivative == 0 && !analysis.has_divergent_loop && count <= max_row_values);
}

BatchShape choose_shape(const ir::Function& function, const ir::Analysis& analysis,
                        const ir::Prologue& prologue, const VectorUnit& unit) {
  int parts = analysis.varying_count <= max_size_for_two_parts ? 2 : 1;
  // Elsewhere the CPU overlaps one batch with the next by itself.
  const bool has_few_loops =
      !analysis.loops.empty() && analysis.loops.size() <= max_loops_for_four_parts;
  if (has_few_loops && analysis.varying_count <= max_size_for_four_parts) parts = 4;
  if (function.scratch_words > max_scratch_words_for_several_parts) parts = 1;
  if (analysis.last_derivative != 0 || analysis.reports) return {unit.lanes, std::max(parts, 2)};
  if (parts > 1 && prologue.row_values().empty()) return {unit.lanes, parts};
  return {unit.lanes, std::min(parts, run_padding_columns / unit.lanes), 1};
}

/// Lanes that jump out of a region wait all through it, in a value of their own.
std::size_t count_regions_left(const ir::Function& function) {
  std::size_t count = 0;
  for (ir::Value v = 1; v < function.size(); ++v) {
    if (function[v].kind != ir::Kind::Exit) continue;
    for (ir::Value r = function.region_of(v); r != function[v].operands[0];
         r = function.region_of(r)) {
      ++count;
    }
  }
  return count;
}

/// LLVM's better register allocator takes time for each value in each block that it lives through.
Effort choose_effort(const ir::Function& function, const ir::Analysis& analysis) {
  // About four seconds.
  constexpr std::size_t max_size_times_branches = 20'000'000;
  constexpr std::size_t max_regions_left = 50'000;
  const std::size_t size = analysis.varying_count;
  const std::size_t branches =
      std::ranges::count_if(function.instructions, [](const ir::Instruction& instruction) {
        return instruction.kind == ir::Kind::If || instruction.kind == ir::Kind::Loop;
      });
  const bool is_huge = size > max_size_for_full_effort ||
                       size * branches > max_size_times_branches ||
                       count_regions_left(function) > max_regions_left;
  return is_huge ? Effort::Quick : Effort::Full;
}

template <class T>
std::string_view bytes_of(std::span<const T> values) {
  static_assert(std::has_unique_object_representations_v<T>, "padding would make keys differ");
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// Stands for all that the machine code depends on. The analysis and the prologue follow from the
/// function, and its tables are read at run time.
std::string key_of(const KernelPlan& plan, const VectorUnit& unit, Effort effort) {
  const ir::Function& function = plan.function;
  return cache_key(
      {source_digest(), code_generator_name(unit, effort), bytes_of<BatchShape>({&plan.shape, 1}),
       bytes_of<ir::Instruction>(function.instructions), bytes_of<ir::Value>(function.incoming),
       std::to_string(function.scratch_words)});
}

/// Only code that neither this process nor the cache has is handed to LLVM.
const MachineCode& compile_kernel(const KernelPlan& plan, const VectorUnit& unit, Effort effort,
                                  const DiskCache& cache, const SourceLocation& location) {
  static OnceEach<MachineCode> kernels;
  const std::string key = key_of(plan, unit, effort);
  const auto emit = [&](llvm::Module& module) { emit_kernel(plan, unit, module); };
  return kernels.get(key, [&] {
    const CompileWatch watch(location);
    const std::string object =
        cache.find_or_make(key, [&] { return generate_object(emit, unit, effort); });
    return MachineCode{load_kernel(object), stack_bytes_of(object)};
  });
}

}  // namespace

class CompiledStage::BoundKernel final : public Kernel {
 public:
  BoundKernel(const CompiledStage& code, const Resources& resources,
              std::span<const std::uint32_t> varyings)
      : code_(code),
        machine_code_(code.machine_code()),
        iteration_limit_(std::min(resources.limits.iterations_per_invocation, stalled_bit / 2)) {
    const std::vector parameters = ir::parameter_words(code.stage_, resources, varyings);
    parameters_.assign(parameters.begin(), parameters.end());
    memories_.reserve(ir::memory::first_texture + code.stage_.samplers.size() + 1);
    memories_.assign({parameters_.data(), code.tables_.data()});
    for (const SamplerSlot& slot : code.stage_.samplers) {
      memories_.push_back(resources.sampler(slot.name).texture.words().words);
    }
    memories_.push_back(variation_words(resources));
    hoisted_.resize(code.prologue_.slot_count());
    code.prologue_.run(memories_, hoisted_);
  }

  static void* operator new(std::size_t /*size*/) {
    return TaskAllocator<BoundKernel>().allocate(1);
  }
  static void operator delete(void* kernel) {
    TaskAllocator<BoundKernel>().deallocate(static_cast<BoundKernel*>(kernel), 1);
  }

  [[nodiscard]] bool reads_input(int channel) const override {
    return channel < std::ssize(code_.read_inputs_) && code_.read_inputs_[channel];
  }

  [[nodiscard]] std::optional<TexelCopy> as_copy() const override {
    const std::optional<ir::Copy>& copy = code_.copy_;
    if (!copy ||
        (copy->condition != 0 && hoisted_[code_.prologue_.slot_of(copy->condition)] == 0)) {
      return std::nullopt;
    }
    return TexelCopy{code_.stage_.samplers[copy->slot].name, copy->uv_channels, copy->is_in_texels};
  }

  [[nodiscard]] RunResult shade(const Run& run) const override {
    // Channels only for their alignment.
    static thread_local std::vector<Channel> scratch;
    const std::size_t channels = code_.scratch_words_ / (2 * channel_row_words) + 1;
    if (scratch.size() < channels) scratch.resize(channels);

    Channel loop_counts;      // NOLINT(*-member-init): the kernel writes what is read.
    Channel reported_values;  // NOLINT(*-member-init): likewise.
    Report report{.values = &reported_values, .listener = Listener::of_this_thread()};
    const KernelArguments arguments{run.live,           run.inputs,
                                    run.outputs,        hoisted_.data(),
                                    memories_.data(),   scratch.front().rows[0].data(),
                                    &loop_counts,       static_cast<std::uint32_t>(run.columns),
                                    iteration_limit_,   &report,
                                    &Listener::deliver, first_helper_iteration(iteration_limit_)};
    const auto columns = static_cast<int>(machine_code_.run(arguments));
    return code_.loop_lines_.empty() ? RunResult{} : summarize(loop_counts, columns);
  }

 private:
  [[nodiscard]] RunResult summarize(const Channel& loop_counts, int columns) const {
    RunResult result;
    for (const auto& row : loop_counts.rows) {
      result.iterations = std::accumulate(row.begin(), row.begin() + columns, result.iterations);
    }
    for (int lane = 0; result.iterations >= stalled_bit && lane < 2 * columns; ++lane) {
      const std::uint32_t count = loop_counts.rows[lane % 2][lane / 2];
      if (count < stalled_bit) continue;
      const Line line = code_.loop_lines_[count - stalled_bit];
      return {.endless_loop = EndlessLoop{lane / 2, lane % 2, code_.stage_.module.location(line)}};
    }
    return result;
  }

  const CompiledStage& code_;
  MachineCode machine_code_;
  TaskVector<std::uint32_t> parameters_;
  TaskVector<const std::uint32_t*> memories_;
  TaskVector<std::uint32_t> hoisted_;
  std::uint32_t iteration_limit_;
};

CompiledStage::CompiledStage(const LinkedStage& stage, ir::Variant variant, const VectorUnit& unit,
                             const DiskCache& cache, const Instrument& instrument)
    : stage_(stage), variant_(std::move(variant)), constant_outputs_(stage.output_channels) {
  const CompileWatch watch(stage.module.location());
  auto [function, wrap] = instrument.lower ? instrument.lower(stage, variant_)
                                           : InstrumentedStage{ir::lower(stage, variant_)};
  wrap_ = std::move(wrap);
  ir::Analysis analysis = ir::analyze(function);
  prologue_ = ir::Prologue(function);
  if (!suits_its_rows(analysis, prologue_)) {
    ir::Variant in_blocks = variant_;
    in_blocks.row_inputs = 0;
    function = ir::lower(stage, in_blocks);
    analysis = ir::analyze(function);
    prologue_ = ir::Prologue(function);
  }
  const BatchShape shape = choose_shape(function, analysis, prologue_, unit);
  const Effort effort =
      instrument.compiles_quickly ? Effort::Quick : choose_effort(function, analysis);

  for (const ir::Value loop : analysis.loops) loop_lines_.push_back(function[loop].line);
  for (const ir::Instruction& instruction : function.instructions) {
    const std::size_t channel = instruction.immediate;
    if (instruction.kind == ir::Kind::Input || instruction.kind == ir::Kind::RowInput) {
      read_inputs_.resize(std::max(read_inputs_.size(), channel + 1));
      read_inputs_[channel] = true;
    } else if (instruction.kind == ir::Kind::Output) {
      constant_outputs_[channel] = function[instruction.operands[0]].rate != ir::Rate::Varying;
    }
  }
  scratch_words_ = (std::size_t{function.scratch_words} + 1) * shape.lanes();
  // Its offsets have 32 bits. Only raised limits can get here.
  if (scratch_words_ > std::numeric_limits<std::int32_t>::max()) throw std::bad_alloc();
  tables_ = function.tables;
  // One that depends on the row holds for some rows only.
  if (function.copy && analysis.loops.empty() && !prologue_.is_per_row(function.copy->condition)) {
    copy_ = function.copy;
  }
  compile_ = [this, lowered = std::move(function), facts = std::move(analysis), shape, unit, effort,
              cache] {
    return &compile_kernel({lowered, facts, prologue_, shape}, unit, effort, cache,
                           stage_.module.location());
  };
}

const MachineCode& CompiledStage::machine_code() const {
  if (const MachineCode* ready = machine_code_) return *ready;
  const std::scoped_lock lock(compile_mutex_);
  if (compile_) {
    machine_code_ = compile_();
    compile_ = nullptr;
  }
  return *machine_code_;
}

std::unique_ptr<Kernel> CompiledStage::bind(const Resources& resources,
                                            std::span<const std::uint32_t> varyings) const {
  std::unique_ptr<Kernel> kernel = std::make_unique<BoundKernel>(*this, resources, varyings);
  return wrap_ ? wrap_(std::move(kernel), resources) : std::move(kernel);
}

}  // namespace ingot::glsl::jit
