// Builds the marked function again, without its marks and with each value's shadows. A fault passes
// to a result from the operands that matter, and from a branch to the values that the branch picks.
#include "glsl/ir/fault_flow.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "glsl/ir/analysis.hpp"
#include "glsl/ir/fault_marks.hpp"
#include "glsl/ir/fault_reports.hpp"
#include "glsl/ir/lower.hpp"
#include "raster/math/basic.hpp"

namespace ingot::glsl::ir {
namespace {

/// What is known of a marked function before it is built again.
struct FlowFacts {
  explicit FlowFacts(const MarkedFunction& marked);

  /// By scope or loop.
  std::map<Value, std::vector<Value>> phis;
  std::map<Value, std::vector<Value>> exits;
  /// By scope: the last exit that leaves it for an outer one.
  std::map<Value, Value> last_leaks;
  /// By value: whether a test for equality needs to know if it is exact.
  std::vector<bool> is_compared;
  bool compares_scratch = false;
  /// What earlier attempts found to change in a loop: (phi, plane) or (loop, slot of the state).
  std::set<std::pair<Value, std::size_t>> changing;

 private:
  void find_compared(const MarkedFunction& marked, std::vector<Value> pending);
};

FlowFacts::FlowFacts(const MarkedFunction& marked) : is_compared(marked.function.size()) {
  const Function& function = marked.function;
  std::vector<Value> compared;
  for (Value v = 1; v < function.size(); ++v) {
    const Instruction& made = function[v];
    if (made.kind == Kind::Phi) phis[made.operands[0]].push_back(v);
    if (made.kind == Kind::Mark && marked.marks[made.immediate].role == FaultMark::Role::Equality) {
      std::ranges::copy(marked.marks[made.immediate].sources, std::back_inserter(compared));
    }
    if (made.kind != Kind::Exit) continue;
    exits[made.operands[0]].push_back(v);
    for (Value r = function.region_of(v); r != made.operands[0]; r = function.region_of(r)) {
      last_leaks[r] = v;
    }
  }
  find_compared(marked, std::move(compared));
}

void FlowFacts::find_compared(const MarkedFunction& marked, std::vector<Value> pending) {
  const Function& function = marked.function;
  while (!pending.empty()) {
    const Value v = pending.back();
    pending.pop_back();
    const Instruction& made = function[v];
    if (is_compared[v] || made.type == Type::Mask) continue;
    is_compared[v] = true;
    if (made.kind == Kind::Phi) {
      const Value region = made.operands[0];
      const std::size_t count = function[region].kind == Kind::Loop ? 2 : exits[region].size();
      std::copy_n(function.incoming.begin() + made.immediate, count, std::back_inserter(pending));
    } else if (made.kind == Kind::LoadScratch && !std::exchange(compares_scratch, true)) {
      for (const Instruction& store : function.instructions) {
        if (store.kind == Kind::StoreScratch) pending.push_back(store.operands[1]);
      }
    } else if (made.kind == Kind::Mark
                   ? marked.marks[made.immediate].role != FaultMark::Role::Opaque
                   : made.kind == Kind::Primitive && !made.is(Op::Floor)) {
      std::ranges::copy(made.operands, std::back_inserter(pending));
    }
  }
}

/// One attempt, which takes the shadows that are not known to change in a loop as fixed.
class FaultFlow {
  using Word = Shadows::Word;

 public:
  FaultFlow(const MarkedFunction& marked, Stage stage, const FaultPlan& plan, FlowFacts& facts)
      : marked_(marked),
        old_(marked.function),
        stage_(stage),
        facts_(facts),
        reports_(builder_, marked, stage, plan),
        shadows_(builder_, old_, reports_.wild_faults()),
        words_(shadows_.fault_words()) {
    builder_.add_table(old_.tables);
    builder_.reserve_scratch(old_.scratch_words * shadows_.plane_count());
    state_ = reports_.first_state();
    scattered_ = push_words();
  }

  SanitizedStage run() && {
    for (Value v = 1; v < old_.size(); ++v) {
      builder_.set_line(old_[v].line);
      rebuild(v);
    }
    FaultLayout layout = reports_.finish(state_, shadows_);
    return {std::move(builder_).finish(), std::move(layout)};
  }

 private:
  /// Values that are carried along every path: those of `FaultReports`, the faults of scratch
  /// stores' addresses, and for each open scope the faults of the branches that chose its exit.
  using State = std::vector<Value>;

  struct OpenRegion {
    Value made = 0;
    State before;
    /// A scope's, without the scopes inside it.
    std::vector<State> exits;
    Join join;
    /// After a scope: the faults that can change by which exit a lane left it.
    State choice;
  };

  std::size_t push_words() {
    state_.resize(state_.size() + words_, Trace::constant(0U));
    return state_.size() - words_;
  }

  static void add(Value& slot, const Word& faults) { slot = (Word::from_rep(slot) | faults).rep(); }

  /// The faults of the branches whose lanes have not met again.
  [[nodiscard]] Word branch_faults(std::size_t w) const {
    Word all = 0U;
    for (std::size_t i = scattered_ + words_ + w; i < state_.size(); i += words_) {
      all |= Word::from_rep(state_[i]);
    }
    return all;
  }

  /// A branch chooses the exit of its scope, and of the next one out if that is still to be had.
  void branch_on(Value branch) {
    Value from = branch;
    for (Value r = old_.region_of(branch); r != 0; r = old_.region_of(r)) {
      if (old_[r].kind == Kind::Loop) from = r;
      if (old_[r].kind != Kind::Scope) continue;
      for (std::size_t w = 0; w < words_; ++w) {
        add(state_[regions_[r].before.size() + w], shadows_.faults(old_[branch].operands[0], w));
      }
      if (facts_.last_leaks[r] < from) break;
    }
  }

  void open(Value v) {
    const Value condition = old_[v].operands[0];
    if (old_[v].kind == Kind::If) branch_on(v);
    OpenRegion& region = regions_[v];
    region.made = builder_.open(old_[v].kind, shadows_.value(condition));
    if (old_[v].kind == Kind::Loop) {
      for (std::size_t i = 0; i < state_.size(); ++i) state_[i] = in_loop(v, {v, i}, state_[i]);
    }
    region.before = state_;
    if (old_[v].kind == Kind::Scope) push_words();
  }

  Value in_loop(Value loop, std::pair<Value, std::size_t> key, Value first) {
    return facts_.changing.contains(key) ? builder_.loop_phi(regions_[loop].made, first) : first;
  }

  void repeat(Value loop, std::uint32_t weight) {
    const OpenRegion& region = regions_[loop];
    const auto go_round = [&](std::pair<Value, std::size_t> key, Value at_start, Value next) {
      if (facts_.changing.contains(key)) {
        builder_.set_next(at_start, next);
      } else if (next != at_start) {
        facts_.changing.insert(key);
      }
    };
    for (std::size_t i = 0; i < state_.size(); ++i)
      go_round({loop, i}, region.before[i], state_[i]);
    for (const Value phi : facts_.phis[loop]) {
      const Value next = old_.incoming[old_[phi].immediate + 1];
      for (std::size_t plane = 0; plane < shadows_.plane_count(); ++plane) {
        go_round({phi, plane}, shadows_.at(plane, phi), shadows_.at(plane, next));
      }
    }
    builder_.effect(Kind::Repeat, Type::None, {region.made}, weight);
  }

  void exit(Value scope) {
    OpenRegion& region = regions_[scope];
    const auto kept = static_cast<std::ptrdiff_t>(region.before.size() + words_);
    region.exits.emplace_back(state_.begin(), state_.begin() + kept);
    builder_.exit(region.made);
  }

  void close(Value v) {
    OpenRegion& region = regions_[v];
    state_ = std::move(region.before);
    if (old_[v].kind != Kind::Scope) {
      builder_.close();
      return;
    }
    region.join = builder_.close_scope();
    const std::vector<State> exits = std::move(region.exits);
    if (exits.empty()) return;
    std::vector<Value> incoming(exits.size());
    for (std::size_t i = 0; i < exits[0].size(); ++i) {
      std::ranges::transform(exits, incoming.begin(), [&](const State& left) { return left[i]; });
      const Value merged = builder_.merge(region.join, incoming);
      if (i < state_.size()) {
        state_[i] = merged;
      } else {
        region.choice.push_back(merged);
      }
    }
  }

  /// Where a phi is `a && b` or `a || b`, and `b` alone gives it the value that skipping `b` would.
  Mask<Trace> is_moot_short_circuit(Value phi, std::span<const Value> exits) {
    if (old_[phi].type != Type::Mask || exits.size() != 2) return false;
    const Instruction& branch = old_[old_.region_of(exits[0])];
    const Value a = old_.incoming[old_[phi].immediate + 1];
    const auto negates = [&](Value x, Value y) {
      return old_[x].is(Op::MaskNot) && old_[x].operands[0] == y;
    };
    const Value test = branch.operands[0];
    if (branch.kind != Kind::If || (test != a && !negates(test, a) && !negates(a, test))) {
      return false;
    }
    const auto mask = [&](Value v) { return Mask<Trace>::from_rep(shadows_.value(v)); };
    return (mask(phi) ^ mask(a)) & shadows_.is_clean(phi);
  }

  /// One that leaves a loop may carry the value of any iteration.
  [[nodiscard]] bool is_same_at_every_exit(Value phi, std::span<const Value> exits) const {
    const std::span incoming = std::span(old_.incoming).subspan(old_[phi].immediate, exits.size());
    return std::ranges::count(incoming, incoming[0]) == std::ssize(incoming) &&
           std::ranges::none_of(exits, [&](Value exit) { return leaves_loop(old_, exit); });
  }

  void rebuild_phi(Value v) {
    const Value of = old_[v].operands[0];
    const auto old_incoming = [&](std::size_t i) { return old_.incoming[old_[v].immediate + i]; };
    if (old_[of].kind == Kind::Loop) {
      for (std::size_t plane = 0; plane < shadows_.plane_count(); ++plane) {
        shadows_.at(plane, v) = in_loop(of, {v, plane}, shadows_.at(plane, old_incoming(0)));
      }
      return;
    }
    const OpenRegion& scope = regions_[of];
    const std::vector<Value>& exits = facts_.exits[of];
    std::vector<Value> incoming(exits.size());
    for (std::size_t plane = 0; plane < shadows_.plane_count(); ++plane) {
      for (std::size_t i = 0; i < exits.size(); ++i)
        incoming[i] = shadows_.at(plane, old_incoming(i));
      shadows_.at(plane, v) = builder_.merge(scope.join, incoming);
    }
    if (words_ == 0 || is_same_at_every_exit(v, exits)) return;
    const Mask<Trace> is_moot = is_moot_short_circuit(v, exits);
    for (std::size_t w = 0; w < words_; ++w) {
      shadows_.add_faults(v, w, select(is_moot, 0U, Word::from_rep(scope.choice[w])));
    }
  }

  /// Each plane has a copy of scratch memory. Cleared memory is unset, so that flag is inverted.
  void rebuild_scratch(Value v) {
    const Instruction& made = old_[v];
    const auto [address, stored, mask] = made.operands;
    for (std::size_t plane = 0; plane < shadows_.plane_count(); ++plane) {
      if (plane == Shadows::rounding_plane && !facts_.compares_scratch) continue;
      const auto offset = static_cast<std::uint32_t>(plane * old_.scratch_words);
      const Value word = (Word::from_rep(shadows_.value(address)) + offset).rep();
      const Word flip = plane == Shadows::unset_plane ? 1U : 0U;
      if (made.kind == Kind::ClearScratch) {
        builder_.effect(made.kind, made.type, {word}, made.immediate);
      } else if (made.kind == Kind::LoadScratch) {
        const Value loaded = builder_.effect(made.kind, made.type, {word});
        shadows_.at(plane, v) = (Word::from_rep(loaded) ^ flip).rep();
      } else {
        Word value = Word::from_rep(shadows_.at(plane, stored)) ^ flip;
        if (plane >= Shadows::first_fault_plane) {
          value |= branch_faults(plane - Shadows::first_fault_plane);
        }
        builder_.effect(made.kind, made.type, {word, value.rep(), shadows_.value(mask)});
      }
    }
    // A store to a faulty address may have gone anywhere.
    for (std::size_t w = 0; w < words_; ++w) {
      Value& scattered = state_[scattered_ + w];
      if (made.kind == Kind::LoadScratch) shadows_.add_faults(v, w, Word::from_rep(scattered));
      if (made.kind == Kind::StoreScratch) add(scattered, shadows_.faults(mask, w));
    }
  }

  void rebuild_input(Value v) {
    const Instruction& made = old_[v];
    const auto channel = static_cast<int>(made.immediate);
    const Value input = shadows_.at(Shadows::value_plane, v) = builder_.input(made.type, channel);
    const bool is_interpolated = stage_ == Stage::Fragment && made.type == Type::Float &&
                                 channel >= fragment_input::frag_coord + 2;
    if (!is_interpolated || !facts_.is_compared[v]) return;
    // One that is the same at all three vertices arrives unchanged.
    const auto x = Float<Trace>::from_rep(input);
    set_rounding(v, (dfdx(x) != 0.0F) | (dfdy(x) != 0.0F));
  }

  void set_rounding(Value v, const Mask<Trace>& is_inexact) {
    const Word bits = raw_bits(Float<Trace>::from_rep(shadows_.value(v)));
    shadows_.at(Shadows::rounding_plane, v) = select(is_inexact, bits * 2U + 1U, 0U).rep();
  }

  void rebuild_mark(Value v) {
    using enum FaultMark::Role;
    const FaultMark& mark = marked_.marks[old_[v].immediate];
    const std::vector<Value>& sources = mark.sources;
    const auto condition = [&] { return Mask<Trace>::from_rep(shadows_.value(mark.condition)); };
    const auto arises = [&](const Mask<Trace>& holds) {
      reports_.arises(mark, v, holds, state_, shadows_);
    };
    shadows_.copy(old_[v].operands[0], v);
    switch (mark.role) {
      case Unset:
        shadows_.at(Shadows::unset_plane, v) = Trace::constant(1U);
        break;
      case Read:
        arises(shadows_.unset(v) != 0U);
        shadows_.set_unbounded(v);
        shadows_.at(Shadows::unset_plane, v) = Trace::constant(0U);
        break;
      case Arises:
        arises(condition());
        break;
      case Equality:
        arises(shadows_.hangs_on_an_ulp(sources[0], sources[1]));
        break;
      case Opaque:
        shadows_.at(Shadows::rounding_plane, v) = Trace::constant(0U);
        if (mark.condition != 0 && facts_.is_compared[v]) set_rounding(v, condition());
        for (std::size_t w = 0; w < words_; ++w)
          shadows_.set_faults(v, w, shadows_.faults(sources, w));
        break;
      case Indexed:
        for (std::size_t w = 0; w < words_; ++w)
          shadows_.add_faults(v, w, shadows_.faults(sources, w));
        break;
      case Mix:
        shadows_.follow_mix(v, sources[0], sources[1], sources[2]);
        break;
      case NanTrap:
        FaultReports::trap_nan(v, state_, shadows_);
        break;
      case Output:
        reports_.output(static_cast<int>(mark.number), v);
        break;
    }
  }

  void rebuild(Value v) {
    const Instruction& made = old_[v];
    const std::array operands{shadows_.value(made.operands[0]), shadows_.value(made.operands[1]),
                              shadows_.value(made.operands[2])};
    Value& value = shadows_.at(Shadows::value_plane, v);
    // clang-format off
    switch (made.kind) {
      case Kind::Nop: break;
      case Kind::Constant: value = builder_.constant(made.type, made.immediate); break;
      case Kind::Input: rebuild_input(v); break;
      case Kind::AllLanes: value = builder_.all_lanes(operands[0]); break;
      case Kind::Gather: case Kind::LoadConsecutive: value = builder_.read(made.kind, made.immediate, operands[0]); break;
      case Kind::LoadScratch: case Kind::StoreScratch: case Kind::ClearScratch: rebuild_scratch(v); break;
      case Kind::Mark: rebuild_mark(v); break;
      case Kind::Scope: case Kind::Loop: case Kind::If: open(v); break;
      case Kind::End: close(made.parent); break;
      case Kind::Exit: exit(made.operands[0]); break;
      case Kind::Repeat: repeat(made.operands[0], made.immediate); break;
      case Kind::Phi: rebuild_phi(v); break;
      // clang-format on
      case Kind::Primitive:
        value = builder_.primitive(made.op, operands[0], operands[1], operands[2]);
        shadows_.follow_primitive(v);
        if (facts_.is_compared[v]) shadows_.round_primitive(v);
        break;
      case Kind::Discard:
        reports_.discard(made.operands[0]);
        [[fallthrough]];
      default:
        value = builder_.effect(made.kind, made.type, operands, made.immediate);
    }
  }

  const MarkedFunction& marked_;
  const Function& old_;
  Stage stage_;
  FlowFacts& facts_;
  Builder builder_;
  Trace::Recording recording_{builder_};
  FaultReports reports_;
  Shadows shadows_;
  std::size_t words_;
  State state_;
  std::size_t scattered_ = 0;
  std::map<Value, OpenRegion> regions_;
};

}  // namespace

SanitizedStage lower_sanitized(const LinkedStage& stage, const Variant& variant,
                               const FaultPlan& plan) {
  const MarkedFunction marked = mark_faults(stage, variant, plan);
  FlowFacts facts(marked);
  for (const auto& [region, phis] : facts.phis) {
    if (marked.function[region].kind != Kind::Loop) continue;
    for (const Value phi : phis) facts.changing.emplace(phi, Shadows::value_plane);
  }
  while (true) {
    const std::size_t known = facts.changing.size();
    SanitizedStage made = FaultFlow(marked, stage.module.stage(), plan, facts).run();
    if (facts.changing.size() != known) continue;
    if (made.layout.probes.empty()) made.function = lower(stage, variant);
    return made;
  }
}

}  // namespace ingot::glsl::ir
