// Lowers functions: follows their structured SPIR-V, inlines calls, drops branches that constants
// decide, and unrolls short loops.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "glsl/ir/lower.hpp"
#include "glsl/ir/switch_cases.hpp"
#include "glsl/ir/values.hpp"
#include "glsl/ir/variables.hpp"

namespace ingot::glsl::ir {

class ControlFlow {
 public:
  ControlFlow(Builder& builder, Budget& budget, Values& values, Variables& variables,
              const Observer& observer, Annotator* annotator);

  void bind(Id id, Pointer pointer) { pointers_[id] = std::move(pointer); }
  [[nodiscard]] const Pointer& pointer(Id id) const { return pointers_[id]; }

  /// Lowers `long_exits` after their loops. That changes which lanes run together, which
  /// derivatives and instruments can see.
  void defer_long_exits() { defers_exits_ = true; }
  [[nodiscard]] bool has_deferred_exits() const { return has_deferred_exits_; }

  /// Lowers `main`. `discarded` is a bool that OpKill sets. False if it can never end.
  bool lower_entry(const Pointer& discarded);

 private:
  /// An open scope, and the label that means leaving it.
  struct Destination {
    Id label;
    Value scope;
    std::vector<Variables::Snapshot> exits;
  };

  struct Call {
    const glsl::Function* function;
    Pointer result;
  };

  /// What earlier attempts found out about a loop.
  struct LoopFacts {
    bool cannot_unroll = false;
    std::set<Id> changed_variables;
    std::optional<std::vector<Id>> long_exits;
  };

  struct Checkpoint {
    Builder::Checkpoint builder;
    Variables::Snapshot variables;
    std::vector<std::size_t> exit_counts;
  };

  /// Runs `body` in a scope that `label` leaves. False if nothing gets to the end of it.
  bool scope(Id label, const auto& body);
  void leave(Id label);
  void when(Value condition, const auto& body);

  bool call(const glsl::Function& function, const auto& take_result);
  /// False if the call never returns.
  bool lower_call(const glsl::Instruction& instruction);
  bool lower_instruction(const glsl::Instruction& instruction);
  void spend_on(const glsl::Instruction& instruction);
  void lower_access_chain(const glsl::Instruction& instruction);

  /// From this block until every path has left.
  void lower_from(Id label);
  /// These return the label to go on at, or 0.
  Id lower_block(const Block& block);
  Id lower_branch(const Block& block);
  Id lower_switch(const Block& block);
  Id enter_cases(const Block& block, std::span<const Case> cases);
  Id take_edge(const Block& from, Id to);

  void lower_loop_and_exits(const Block& header);
  void lower_loop(const Block& header);
  bool lower_iteration(const Block& header);
  bool try_to_unroll(const Block& header);
  bool try_loop(const Block& header);
  [[nodiscard]] Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

  [[nodiscard]] const Block& block(Id label) const {
    return module_.block(*calls_.back().function, label);
  }

  Builder& builder_;
  Budget& budget_;
  Values& values_;
  Variables& variables_;
  const Observer& observer_;
  Annotator* annotator_;
  const Module& module_;
  std::vector<Pointer> pointers_;
  Pointer discarded_;
  bool defers_exits_ = false;
  bool has_deferred_exits_ = false;
  std::vector<Destination> destinations_;
  std::vector<Call> calls_;
  /// By the label of the loop's merge block.
  std::map<Id, LoopFacts> loops_;
};

}  // namespace ingot::glsl::ir
