#include "reference/oracle/quad_machine.hpp"

#include <algorithm>

#include "glsl/front/loop_weights.hpp"
#include "glsl/front/operations.hpp"

namespace ingot::oracle {
namespace {

using glsl::Id;
using glsl::Instruction;
using enum spv::Op;

/// The address that an index out of range gives.
constexpr std::uint32_t nowhere = ~0U;

template <class Function>
void for_each_lane(LaneSet lanes, const Function& function) {
  for (int lane = 0; lane < 4; ++lane) {
    if (lanes[lane]) function(lane);
  }
}

void copy_lane(int lane, std::span<const Quad::Words> from, std::span<Quad::Words> to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i][lane] = from[i][lane];
}

}  // namespace

QuadMachine::QuadMachine(const BoundStage& stage)
    : stage_(stage), layout_(*stage.layout), cells_(layout_.size() - stage.fixed_cells.size()) {}

std::span<const Quad::Words> QuadMachine::readable(Extent extent) const {
  const std::size_t fixed = stage_.fixed_cells.size();
  return extent.first < fixed ? std::span(stage_.fixed_cells).subspan(extent.first, extent.size)
                              : std::span(cells_).subspan(extent.first - fixed, extent.size);
}

std::span<Quad::Words> QuadMachine::writable(Extent extent) {
  return std::span(cells_).subspan(extent.first - stage_.fixed_cells.size(), extent.size);
}

std::span<const Quad::Words> QuadMachine::operand(Id id) const {
  return readable(layout_.value(id));
}

Quad::Words& QuadMachine::scalar(const glsl::ChannelBinding& binding) {
  return writable({layout_.address_of(binding.variable) + binding.scalar, 1})[0];
}

Mask<Quad> QuadMachine::active() const {
  Quad::Words mask{};
  for_each_lane(active_, [&](int lane) { mask[lane] = 1; });
  return Mask<Quad>::from_rep(mask);
}

std::optional<std::uint32_t> QuadMachine::known_handle(const Quad::Words& handle) const {
  const std::uint32_t first = handle[std::countr_zero(active_.to_ulong())];
  bool is_shared = true;
  for_each_lane(active_, [&](int lane) { is_shared = is_shared && handle[lane] == first; });
  return is_shared ? std::optional(first) : std::nullopt;
}

void QuadMachine::reset() { std::ranges::fill(writable(layout_.globals()), Quad::Words{}); }

std::array<Invocation, 4> QuadMachine::run(LaneSet real, LaneSet helpers) {
  active_ = real | helpers;
  ended_.reset();
  invocations_ = {};
  for_each_lane(helpers, [&](int lane) {
    invocations_[lane].iterations = glsl::first_helper_iteration(stage_.max_iterations);
  });
  run_function(stage().module.entry(), {});
  return invocations_;
}

// Always runs the earliest block at which a lane waits. In structured order that makes the lanes
// meet again at the end of each construct, and finish an iteration together.
void QuadMachine::run_function(const glsl::Function& function, std::span<Quad::Words> returned) {
  std::ranges::fill(writable(layout_.locals(function.id)), Quad::Words{});
  std::ranges::fill(returned, Quad::Words{});
  const LaneSet callers = active_;
  const auto outside = static_cast<std::uint32_t>(function.blocks.size());
  Positions positions{};
  while (true) {
    for_each_lane(~callers | ended_, [&](int lane) { positions[lane].block = outside; });
    const std::uint32_t current = std::ranges::min(positions, {}, &Position::block).block;
    if (current == outside) break;
    for (int lane = 0; lane < 4; ++lane) active_[lane] = positions[lane].block == current;

    const glsl::Block& block = function.blocks[current];
    for (std::size_t i = 0; i + 1 < block.instructions.size() && active_.any(); ++i) {
      run_instruction(block.instructions[i], positions);
      if (stage_.observer) stage_.observer->running(*this, block.instructions[i]);
    }
    if (stage_.observer) stage_.observer->running(*this, block.instructions.back());
    for_each_lane(active_, [&](int lane) {
      const Id label = finish_block(block.instructions.back(), lane, returned);
      const std::uint32_t next = label == 0 ? outside : stage().module.block_index(label);
      if (next <= current) count_iteration(function.blocks[next], lane);
      positions[lane] = {.block = next, .came_from = block.label};
    });
  }
  active_ = callers & ~ended_;
}

void QuadMachine::count_iteration(const glsl::Block& header, int lane) {
  invocations_[lane].iterations += header.loop_weight;
  if (invocations_[lane].iterations <= stage_.max_iterations) return;
  invocations_[lane].endless_loop = header.loop_line;
  ended_.set(lane);
}

Id QuadMachine::finish_block(const Instruction& terminator, int lane,
                             std::span<Quad::Words> returned) {
  const std::vector<std::uint32_t>& words = terminator.operands;
  switch (terminator.op) {
    case OpBranch:
      return words[0];
    case OpBranchConditional:
      return operand(words[0])[0][lane] != 0 ? words[1] : words[2];
    case OpSwitch:
      for (std::size_t i = 2; i < words.size(); i += 2) {
        if (operand(words[0])[0][lane] == words[i]) return words[i + 1];
      }
      return words[1];
    case OpReturnValue:
      copy_lane(lane, operand(words[0]), returned);
      return 0;
    case OpKill:
      invocations_[lane].discarded = true;
      ended_.set(lane);
      return 0;
    default:
      return 0;
  }
}

void QuadMachine::run_instruction(const Instruction& instruction, const Positions& positions) {
  const std::vector<std::uint32_t>& words = instruction.operands;
  switch (instruction.op) {
    case OpLoad:
      for_each_lane(active_, [&](int lane) { load(instruction, lane); });
      break;
    case OpStore:
      for_each_lane(active_, [&](int lane) { store(instruction, lane); });
      break;
    case OpAccessChain:
      for_each_lane(active_, [&](int lane) { follow_access_chain(instruction, lane); });
      break;
    case OpFunctionCall:
      call(instruction);
      break;
    case OpPhi:
      for_each_lane(active_, [&](int lane) {
        for (std::size_t i = 0; i < words.size(); i += 2) {
          if (words[i + 1] != positions[lane].came_from) continue;
          copy_lane(lane, operand(words[i]), result(instruction.result));
        }
      });
      break;
    default:
      // This writes the waiting lanes too, which is harmless: they are not in this iteration.
      glsl::execute(instruction, *this);
  }
}

void QuadMachine::load(const Instruction& instruction, int lane) {
  const std::uint32_t address = operand(instruction.operands[0])[0][lane];
  const Extent value = layout_.value(instruction.result);
  if (address == nowhere) {
    for (Quad::Words& cell : writable(value)) cell[lane] = 0;
  } else {
    copy_lane(lane, readable({address, value.size}), writable(value));
  }
}

void QuadMachine::store(const Instruction& instruction, int lane) {
  const std::uint32_t address = operand(instruction.operands[0])[0][lane];
  const Extent value = layout_.value(instruction.operands[1]);
  if (address != nowhere) copy_lane(lane, readable(value), writable({address, value.size}));
}

void QuadMachine::follow_access_chain(const Instruction& instruction, int lane) {
  const glsl::AccessChain& chain = layout_.access_chain(instruction.result);
  const std::uint32_t base = operand(chain.base)[0][lane];
  bool is_inside = base != nowhere;
  std::uint32_t address = base + chain.offset;
  for (const glsl::AccessChain::Step& step : chain.steps) {
    const std::uint32_t index = operand(step.index)[0][lane];
    is_inside = is_inside && index < step.length;
    address += index * step.stride;
  }
  result(instruction.result)[0][lane] = is_inside ? address : nowhere;
}

void QuadMachine::call(const Instruction& instruction) {
  const glsl::Function& function = stage().module.function(instruction.operands[0]);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    std::ranges::copy(operand(instruction.operands[i + 1]), result(function.parameters[i]).begin());
  }
  if (stage_.observer) stage_.observer->entering(*this, instruction);
  run_function(function, result(instruction.result));
}

}  // namespace ingot::oracle
