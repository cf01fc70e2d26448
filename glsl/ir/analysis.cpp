#include "glsl/ir/analysis.hpp"

#include <algorithm>
#include <utility>

namespace ingot::glsl::ir {
namespace {

/// Whether `test` holds for a region between an exit and its scope.
bool any_region_left(const Function& function, Value exit, const auto& test) {
  for (Value r = function.region_of(exit); r != function[exit].operands[0];
       r = function.region_of(r)) {
    if (test(r)) return true;
  }
  return false;
}

bool has_effect(Kind kind) {
  // A loop counts, because one that never ends must fail.
  return kind == Kind::Output || kind == Kind::Discard || kind == Kind::StoreScratch ||
         kind == Kind::ClearScratch || kind == Kind::Repeat || kind == Kind::Report;
}

void remove_unneeded(Function& function, Analysis& analysis) {
  std::vector<bool> needed(function.size());
  std::vector<Value> pending;
  const auto need = [&](Value value) {
    if (value == 0 || needed[value]) return;
    needed[value] = true;
    pending.push_back(value);
  };
  for (Value v = 1; v < function.size(); ++v) {
    if (function[v].kind == Kind::Exit)
      analysis.regions[function[v].operands[0]].exits.push_back(v);
    if (has_effect(function[v].kind)) need(v);
  }
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    const Instruction& instruction = function[value];
    std::ranges::for_each(instruction.operands, need);
    if (!instruction.is_free()) need(function.region_of(value));
    if (instruction.is_region()) need(instruction.immediate);
    if (instruction.kind == Kind::Scope || instruction.kind == Kind::Loop) {
      std::ranges::for_each(analysis.regions[value].exits, need);
    }
    if (instruction.kind == Kind::Phi) {
      std::ranges::for_each(incoming_of(function, analysis, value), need);
    }
  }
  for (Value v = 1; v < function.size(); ++v) {
    if (!needed[v]) function[v].kind = Kind::Nop;
  }
}

bool is_varying(const Function& function, const Analysis& analysis, Value value) {
  const auto varies = [&](Value operand) { return function[operand].rate == Rate::Varying; };
  const Instruction& instruction = function[value];
  switch (instruction.kind) {
    case Kind::Input:
    case Kind::Active:
    case Kind::LoadScratch:
      return true;
    case Kind::Nop:
    case Kind::AllLanes:
      return false;
    case Kind::Phi:
      return analysis.regions.at(instruction.operands[0]).staggers ||
             std::ranges::any_of(incoming_of(function, analysis, value), varies);
    default:
      return std::ranges::any_of(instruction.operands, varies);
  }
}

/// Returns whether it learnt anything.
bool update_scope(const Function& function, Analysis& analysis, Value exit) {
  RegionFacts& facts = analysis.regions.at(function[exit].operands[0]);
  const auto holds_lanes_back = [&](Value region) {
    if (function[region].kind == Kind::If) return function[region].rate == Rate::Varying;
    return analysis.regions.at(region).splits;
  };
  if (facts.splits || !any_region_left(function, exit, holds_lanes_back)) return false;
  facts.splits = true;
  facts.staggers = facts.exits.size() > 1 || leaves_loop(function, exit);
  return true;
}

/// Starts from everything being uniform, so that loop counters can stay so.
void find_rates(Function& function, Analysis& analysis) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (Value v = 1; v < function.size(); ++v) {
      if (function[v].kind == Kind::Exit) {
        changed |= update_scope(function, analysis, v);
      } else if (function[v].rate == Rate::Uniform && is_varying(function, analysis, v)) {
        function[v].rate = Rate::Varying;
        ++analysis.varying_count;
        changed = true;
      }
    }
  }
}

}  // namespace

bool leaves_loop(const Function& function, Value exit) {
  return any_region_left(function, exit, [&](Value r) { return function[r].kind == Kind::Loop; });
}

std::span<const Value> incoming_of(const Function& function, const Analysis& analysis, Value phi) {
  const Value region = function[phi].operands[0];
  const bool of_loop = function[region].kind == Kind::Loop;
  return std::span(function.incoming)
      .subspan(function[phi].immediate, of_loop ? 2 : analysis.regions.at(region).exits.size());
}

Analysis analyze(Function& function) {
  Analysis analysis;
  remove_unneeded(function, analysis);
  find_rates(function, analysis);
  for (Value v = 1; v < function.size(); ++v) {
    const Instruction& instruction = function[v];
    if (instruction.kind == Kind::Phi)
      analysis.regions.at(instruction.operands[0]).phis.push_back(v);
    analysis.reports |= instruction.kind == Kind::Report;
    if (instruction.kind == Kind::Loop) analysis.loops.push_back(v);
    if (instruction.kind == Kind::Active) analysis.last_derivative = v;
    if (instruction.is(Op::DifferenceX) || instruction.is(Op::DifferenceY))
      analysis.last_derivative = v;
    if (instruction.kind != Kind::Exit) continue;
    analysis.has_divergent_loop |=
        analysis.regions.at(instruction.operands[0]).splits && leaves_loop(function, v);
    any_region_left(function, v, [&](Value region) {
      if (function[region].kind == Kind::Scope) analysis.regions.at(region).leaks = true;
      return false;
    });
  }
  return analysis;
}

}  // namespace ingot::glsl::ir
