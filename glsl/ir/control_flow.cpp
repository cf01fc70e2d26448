#include "glsl/ir/control_flow.hpp"

#include <algorithm>
#include <functional>

#include "glsl/ir/loop_exits.hpp"

namespace ingot::glsl::ir {
namespace {

constexpr int max_unrolled_iterations = 64;
constexpr std::size_t max_unrolled_work = 1200;
/// Of the whole shader, hoisted instructions included.
constexpr Value max_size_to_unroll = 40000;

/// Of the `switch` or loop that `header` starts.
std::uint32_t block_count(const Module& module, const Block& header) {
  return module.block_index(header.merge) - module.block_index(header.label);
}

Value selects_any(Value selector, std::span<const Case> cases) {
  Mask<Trace> is_chosen = false;
  for (const Case& each : cases) {
    for (const std::uint32_t value : each.values) {
      is_chosen |= UInt<Trace>::from_rep(selector) == value;
    }
  }
  return is_chosen.rep();
}

}  // namespace

ControlFlow::ControlFlow(Builder& builder, Budget& budget, Values& values, Variables& variables,
                         const Observer& observer, Annotator* annotator)
    : builder_(builder),
      budget_(budget),
      values_(values),
      variables_(variables),
      observer_(observer),
      annotator_(annotator),
      module_(values.stage().module),
      pointers_(module_.bound()) {}

bool ControlFlow::scope(Id label, const auto& body) {
  // Lowering, and all that walks its result, recurses this deep.
  budget_.check(Limit::InlinedNesting, destinations_.size() + 1);
  const Variables::Snapshot before = variables_.snapshot();
  destinations_.push_back({label, builder_.open(Kind::Scope), {}});
  body();
  const std::vector<Variables::Snapshot> exits = std::move(destinations_.back().exits);
  destinations_.pop_back();
  variables_.merge(builder_.close_scope(), before, exits);
  return !exits.empty();
}

void ControlFlow::leave(Id label) {
  // Each scope has an exit, and both keep a snapshot until the scope ends.
  std::uint64_t snapshots = 0;
  for (const Destination& each : destinations_) snapshots += each.exits.size() + 2;
  budget_.check(Limit::JitSteps,
                snapshots * variables_.count() * sizeof(Variables::Snapshot::value_type));
  budget_.spend(4 * (variables_.count() + destinations_.size()));

  Destination& destination =
      *std::ranges::find(destinations_.rbegin(), destinations_.rend(), label, &Destination::label);
  builder_.exit(destination.scope);
  destination.exits.push_back(variables_.snapshot());
}

void ControlFlow::when(Value condition, const auto& body) {
  Variables::Snapshot before = variables_.snapshot();
  builder_.open(Kind::If, condition);
  body();
  builder_.close();
  variables_.restore(std::move(before));
}

bool ControlFlow::call(const glsl::Function& function, const auto& take_result) {
  const std::size_t callers_variables = variables_.count();
  const auto declare = [&](Id id, Id type) {
    return pointers_[id] = variables_.declare(id, module_.scalar_kinds(type));
  };
  calls_.push_back({&function, declare(function.id, function.return_type)});
  const bool returns = scope(function.id, [&] {
    for (const Variable& local : function.locals) {
      if (local.used) declare(local.id, local.type);
    }
    // An OpPhi is a variable that each edge into its block stores to.
    for (const Block& each : function.blocks) {
      for (const glsl::Instruction& instruction : each.instructions) {
        if (instruction.op != spv::Op::OpPhi) break;
        declare(instruction.result, instruction.type);
      }
    }
    lower_from(function.blocks.front().label);
    variables_.keep_first(callers_variables + 1);
  });
  if (returns) take_result(calls_.back().result);
  calls_.pop_back();
  variables_.keep_first(callers_variables);
  return returns;
}

bool ControlFlow::lower_entry(const Pointer& discarded) {
  discarded_ = discarded;
  return call(module_.entry(), [](const Pointer& /*result*/) {});
}

bool ControlFlow::lower_call(const glsl::Instruction& instruction) {
  const glsl::Function& function = module_.function(instruction.operands[0]);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Id argument = instruction.operands[i + 1];
    if (module_.type_of(argument).type_class == TypeClass::Pointer) {
      pointers_[function.parameters[i]] = pointers_[argument];
    } else {
      const std::span<const Value> cells = values_.operand(argument);
      values_.set(function.parameters[i], {cells.begin(), cells.end()});
    }
  }
  return call(function, [&](const Pointer& result) {
    values_.set(instruction.result, variables_.load(result, module_.type(instruction.type).size));
  });
}

void ControlFlow::lower_access_chain(const glsl::Instruction& instruction) {
  const AccessChain chain = module_.access_chain(instruction);
  Pointer pointer = pointers_[chain.base];
  pointer.offset += chain.offset;
  for (const AccessChain::Step& step : chain.steps) {
    const Value index =
        annotator_ ? annotator_->index(instruction, step) : values_.operand(step.index)[0];
    pointer = variables_.index(std::move(pointer), {index, step.length, step.stride});
  }
  pointers_[instruction.result] = std::move(pointer);
}

void ControlFlow::spend_on(const glsl::Instruction& instruction) {
  budget_.set_line(instruction.line);
  const bool is_store = instruction.op == spv::Op::OpStore;
  const glsl::Type& moved =
      is_store ? module_.type_of(instruction.operands[1]) : module_.type(instruction.type);
  budget_.spend(std::uint64_t{16} * (moved.size + 1));
  // Phis and hoisted work take memory, but little of the code generator's time.
  budget_.check(Limit::JitOperations,
                std::max<std::uint64_t>(builder_.work(), builder_.function().size() / 4));
}

bool ControlFlow::lower_instruction(const glsl::Instruction& instruction) {
  builder_.set_line(instruction.line);
  const auto load = [&](Id pointer) {
    values_.set(instruction.result,
                variables_.load(pointers_[pointer], module_.type(instruction.type).size));
  };
  switch (instruction.op) {
    case spv::Op::OpFunctionCall:
      return lower_call(instruction);
    case spv::Op::OpLoad:
      load(instruction.operands[0]);
      break;
    case spv::Op::OpPhi:
      load(instruction.result);
      break;
    case spv::Op::OpStore:
      variables_.store(pointers_[instruction.operands[0]],
                       values_.operand(instruction.operands[1]));
      break;
    case spv::Op::OpAccessChain:
      lower_access_chain(instruction);
      break;
    default:
      values_.compute(instruction);
  }
  return true;
}

void ControlFlow::lower_from(Id label) {
  while (label != 0) {
    if (std::ranges::count(destinations_, label, &Destination::label) != 0) {
      leave(label);
      return;
    }
    const Block& next = block(label);
    if (next.continue_target == 0) {
      label = lower_block(next);
    } else {
      label = scope(next.merge, [&] { lower_loop_and_exits(next); }) ? next.merge : 0;
    }
  }
}

Id ControlFlow::take_edge(const Block& from, Id to) {
  for (const glsl::Instruction& phi : block(to).instructions) {
    if (phi.op != spv::Op::OpPhi) break;
    for (std::size_t i = 0; i < phi.operands.size(); i += 2) {
      if (phi.operands[i + 1] != from.label) continue;
      variables_.store(pointers_[phi.result], values_.operand(phi.operands[i]));
    }
  }
  return to;
}

Id ControlFlow::lower_block(const Block& block) {
  for (std::size_t i = 0; i + 1 < block.instructions.size(); ++i) {
    spend_on(block.instructions[i]);
    if (observer_) observer_(block, block.instructions[i], builder_, values_);
    if (!lower_instruction(block.instructions[i])) return 0;
    if (annotator_) annotator_->lowered(block.instructions[i]);
  }
  const glsl::Instruction& terminator = block.instructions.back();
  spend_on(terminator);
  if (observer_) observer_(block, terminator, builder_, values_);
  switch (terminator.op) {
    case spv::Op::OpBranch:
      return take_edge(block, terminator.operands[0]);
    case spv::Op::OpBranchConditional:
      if (block.merge == 0 || block.continue_target != 0) return lower_branch(block);
      return scope(block.merge, [&] { lower_from(lower_branch(block)); }) ? block.merge : 0;
    case spv::Op::OpSwitch:
      return lower_switch(block);
    case spv::Op::OpKill:
      variables_.store(discarded_, std::array{Trace::constant(true)});
      return module_.entry().id;
    case spv::Op::OpReturnValue:
      variables_.store(calls_.back().result, values_.operand(terminator.operands[0]));
      return calls_.back().function->id;
    default:
      return calls_.back().function->id;
  }
}

Id ControlFlow::lower_branch(const Block& block) {
  const std::vector<std::uint32_t>& operands = block.instructions.back().operands;
  Value condition = values_.operand(operands[0])[0];
  Id yes = operands[1];
  Id no = operands[2];
  if (const auto known = builder_.constant_bits(condition)) {
    return take_edge(block, *known != 0 ? yes : no);
  }
  if (const auto loop = loops_.find(no); loop != loops_.end()) {
    // A loop's own test. Its body must go on outside the `If`, to reach the end of the iteration.
    loop->second.cannot_unroll = true;
    condition = builder_.primitive(Op::MaskNot, condition);
    std::swap(yes, no);
  }
  when(condition, [&] { lower_from(take_edge(block, yes)); });
  return take_edge(block, no);
}

Id ControlFlow::lower_switch(const Block& block) {
  const Id selector = block.instructions.back().operands[0];
  budget_.spend(std::uint64_t{64} * block_count(module_, block));
  const std::vector<std::vector<Case>> groups =
      case_groups(module_, *calls_.back().function, block);
  const auto dispatch = [&] {
    for (const std::vector<Case>& group : std::span(groups).first(groups.size() - 1)) {
      const Value is_chosen = selects_any(values_.operand(selector)[0], group);
      const auto known = builder_.constant_bits(is_chosen);
      if (known == 1U) return enter_cases(block, group);
      if (!known) when(is_chosen, [&] { lower_from(enter_cases(block, group)); });
    }
    return enter_cases(block, groups.back());
  };
  return scope(block.merge, [&] { lower_from(dispatch()); }) ? block.merge : 0;
}

/// Each case is the end of a scope, inside that of the case that it could fall into.
Id ControlFlow::enter_cases(const Block& block, std::span<const Case> cases) {
  if (cases.size() == 1) return take_edge(block, cases[0].label);
  const Value selector = values_.operand(block.instructions.back().operands[0])[0];
  // It takes the lanes that no other does.
  const Case& fallback = *std::ranges::max_element(cases, {}, &Case::is_default);
  const auto dispatch = [&] {
    for (const Case& each : cases) {
      if (&each == &fallback) continue;
      const Value is_chosen = selects_any(selector, {&each, 1});
      const auto known = builder_.constant_bits(is_chosen);
      if (known == 1U) return take_edge(block, each.label);
      if (!known) when(is_chosen, [&] { leave(take_edge(block, each.label)); });
    }
    return take_edge(block, fallback.label);
  };
  const std::function<Id(std::size_t)> reach = [&](std::size_t count) -> Id {
    if (count == 0) return dispatch();
    const Id label = cases[count - 1].label;
    return scope(label, [&] { lower_from(reach(count - 1)); }) ? label : 0;
  };
  return reach(cases.size());
}

/// As with cases, each exit is the end of a scope.
void ControlFlow::lower_loop_and_exits(const Block& header) {
  std::vector<Id> exits;
  if (defers_exits_) {
    std::optional<std::vector<Id>>& known = loops_[header.merge].long_exits;
    if (!known) {
      budget_.spend(std::uint64_t{512} * block_count(module_, header));
      known = long_exits(module_, *calls_.back().function, header);
    }
    exits = *known;
  }
  // An outer loop may have taken one already.
  std::erase_if(exits, [&](Id label) {
    return std::ranges::count(destinations_, label, &Destination::label) != 0;
  });
  has_deferred_exits_ |= !exits.empty();
  const std::function<void(std::size_t)> lower_inside = [&](std::size_t i) {
    if (i == exits.size()) {
      lower_loop(header);
    } else if (scope(exits[i], [&] { lower_inside(i + 1); })) {
      lower_from(exits[i]);
    }
  };
  lower_inside(0);
}

void ControlFlow::lower_loop(const Block& header) {
  const Checkpoint start = checkpoint();
  LoopFacts& facts = loops_[header.merge];
  if (!facts.cannot_unroll && builder_.function().size() < max_size_to_unroll) {
    if (try_to_unroll(header)) return;
    facts.cannot_unroll = true;
    roll_back(start);
  }
  while (!try_loop(header)) roll_back(start);
}

/// False if no lane goes round again.
bool ControlFlow::lower_iteration(const Block& header) {
  return scope(header.label, [&] {
    if (scope(header.continue_target, [&] { lower_from(lower_block(header)); })) {
      lower_from(header.continue_target);
    }
  });
}

bool ControlFlow::try_to_unroll(const Block& header) {
  const std::size_t work_before = builder_.work();
  for (int i = 0; i <= max_unrolled_iterations; ++i) {
    if (!lower_iteration(header)) return true;
    if (loops_[header.merge].cannot_unroll || builder_.work() - work_before > max_unrolled_work)
      break;
  }
  return false;
}

/// Takes the variables that are not known to change as fixed. False if that proves wrong.
bool ControlFlow::try_loop(const Block& header) {
  std::set<Id>& changed = loops_[header.merge].changed_variables;
  builder_.set_line(header.loop_line);
  const Value loop = builder_.open(Kind::Loop);
  Variables::Snapshot at_start = variables_.snapshot();
  std::vector<bool> has_phis(at_start.size());
  for (std::size_t v = 0; v < at_start.size(); ++v) {
    has_phis[v] = changed.contains(variables_.id_of(v));
    if (!has_phis[v]) continue;
    at_start[v] = std::make_shared<std::vector<Value>>(*at_start[v]);
    for (Value& scalar : *at_start[v]) scalar = builder_.loop_phi(loop, scalar);
  }
  variables_.restore(at_start);

  bool holds = true;
  if (lower_iteration(header)) {
    for (std::size_t v = 0; v < at_start.size(); ++v) {
      const std::vector<Value>& next = *variables_.snapshot()[v];
      if (has_phis[v]) {
        for (std::size_t i = 0; i < next.size(); ++i) builder_.set_next((*at_start[v])[i], next[i]);
      } else if (next != *at_start[v]) {
        changed.insert(variables_.id_of(v));
        holds = false;
      }
    }
    builder_.effect(Kind::Repeat, Type::None, {loop}, header.loop_weight);
  }
  builder_.close();
  return holds;
}

ControlFlow::Checkpoint ControlFlow::checkpoint() const {
  Checkpoint checkpoint{builder_.checkpoint(), variables_.snapshot(), {}};
  for (const Destination& each : destinations_) checkpoint.exit_counts.push_back(each.exits.size());
  return checkpoint;
}

void ControlFlow::roll_back(const Checkpoint& checkpoint) {
  builder_.roll_back(checkpoint.builder);
  variables_.restore(checkpoint.variables);
  for (std::size_t i = 0; i < destinations_.size(); ++i) {
    destinations_[i].exits.resize(checkpoint.exit_counts[i]);
  }
}

}  // namespace ingot::glsl::ir
