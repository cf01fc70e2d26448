#include "reference/sanitize/sanitized_program.hpp"

#include <algorithm>
#include <utility>

#include "glsl/ir/fault_flow.hpp"
#include "glsl/jit/instrument.hpp"

namespace ingot::sanitizing {
namespace {

using glsl::ir::FaultPlan;

glsl::jit::Instrument instrument_for(FaultPlan wanted) {
  // A fragment stage that writes nothing is not run unless it may discard.
  const auto run_always = [has_colors = wanted.stored_channels >> fragment_output::colors !=
                                        0](glsl::LinkedProgram& linked) {
    linked.interface.discards |= has_colors && linked.interface.color_outputs == 0;
  };
  return {.prepare = run_always,
          .lower = [plan = std::move(wanted)](const glsl::LinkedStage& stage,
                                              const glsl::ir::Variant& variant) {
            glsl::ir::SanitizedStage made = glsl::ir::lower_sanitized(stage, variant, plan);
            glsl::jit::InstrumentedStage result{std::move(made.function)};
            if (made.layout.probes.empty()) return result;
            result.wrap = [layout = std::move(made.layout)](std::unique_ptr<Kernel> kernel,
                                                            const Resources& /*resources*/) {
              return std::make_unique<ProbedKernel>(std::move(kernel), layout);
            };
            return result;
          }};
}

void add_block_sizes(const glsl::LinkedStage& stage, std::map<std::string, std::size_t>& sizes) {
  // A loose uniform's source bears the variable's name, and a block's that of its type.
  const auto is_loose = [&](const std::string& name) {
    return std::ranges::any_of(stage.module.globals(), [&](const glsl::Variable& global) {
      return global.name == name && !stage.module.type(global.type).decorations.is_block;
    });
  };
  for (const glsl::UniformSource& source : stage.uniform_sources) {
    if (is_loose(source.name)) continue;
    std::size_t& size = sizes[source.name];
    for (const auto& word : source.words) size = std::max<std::size_t>(size, word.from + 1);
  }
}

bool uses(const BlendFunction& function, std::initializer_list<BlendFactor> factors) {
  return std::ranges::count(factors, function.source) +
             std::ranges::count(factors, function.destination) >
         0;
}

/// A bit for each component of a colour output that can change the target.
std::uint64_t stored_components(const ColorState& state, Format format) {
  using enum BlendFactor;
  std::uint64_t bits = 0;
  for (int i = 0; i < (has_four_channels(format) ? 4 : 1); ++i) {
    if (state.write_mask[i]) bits |= 1U << i;
  }
  if (!state.blend) return bits;
  const bool weighs =
      (bits & 0b0111U) != 0 &&
      uses(state.blend->rgb, {SourceAlpha, OneMinusSourceAlpha, SourceAlphaSaturate});
  if (state.blend->alpha == BlendFunction{Zero, One}) bits &= 0b0111U;
  return weighs ? bits | 0b1000U : bits;
}

/// A float target would take a NaN in, whatever its weight.
bool fades(const ColorState& state, Format format) {
  using enum BlendFactor;
  return state.blend && is_unorm(format) && state.blend->rgb.source == SourceAlpha &&
         state.blend->rgb.equation <= BlendEquation::ReverseSubtract &&
         !uses(state.blend->rgb, {SourceColor, OneMinusSourceColor});
}

}  // namespace

SanitizedProgram::SanitizedProgram(ProgramSource source) : source_(std::move(source)) {
  glsl::jit::Instrument instrument = instrument_for({});
  instrument.prepare = [this, prepare = instrument.prepare](glsl::LinkedProgram& linked) {
    prepare(linked);
    add_block_sizes(linked.vertex, block_sizes_);
    add_block_sizes(linked.fragment, block_sizes_);
  };
  first_ = glsl::jit::compile_instrumented(source_, std::move(instrument));
  programs_.emplace(FaultPlan{}, first_);
}

const Program& SanitizedProgram::compiled(const FaultPlan& plan) {
  std::shared_ptr<const Program>& program = programs_[plan];
  if (!program) program = glsl::jit::compile_instrumented(source_, instrument_for(plan));
  return *program;
}

const Program& SanitizedProgram::for_draw(const DrawCall& call, const Framebuffer& framebuffer,
                                          std::set<std::string> feedback) {
  FaultPlan plan = learnt_;
  plan.feedback = std::move(feedback);
  plan.stored_channels = 1U << fragment_output::depth;
  for (std::size_t color = 0; color < framebuffer.colors.size(); ++color) {
    const ColorState& state = call.state.colors[color];
    const Format format = framebuffer.colors[color]->format();
    plan.stored_channels |= stored_components(state, format)
                            << (fragment_output::colors + 4 * color);
    if (fades(state, format)) plan.fading_colors |= 1U << color;
  }
  for (const auto& [name, size] : block_sizes_) {
    const auto block = call.resources.uniforms.find(name);
    const std::size_t supplied = block == call.resources.uniforms.end() ? 0 : block->second.size();
    if (supplied < size) plan.short_blocks[name] = supplied;
  }
  return compiled(plan);
}

void SanitizedProgram::note(const Lessons& lessons) {
  const std::scoped_lock lock(mutex_);
  noted_.sites.insert(lessons.sites.begin(), lessons.sites.end());
  noted_.varyings.insert(lessons.varyings.begin(), lessons.varyings.end());
  noted_.has_unexplained_nan |= lessons.has_unexplained_nan;
}

bool SanitizedProgram::learn() {
  Lessons lessons = std::exchange(noted_, {});
  const auto known = [&] { return learnt_.followed.size() + learnt_.faulty_varyings.size(); };
  const std::size_t before = known();
  learnt_.followed.merge(lessons.sites);
  learnt_.faulty_varyings.merge(lessons.varyings);
  // What was just learnt may explain the NaN.
  if (known() == before) {
    if (!lessons.has_unexplained_nan || learnt_.seeks_nan) return false;
    learnt_.seeks_nan = true;
  }
  programs_.clear();
  return true;
}

}  // namespace ingot::sanitizing
