#include "glsl/ir/lower.hpp"

#include <algorithm>

#include "glsl/ir/control_flow.hpp"
#include "glsl/ir/packing.hpp"

namespace ingot::glsl::ir {
namespace {

/// One attempt at a stage: ties its globals to channels and parameters, around `main`.
class StageLowering {
 public:
  StageLowering(const LinkedStage& stage, const Variant& variant, Budget& budget,
                std::set<Id>& in_scratch, const Observer& observer, Annotator* annotator)
      : stage_(stage),
        variant_(variant),
        annotator_(annotator),
        values_(builder_, stage, variant),
        variables_(builder_, budget, in_scratch, trace_varier(stage, variant), annotator),
        control_flow_(builder_, budget, values_, variables_, observer, annotator) {}

  ControlFlow& control_flow() { return control_flow_; }

  Function run() {
    if (annotator_) annotator_->begin(builder_, values_);
    declare_globals();
    for (const ChannelBinding& binding : stage_.inputs) {
      variables_.store(pointer_to(binding), std::array{input(binding)});
    }
    const Pointer discarded = variables_.declare(0, {ScalarKind::Bool});
    if (control_flow_.lower_entry(discarded)) {
      write_outputs();
      const Value mask = variables_.load(discarded, 1)[0];
      if (builder_.constant_bits(mask) != 0U) builder_.effect(Kind::Discard, Type::None, {mask});
      if (annotator_) annotator_->end();
    }
    if (!annotator_) variables_.move_evenly_indexed_to_scratch();
    Function function = std::move(builder_).finish();
    function.copy = copy_;
    return function;
  }

 private:
  [[nodiscard]] bool is_fragment() const { return stage_.module.stage() == Stage::Fragment; }

  void declare_globals() {
    const Module& module = stage_.module;
    for (const Variable& global : module.globals()) {
      if (!global.used && global.storage != Storage::Input && global.storage != Storage::Output)
        continue;
      std::vector<ScalarKind> kinds = module.scalar_kinds(global.type);
      Pointer pointer;
      if (global.storage == Storage::Uniform) {
        const auto binding =
            std::ranges::find(stage_.uniforms, global.id, &UniformBinding::variable);
        pointer = variables_.declare_uniform(global.id, std::move(kinds), binding->first_word,
                                             stage_.default_uniform_words);
      } else if (global.storage == Storage::Table) {
        pointer = variables_.declare_table(global.id, std::move(kinds),
                                           module.constant(global.initializer));
      } else {
        pointer = variables_.declare(global.id, std::move(kinds));
      }
      control_flow_.bind(global.id, std::move(pointer));
    }
  }

  [[nodiscard]] Pointer pointer_to(const ChannelBinding& binding) const {
    return {.variable = control_flow_.pointer(binding.variable).variable, .offset = binding.scalar};
  }

  Value input(const ChannelBinding& binding) {
    const int varying = binding.channel - fragment_input::varyings;
    if (is_fragment() && varying >= 0 && variant_.constant_varyings[varying]) {
      return from_word(binding.kind, trace_constant_varying(stage_, varying));
    }
    const bool is_per_row =
        binding.channel < 64 && (variant_.row_inputs >> binding.channel & 1U) != 0;
    // With no conversion, it is loaded where it is used and holds no register meanwhile.
    const Type type = binding.kind == ScalarKind::Float ? Type::Float : Type::Int;
    const Value value = is_per_row ? builder_.row_input(type, binding.channel)
                                   : builder_.input(type, binding.channel);
    return type == Type::Float ? value : from_word(binding.kind, value);
  }

  void write_outputs() {
    std::vector<Value> words(stage_.output_channels, Trace::constant(0));
    if (is_fragment() && !words.empty()) words[fragment_output::depth] = 0;
    for (const ChannelBinding& binding : stage_.outputs) {
      const Value value = variables_.load(pointer_to(binding), 1)[0];
      if (annotator_) annotator_->output(binding, value);
      words[binding.channel] = to_word(binding.kind, value);
    }
    for (int color = 0; color < max_color_targets; ++color) {
      if ((variant_.packed_colors >> color & 1U) == 0) continue;
      const std::span channels = std::span(words).subspan(fragment_output::colors + 4 * color, 4);
      const PackedColor packed = pack_color(builder_, stage_, variant_, make_vec<4>([&](int i) {
                                              return from_bits(UInt<Trace>::from_rep(channels[i]));
                                            }));
      std::ranges::fill(channels, 0);
      channels[0] = packed.word;
      if (color == 0) copy_ = packed.copy;
    }
    for (std::uint32_t channel = 0; channel < words.size(); ++channel) {
      if (words[channel] != 0) builder_.effect(Kind::Output, Type::None, {words[channel]}, channel);
    }
  }

  const LinkedStage& stage_;
  const Variant& variant_;
  Annotator* annotator_;
  Builder builder_;
  Trace::Recording recording_{builder_};
  Values values_;
  Variables variables_;
  ControlFlow control_flow_;
  std::optional<Copy> copy_;
};

}  // namespace

Function lower(const LinkedStage& stage, const Variant& variant, const Observer& observer,
               Annotator* annotator) {
  Budget budget(stage.module);
  std::set<Id> in_scratch;
  bool defers_exits = !observer && annotator == nullptr;
  while (true) {
    const std::size_t known = in_scratch.size();
    StageLowering lowering(stage, variant, budget, in_scratch, observer, annotator);
    if (defers_exits) lowering.control_flow().defer_long_exits();
    Function function = lowering.run();
    if (lowering.control_flow().has_deferred_exits() &&
        std::ranges::count(function.instructions, Kind::Active, &Instruction::kind) != 0) {
      defers_exits = false;
    } else if (in_scratch.size() == known) {
      return function;
    }
  }
}

}  // namespace ingot::glsl::ir
