#include "glsl/ir/fault_marks.hpp"

#include <algorithm>
#include <map>

#include "glsl/ir/annotator.hpp"
#include "glsl/ir/fault_conditions.hpp"
#include "glsl/ir/lower.hpp"
#include "raster/math/common.hpp"

namespace ingot::glsl::ir {
namespace {

using MarkRole = FaultMark::Role;

/// What a pointer points to, in the author's terms.
struct PointedPlace {
  std::string name;
  Storage storage = Storage::Local;
  Id variable = 0;
  /// From the constant indices, in scalars.
  std::uint32_t offset = 0;
  /// Set if it is one known component of a vector.
  std::optional<std::uint32_t> component;
  /// Those that are not known to be in range.
  std::vector<Value> indices;
};

/// glslang passes arguments through variables of this name. What is unset there stays so, to be
/// found under the name that the caller gives it.
constexpr std::string_view argument_copy_name = "param";

std::string joined_name(const std::string& outer, const std::string& member) {
  return outer.empty() ? member : outer + '.' + member;
}

/// Whether a NaN operand can give a result that is no NaN.
bool hides_nan(const glsl::Instruction& instruction) {
  using enum spv::Op;
  static constexpr std::array builtins{
      GLSLstd450FMin,       GLSLstd450FMax,  GLSLstd450FClamp,      GLSLstd450Step,
      GLSLstd450SmoothStep, GLSLstd450FSign, GLSLstd450FaceForward, GLSLstd450Refract};
  const spv::Op op = instruction.op;
  const GLSLstd450 builtin = builtin_of(instruction);
  return (op >= OpFOrdEqual && op <= OpFUnordGreaterThanEqual) || op == OpIsNan ||
         op == OpConvertFToS || op == OpConvertFToU || op == OpBitcast || is_image_operation(op) ||
         (builtin >= GLSLstd450PackSnorm4x8 && builtin <= GLSLstd450PackHalf2x16) ||
         std::ranges::count(builtins, builtin) > 0;
}

class FaultMarker final : public Annotator {
 public:
  FaultMarker(const LinkedStage& stage, const FaultPlan& plan)
      : stage_(stage),
        module_(stage.module),
        plan_(plan),
        places_(module_.bound()),
        subjects_(module_.bound()) {
    const auto add = [&](const Variable& variable) {
      places_[variable.id] = {variable.name, variable.storage, variable.id};
    };
    std::ranges::for_each(module_.globals(), add);
    for (const glsl::Function& function : module_.functions()) {
      std::ranges::for_each(function.locals, add);
      for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        places_[function.parameters[i]].name = function.parameter_names[i];
        subjects_[function.parameters[i]] = function.parameter_names[i];
      }
    }
    for (const UniformSource& source : stage.uniform_sources) {
      const auto supplied = plan.short_blocks.find(source.name);
      if (supplied == plan.short_blocks.end()) continue;
      for (const UniformSource::Word& word : source.words) {
        if (word.from >= supplied->second) missing_words_[word.to] = source.name;
      }
    }
  }

  MarkedFunction finish(Function function) && {
    return {std::move(function), std::move(marks_), std::move(sites_)};
  }

  void begin(Builder& builder, Values& values) override {
    builder_ = &builder;
    values_ = &values;
    marks_.clear();
  }

  Value unset(Value zero) override { return mark(zero, {MarkRole::Unset}); }

  Value index(const glsl::Instruction& chain, const AccessChain::Step& step) override {
    const Value index = values_->operand(step.index)[0];
    const FaultCondition outside{Fault::Index,
                                 "[]",
                                 UInt<Trace>::from_rep(index) >= step.length,
                                 {index, Trace::constant(step.length)}};
    const Value marked = arises(index, outside, chain.line, place_of(chain, step.index).name);
    if (!builder_->constant_bits(marked)) chain_indices_.push_back(marked);
    return marked;
  }

  void lowered(const glsl::Instruction& instruction) override {
    using enum spv::Op;
    if (instruction.op == OpAccessChain) {
      PointedPlace place = place_of(instruction);
      place.offset += module_.access_chain(instruction).offset;
      place.indices.insert(place.indices.end(), chain_indices_.begin(), chain_indices_.end());
      chain_indices_.clear();
      places_[instruction.result] = std::move(place);
    } else if (instruction.op == OpLoad) {
      mark_load(instruction);
    } else if (instruction.op == OpFunctionCall) {
      const std::string& name = module_.function(instruction.operands[0]).name;
      subjects_[instruction.result] = name;
      for (Value& cell : values_->result(instruction.result)) {
        cell = read(cell, Fault::MissingReturn, instruction.line, name);
      }
    } else if (instruction.op != OpStore && instruction.op != OpPhi) {
      mark_operation(Results(instruction, *values_));
    }
  }

  void output(const ChannelBinding& binding, Value value) override {
    const Variable& variable =
        *std::ranges::find(module_.globals(), binding.variable, &Variable::id);
    std::string name = variable.name;
    Id type = variable.type;
    std::uint32_t scalar = binding.scalar;
    for (const Member& member : module_.type(variable.type).members) {
      if (member.first_scalar > binding.scalar) break;
      name = joined_name(variable.name, member.name);
      type = member.type;
      scalar = binding.scalar - member.first_scalar;
    }
    const bool is_vector = module_.type(type).type_class == TypeClass::Vector;
    leave(value, binding.channel, variable.first_use, name, is_vector ? 1U << scalar : 0);
  }

  /// Marks the outputs that no line mentions.
  void end() override {
    const Line last = module_.entry().blocks.back().instructions.back().line;
    const int first = is_fragment() ? fragment_output::colors : 0;
    for (int channel = first; channel < std::max(stage_.output_channels, first + 4); ++channel) {
      if (std::ranges::count(stage_.outputs, channel, &ChannelBinding::channel) > 0) continue;
      const std::uint32_t bit = is_varying(channel) ? 0 : 1U << (channel - first) % 4;
      leave(unset(Trace::constant(0.0F)), channel, last, unwritten_name(channel), bit);
    }
  }

 private:
  [[nodiscard]] bool is_fragment() const { return module_.stage() == Stage::Fragment; }
  [[nodiscard]] bool is_varying(int output_channel) const {
    return !is_fragment() && output_channel >= vertex_output::varyings;
  }

  [[nodiscard]] std::string unwritten_name(int channel) const {
    if (!is_fragment()) return is_varying(channel) ? "" : "gl_Position";
    const auto color = static_cast<std::uint32_t>(channel - fragment_output::colors) / 4;
    for (const Variable& global : module_.globals()) {
      if (global.storage == Storage::Output && !global.decorations.built_in &&
          global.decorations.location.value_or(0) == color) {
        return global.name;
      }
    }
    return {};
  }

  /// Where a chain leads, or how far it has got when it comes to `until`.
  [[nodiscard]] PointedPlace place_of(const glsl::Instruction& chain, Id until = 0) const {
    PointedPlace place = places_[chain.operands[0]];
    Id part = module_.type_of(chain.operands[0]).element;
    for (const Id index : std::span(chain.operands).subspan(1)) {
      const glsl::Type& outer = module_.type(part);
      if (outer.type_class == TypeClass::Struct) {
        const Member& member = outer.members[module_.constant(index)[0]];
        place.name = joined_name(place.name, member.name);
        part = member.type;
        continue;
      }
      if (index == until) break;
      if (outer.type_class == TypeClass::Vector && module_.is_constant(index)) {
        place.component = module_.constant(index)[0] % 4;
      }
      part = outer.element;
    }
    return place;
  }

  std::uint32_t site(Fault fault, Line line, const std::string& variable,
                     const std::string& operation = {}, int varying = -1) {
    FaultSite made{module_.location(line).file, line.line, fault, variable, operation, varying};
    const auto [entry, is_new] = site_numbers_.try_emplace(made, sites_.size());
    if (is_new) sites_.push_back(std::move(made));
    return entry->second;
  }

  [[nodiscard]] const Instruction& definition(Value value) const {
    return builder_->function()[value];
  }

  Value mark(Value value, FaultMark note) {
    Rate rate = note.condition != 0 ? definition(note.condition).rate : Rate::Constant;
    for (const Value source : note.sources) rate = std::max(rate, definition(source).rate);
    marks_.push_back(std::move(note));
    return builder_->mark(value, rate, marks_.size() - 1);
  }

  Value arises(Value value, const FaultCondition& condition, Line line, const std::string& variable,
               int varying = -1) {
    if (builder_->constant_bits(condition.holds.rep()) == 0U) return value;
    return mark(value, {MarkRole::Arises,
                        site(condition.fault, line, variable, condition.operation, varying),
                        condition.holds.rep(), condition.details});
  }

  /// Marks hide values from the builder, so those that were plainly computed get none.
  [[nodiscard]] bool may_be_unset(Value value) const {
    const Instruction& made = definition(value);
    if (made.kind == Kind::Mark) return marks_[made.immediate].role == MarkRole::Unset;
    return made.kind == Kind::Phi || made.is(Op::Select) || made.is(Op::BitsToFloat) ||
           (made.kind == Kind::Primitive && made.type == Type::Mask);
  }

  Value read(Value value, Fault fault, Line line, const std::string& name, std::uint32_t bit = 0) {
    if (!may_be_unset(value)) return value;
    return mark(value, {.role = MarkRole::Read, .site = site(fault, line, name), .number = bit});
  }

  void leave(Value value, int channel, Line line, const std::string& name, std::uint32_t bit) {
    value = read(value, is_varying(channel) ? Fault::UnsetVarying : Fault::UnsetOutput, line, name,
                 bit);
    if (!is_fragment() && !is_varying(channel)) {
      const Mask<Trace> is_infinite = isinf(Float<Trace>::from_rep(value));
      value = arises(value, {Fault::InfinitePosition, "", is_infinite}, line, name);
    }
    if (definition(value).kind == Kind::Constant && definition(value).type == Type::Float) {
      value =
          arises(value, {Fault::NotANumber, "", isnan(Float<Trace>::from_rep(value))}, line, name);
    }
    trap_nan(value);
    mark(value, {.role = MarkRole::Output, .number = static_cast<std::uint32_t>(channel)});
  }

  void trap_nan(Value value) {
    const Instruction& made = definition(value);
    const bool is_texel = made.kind == Kind::Mark &&
                          marks_[made.immediate].role == MarkRole::Opaque &&
                          marks_[made.immediate].condition == 0;
    if (plan_.seeks_nan || made.type != Type::Float || made.kind == Kind::Input || is_texel) return;
    mark(value, {MarkRole::NanTrap});
  }

  /// `scalar` counts from the start of the variable.
  Value mark_supplied(Value value, const PointedPlace& place, std::uint32_t scalar, Line line) {
    if (place.storage == Storage::Uniform && !missing_words_.empty()) {
      const auto binding =
          std::ranges::find(stage_.uniforms, place.variable, &UniformBinding::variable);
      const auto block = missing_words_.find(binding->first_word + scalar);
      if (block == missing_words_.end()) return value;
      return arises(value, {Fault::UnboundBlock, block->second, true}, line, place.name);
    }
    if (place.storage != Storage::Input || !is_fragment()) return value;
    const auto first = std::ranges::find(stage_.inputs, place.variable, &ChannelBinding::variable);
    if (first == stage_.inputs.end()) return value;
    const int varying = first->channel + static_cast<int>(scalar) - fragment_input::varyings;
    if (!plan_.faulty_varyings.contains(varying)) return value;
    return arises(value, {Fault::Inherited, "", true}, line, place.name, varying);
  }

  void mark_load(const glsl::Instruction& load) {
    const PointedPlace& place = places_[load.operands[0]];
    subjects_[load.result] = place.name;
    const bool is_settable = place.storage == Storage::Local || place.storage == Storage::Private ||
                             place.storage == Storage::Output;
    const bool is_vector = module_.type(load.type).type_class == TypeClass::Vector;
    const std::span<Value> cells = values_->result(load.result);
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
      Value& cell = cells[i];
      if (!is_settable) {
        cell = mark_supplied(cell, place, place.offset + i, load.line);
      } else if (place.name != argument_copy_name) {
        const std::uint32_t bit =
            is_vector || place.component ? 1U << place.component.value_or(i) : 0;
        cell = read(cell, Fault::UnsetVariable, load.line, place.name, bit);
      }
      if (!place.indices.empty()) {
        cell = mark(cell, {.role = MarkRole::Indexed, .sources = place.indices});
      }
    }
  }

  /// Scalar `i` of each operand, or all their scalars.
  std::vector<Value> scalars_of(std::span<const Id> operands, std::optional<std::size_t> i = {}) {
    std::vector<Value> scalars;
    for (const Id id : operands) {
      const std::span<const Value> cells = values_->operand(id);
      const std::span<const Value> taken = i && cells.size() > 1 ? cells.subspan(*i, 1) : cells;
      scalars.insert(scalars.end(), taken.begin(), taken.end());
    }
    return scalars;
  }

  /// Says what scalar `i` of the result depends on, where its primitives would mislead.
  Value mark_meaning(const Results& in, std::span<const Id> operands, std::size_t i) {
    const glsl::Instruction& instruction = in.instruction();
    const spv::Op op = instruction.op;
    const GLSLstd450 builtin = builtin_of(instruction);
    const Value cell = in.result()[i];
    if (builder_->constant_bits(cell)) return cell;
    if (is_image_operation(op)) {
      return mark(cell, {.role = MarkRole::Opaque, .sources = scalars_of(operands)});
    }
    if (builtin == GLSLstd450FMix) {
      return mark(cell, {.role = MarkRole::Mix, .sources = scalars_of(operands, i)});
    }
    if (op == spv::Op::OpFOrdEqual || op == spv::Op::OpFUnordNotEqual) {
      const char* name = op == spv::Op::OpFOrdEqual ? "==" : "!=";
      return mark(cell, {.role = MarkRole::Equality,
                         .site = site(Fault::FloatEquality, instruction.line,
                                      subjects_[instruction.result], name),
                         .sources = scalars_of(operands, i)});
    }
    if (!family_of(builtin) && builtin != GLSLstd450Pow && !is_derivative(op)) return cell;
    return mark(cell, {.role = MarkRole::Opaque,
                       .condition = (!is_exact_everywhere(in, i)).rep(),
                       .sources = scalars_of(operands, i)});
  }

  void mark_operation(const Results& in) {
    const glsl::Instruction& instruction = in.instruction();
    const std::vector<Id> operands = value_operands(in);
    std::string& subject = subjects_[instruction.result];
    for (const Id id : operands) {
      if (subject.empty()) subject = subjects_[id];
    }
    if (hides_nan(instruction)) {
      for (const Value scalar : scalars_of(operands)) trap_nan(scalar);
    }

    // Conditions may look at any scalar of the result, so none is replaced before the end.
    std::vector<Value> cells(in.result().size());
    std::vector<FaultCondition> conditions;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = mark_meaning(in, operands, i);
      if (i == 0 || !is_image_operation(instruction.op))
        conditions = fault_conditions(in, i, plan_);
      for (const FaultCondition& condition : conditions) {
        const std::string& blamed = subjects_[operands[condition.blamed]];
        cells[i] = arises(cells[i], condition, instruction.line, blamed.empty() ? subject : blamed);
      }
    }
    std::ranges::copy(cells, in.result().begin());
  }

  const LinkedStage& stage_;
  const Module& module_;
  const FaultPlan& plan_;
  Builder* builder_ = nullptr;
  Values* values_ = nullptr;
  /// By pointer.
  std::vector<PointedPlace> places_;
  /// By value: the first variable that it is computed from.
  std::vector<std::string> subjects_;
  /// Of the chain that is being lowered.
  std::vector<Value> chain_indices_;
  /// The uniform words that the draw lacks, with their block's name.
  std::map<std::uint32_t, std::string> missing_words_;
  std::vector<FaultMark> marks_;
  std::vector<FaultSite> sites_;
  std::map<FaultSite, std::uint32_t> site_numbers_;
};

}  // namespace

MarkedFunction mark_faults(const LinkedStage& stage, const Variant& variant,
                           const FaultPlan& plan) {
  FaultMarker marker(stage, plan);
  Function function = lower(stage, variant, {}, &marker);
  return std::move(marker).finish(std::move(function));
}

}  // namespace ingot::glsl::ir
