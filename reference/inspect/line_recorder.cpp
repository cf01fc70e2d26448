#include "reference/inspect/line_recorder.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "passes/pack/text.hpp"
#include "reference/inspect/stage_index.hpp"
#include "reference/oracle/interpreter.hpp"
#include "reference/oracle/quad_machine.hpp"

namespace ingot {
namespace {

using glsl::Id;
using glsl::Instruction;
using oracle::QuadMachine;
using EventKind = TraceEvent::Kind;

constexpr std::uint32_t most_traced_scalars = 16;

TracedValue::Scalar scalar_of(glsl::ScalarKind kind, std::uint32_t word) {
  if (kind == glsl::ScalarKind::Float) return std::bit_cast<float>(word);
  if (kind == glsl::ScalarKind::Bool) return word != 0;
  return kind == glsl::ScalarKind::Int ? std::int64_t{static_cast<std::int32_t>(word)}
                                       : std::int64_t{word};
}

/// `word_at` gives each of the type's scalars.
TracedValue typed_value(std::string name, const glsl::Module& module, Id type,
                        const auto& word_at) {
  const std::uint32_t size = module.type(type).size;
  TracedValue value{.name = std::move(name), .has_more = size > most_traced_scalars};
  for (std::uint32_t i = 0; i < std::min(size, most_traced_scalars); ++i) {
    value.scalars.push_back(scalar_of(module.kind_at(type, i), word_at(i)));
  }
  return value;
}

bool is_part_of(std::string_view name, std::string_view variable) {
  if (!name.starts_with(variable)) return false;
  return name.size() == variable.size() || name[variable.size()] == '.' ||
         name[variable.size()] == '[';
}

}  // namespace

class RecordedProgram::Recorder final : public oracle::Observer {
 public:
  Recorder(ProgramSource source, LineFilter filter)
      : source_(std::move(source)), filter_(std::move(filter)) {}

  void begin(Stage stage, int lane, const ReadDescriber& describe) {
    stage_ = stage;
    lane_ = lane;
    describe_ = &describe;
    calls_.assign(1, {});
    execution_ = {};
    kept_lines_ = 0;
    has_begun_ = false;
  }

  std::optional<Execution> finish() {
    if (filter_.most_lines == 0) return std::nullopt;
    // A discard, or a loop that never ends, leaves calls open.
    while (calls_.size() > 1) leave_call({});
    close_line();
    execution_.lines = std::move(calls_.back().lines);
    return std::move(execution_);
  }

  void entering(QuadMachine& machine, const Instruction& call) override {
    if (!follows(machine)) return;
    const glsl::Function& function = module().function(call.operands[0]);
    TraceEvent event{.kind = EventKind::Call, .value = {.name = function.name}};
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      const Id argument = call.operands[i + 1];
      if (module().type_of(argument).type_class != glsl::TypeClass::Pointer) {
        event.arguments.push_back(value_of(function.parameter_names[i], argument));
      } else if (auto copy = argument_copies_.extract(argument)) {
        copy.mapped().name = function.parameter_names[i];
        event.arguments.push_back(std::move(copy.mapped()));
      }
    }
    open_line(call);
    calls_.push_back({.event = std::move(event)});
  }

  void running(QuadMachine& machine, const Instruction& instruction) override {
    using enum spv::Op;
    if (machine.active().rep()[lane_] == 0) return;
    machine_ = &machine;
    if (instruction.op == OpReturn && is_in_main(instruction)) {
      execution_.outputs = globals(glsl::Storage::Output);
    }
    if (!follows(machine)) return;
    const std::vector<std::uint32_t>& words = instruction.operands;
    switch (instruction.op) {
      case OpAccessChain:
        name_access_chain(instruction);
        break;
      case OpLoad:
        note_access(instruction, EventKind::Read, instruction.result);
        break;
      case OpStore:
        note_access(instruction, EventKind::Write, words[1]);
        break;
      case OpFunctionCall:
        leave_call(value_of("", instruction.result));
        break;
      case OpBranchConditional:
      case OpSwitch:
        if (module().is_constant(words[0]) || index().short_circuits.contains(&instruction)) break;
        add(instruction, {.kind = EventKind::Condition, .value = value_of("", words[0])});
        break;
      case OpKill:
        add(instruction, {.kind = EventKind::Discard});
        break;
      default:
        if (instruction.op >= OpImageSampleImplicitLod && instruction.op <= OpImageDrefGather) {
          note_texture_read(instruction);
        } else if (instruction.op == OpReturnValue ||
                   index().written_jumps.contains(&instruction)) {
          open_line(instruction);
        }
    }
  }

 private:
  /// A function that has not returned.
  struct OpenCall {
    TraceEvent event;
    std::vector<TracedLine> lines;
    /// What its caller shows of it, if it is too deep to have lines.
    std::vector<TraceEvent> effects;

    std::optional<TracedLine> line;
    glsl::Line place;
    /// Meeting one of these again begins the line's next time.
    std::set<const Instruction*> seen;
  };

  [[nodiscard]] const glsl::Module& module() const { return machine_->stage().module; }
  [[nodiscard]] StageIndex& index() { return *indices_.at(static_cast<std::size_t>(stage_)); }
  [[nodiscard]] bool is_too_deep() const {
    return filter_.call_depth && std::cmp_greater(calls_.size() - 1, *filter_.call_depth);
  }
  [[nodiscard]] bool is_in_main(const Instruction& terminator) const {
    return std::ranges::any_of(module().entry().blocks, [&](const glsl::Block& block) {
      return &block.instructions.back() == &terminator;
    });
  }

  bool follows(QuadMachine& machine) {
    if (machine.active().rep()[lane_] == 0) return false;
    machine_ = &machine;
    if (!std::exchange(has_begun_, true)) {
      auto& known = indices_.at(static_cast<std::size_t>(stage_));
      if (!known)
        known.emplace(stage_ == Stage::Vertex ? source_.vertex : source_.fragment, module());
      execution_.inputs = globals(glsl::Storage::Input);
    }
    return !execution_.is_cut_short;
  }

  [[nodiscard]] std::uint32_t word_of(Id id, std::size_t scalar = 0) const {
    return machine_->operand(id)[scalar][lane_];
  }

  [[nodiscard]] TracedValue value_of(std::string name, Id id) const {
    return typed_value(std::move(name), module(), module().type_id_of(id),
                       [&](std::uint32_t i) { return word_of(id, i); });
  }

  [[nodiscard]] std::vector<TracedValue> globals(glsl::Storage storage) const {
    std::vector<TracedValue> values;
    for (const glsl::Variable& global : module().globals()) {
      if (global.storage != storage || !global.used) continue;
      const auto add_part = [&](const std::string& name, Id type, std::uint32_t first) {
        values.push_back(typed_value(name, module(), type, [&](std::uint32_t i) {
          return machine_->scalar({global.id, first + i})[lane_];
        }));
      };
      const std::vector<glsl::Member>& members = module().type(global.type).members;
      if (members.empty()) add_part(global.name, global.type, 0);
      for (const glsl::Member& member : members) {
        if (member.decorations.built_in.value_or(spv::BuiltIn::Position) != spv::BuiltIn::Position)
          continue;
        add_part(global.name + (global.name.empty() ? "" : ".") + member.name, member.type,
                 member.first_scalar);
      }
    }
    return values;
  }

  void name_access_chain(const Instruction& chain) {
    Place place = index().places[chain.operands[0]];
    const bool is_hidden = place.name.empty() && !place.is_global;
    Id type = module().type_of(chain.operands[0]).element;
    for (const Id subscript : std::span(chain.operands).subspan(1)) {
      const glsl::Type& outer = module().type(type);
      const std::uint32_t at = word_of(subscript);
      type = outer.element;
      if (outer.type_class == glsl::TypeClass::Struct) {
        place.name += (place.name.empty() ? "" : ".") + outer.members[at].name;
        type = outer.members[at].type;
      } else if (outer.type_class == glsl::TypeClass::Vector && module().is_constant(subscript) &&
                 at < 4) {
        place.name += {'.', "xyzw"[at]};
      } else {
        place.name += fmt::format("[{}]", static_cast<std::int32_t>(at));
      }
    }
    index().places[chain.result] = is_hidden ? Place{} : place;
  }

  void note_access(const Instruction& instruction, EventKind kind, Id value) {
    const Id pointer = instruction.operands[0];
    const Place& place = index().places[pointer];
    const glsl::Type& type = module().type_of(value);
    if (type.members.empty() && type.kind == glsl::ScalarKind::Sampler) return;
    if (place.name.empty()) {
      if (kind == EventKind::Write) argument_copies_[pointer] = value_of("", value);
    } else if (!is_too_deep() || (kind == EventKind::Write && place.is_global)) {
      add(instruction, {.kind = kind, .value = value_of(place.name, value)});
    }
  }

  void note_texture_read(const Instruction& instruction) {
    using enum spv::Op;
    using Mask = spv::ImageOperandsMask;
    const std::vector<std::uint32_t>& words = instruction.operands;
    const std::uint32_t handle = word_of(words[0]);
    const std::vector<glsl::SamplerSlot>& slots = machine_->stage().samplers;
    if (handle == 0 || handle > slots.size()) return;

    TextureRead read{.sampler = slots[handle - 1].name, .is_fetch = instruction.op == OpImageFetch};
    const TracedValue at = value_of("at", words[1]);
    const bool is_plain = read.is_fetch || instruction.op <= OpImageSampleExplicitLod;
    const auto offsets = static_cast<std::uint32_t>(Mask::ConstOffset | Mask::Offset);
    if (is_plain && at.scalars.size() == 2 && (words.size() < 3 || (words[2] & offsets) == 0)) {
      const auto as_float = [](auto scalar) { return static_cast<float>(scalar); };
      read.coordinate = {std::visit(as_float, at.scalars[0]), std::visit(as_float, at.scalars[1])};
    }
    add(instruction, {.kind = EventKind::Texture,
                      .value = value_of(read.sampler, instruction.result),
                      .arguments = {at},
                      .origin = (*describe_)(read)});
  }

  void add(const Instruction& instruction, TraceEvent event) {
    if (is_too_deep()) {
      std::vector<TraceEvent>& effects = calls_.back().effects;
      if (event.kind != EventKind::Condition && effects.size() < filter_.most_lines) {
        effects.push_back(std::move(event));
      }
      return;
    }
    open_line(instruction);
    std::vector<TraceEvent>& events = calls_.back().line->events;
    const auto says_the_same = [&](const TraceEvent& other) { return other.value == event.value; };
    if (event.kind == EventKind::Read && std::ranges::any_of(events, says_the_same)) return;
    events.push_back(std::move(event));
  }

  void open_line(const Instruction& instruction) {
    if (is_too_deep()) return;
    const glsl::Line place = index().line_of(instruction);
    OpenCall& call = calls_.back();
    if (call.line && call.place == place && call.seen.insert(&instruction).second) return;
    close_line();
    call.line = {module().location(place), printable(index().statement_at(place))};
    call.place = place;
    call.seen = {&instruction};
  }

  /// Of the innermost call.
  [[nodiscard]] bool is_wanted(const TracedLine& line) const {
    if (filter_.read.empty() && filter_.written.empty() && filter_.functions.empty()) return true;
    const std::string function = calls_.size() == 1 ? "main" : calls_.back().event.value.name;
    if (std::ranges::count(filter_.functions, function) > 0) return true;
    return std::ranges::any_of(line.events, [&](const TraceEvent& event) {
      const auto is_named = [&](const std::string& name) {
        return is_part_of(event.value.name, name);
      };
      if (event.kind == EventKind::Call) return !event.lines.empty();
      return std::ranges::any_of(event.kind == EventKind::Write ? filter_.written : filter_.read,
                                 is_named);
    });
  }

  void close_line() {
    OpenCall& call = calls_.back();
    std::optional<TracedLine> line = std::exchange(call.line, std::nullopt);
    if (!line || !is_wanted(*line)) return;
    const auto has_lines = [](const TraceEvent& event) { return !event.lines.empty(); };
    if (kept_lines_++ >= filter_.most_lines) {
      execution_.is_cut_short = true;
      if (std::ranges::none_of(line->events, has_lines)) return;
    }
    call.lines.push_back(std::move(*line));
  }

  void leave_call(TracedValue returned) {
    close_line();
    OpenCall call = std::move(calls_.back());
    calls_.pop_back();
    std::vector<TraceEvent>& events =
        is_too_deep() ? calls_.back().effects : calls_.back().line->events;
    if (!is_too_deep()) {
      returned.name = call.event.value.name;
      call.event.value = std::move(returned);
      call.event.lines = std::move(call.lines);
      events.push_back(std::move(call.event));
    }
    // A loop in a call that has no lines must not fill the memory either.
    const std::size_t room = filter_.most_lines - std::min(filter_.most_lines, events.size());
    std::ranges::move(std::span(call.effects).first(std::min(room, call.effects.size())),
                      std::back_inserter(events));
  }

  ProgramSource source_;
  LineFilter filter_;
  std::array<std::optional<StageIndex>, 2> indices_;

  Stage stage_ = Stage::Vertex;
  int lane_ = 0;
  const ReadDescriber* describe_ = nullptr;
  QuadMachine* machine_ = nullptr;
  bool has_begun_ = false;
  /// The first is `main`.
  std::vector<OpenCall> calls_;
  std::map<Id, TracedValue> argument_copies_;
  std::size_t kept_lines_ = 0;
  Execution execution_;
};

RecordedProgram::RecordedProgram(const ProgramSource& source, LineFilter filter)
    : recorder_(std::make_unique<Recorder>(source, std::move(filter))),
      program_(interpret_observed_glsl(source, *recorder_)) {}

RecordedProgram::~RecordedProgram() = default;

std::optional<Execution> RecordedProgram::record(Stage stage, int lane,
                                                 const ReadDescriber& describe,
                                                 const std::function<void()>& shade) {
  recorder_->begin(stage, lane, describe);
  shade();
  return recorder_->finish();
}

}  // namespace ingot
