// Lanes that branch apart run one side after the other, under a mask of the active ones. A lane
// that leaves a scope deposits its values there and waits at the scope's end. Branches that all
// lanes take together stay plain branches.
#include "glsl/jit/emit.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <cstddef>
#include <unordered_map>

#include "glsl/jit/batch_values.hpp"
#include "glsl/jit/emit_report.hpp"

namespace ingot::glsl::jit {
namespace {

using ir::Kind;
using ir::Rate;
using ir::Type;
using llvm::BasicBlock;

/// Less than this is run with no lane active, rather than tested for.
constexpr int max_unguarded_cost = 6;
/// LLVM takes time by the square of a block's length.
constexpr int max_block_instructions = 1024;

class KernelEmitter {
 public:
  KernelEmitter(const KernelPlan& plan, VectorBuilder& builder, llvm::Function& kernel)
      : function_(plan.function),
        analysis_(plan.analysis),
        shape_(plan.shape),
        builder_(builder),
        kernel_(kernel),
        values_(builder, plan.function, plan.prologue, plan.shape, kernel.getArg(0)) {}

  void emit() {
    llvm::Type* word = builder_.getInt32Ty();
    columns_ = values_.argument(offsetof(KernelArguments, columns), word);
    limit_ = values_.argument(offsetof(KernelArguments, iteration_limit), word);
    // A stall cuts the upper row short too, so both are shaded as far as the result says.
    const Slot end = new_slot(Type::Int, false);
    store(end, {columns_});
    const Slot row_slot = new_slot(Type::Int, false);
    BasicBlock* next_row = new_block();
    continue_at(next_row);
    llvm::Value* row = load(row_slot)[0];
    llvm::Value* shaded = emit_row(row, load(end)[0]);
    store(end, {shaded});
    store(row_slot, {builder_.getInt32(1)});
    if (shape_.rows == 1) continue_if(builder_.CreateIsNotNull(row), next_row);
    builder_.CreateRet(shaded);
  }

 private:
  /// A variable on the stack, which LLVM turns into phis. One alloca for a scalar, else one a part.
  using Slot = llvm::SmallVector<llvm::AllocaInst*, 4>;

  struct OpenRegion {
    /// A scope's end, or a loop's start.
    BasicBlock* target = nullptr;
    /// The lanes that have got to a scope's end, if it leaks.
    Slot arrived;
  };

  BasicBlock* new_block() { return BasicBlock::Create(builder_.getContext(), "", &kernel_); }

  void continue_at(BasicBlock* block) {
    builder_.CreateBr(block);
    enter(block);
  }

  void enter(BasicBlock* block) {
    block->moveAfter(builder_.GetInsertBlock());
    builder_.SetInsertPoint(block);
    block_instructions_ = 0;
  }

  void continue_if(llvm::Value* condition, BasicBlock* otherwise) {
    BasicBlock* next = new_block();
    builder_.CreateCondBr(condition, next, otherwise);
    enter(next);
  }

  void skip_if_idle() { continue_if(values_.any_lane(active_), idle_); }

  /// By a branch that is never taken, since LLVM would join the blocks again across a plain one.
  void end_long_block() {
    if (no_columns_ == nullptr) {
      no_columns_ = new_block();
      llvm::IRBuilder<>(no_columns_).CreateRet(builder_.getInt32(0));
    }
    continue_if(builder_.CreateIsNotNull(columns_), no_columns_);
  }

  /// Set to zero here.
  Slot new_slot(Type type, bool is_vector) {
    llvm::IRBuilder<> entry(&kernel_.getEntryBlock(), kernel_.getEntryBlock().begin());
    Slot slot;
    for (int part = 0; part < (is_vector ? shape_.parts : 1); ++part) {
      slot.push_back(entry.CreateAlloca(builder_.type_of(type, is_vector)));
    }
    store(slot, values_.in_every_part(builder_.constant(type, 0, is_vector)));
    return slot;
  }

  Parts load(const Slot& slot) {
    const auto read = [&](int part) {
      return builder_.CreateLoad(slot[part]->getAllocatedType(), slot[part]);
    };
    return slot.size() == 1 ? values_.in_every_part(read(0)) : values_.each_part(read);
  }

  void store(const Slot& slot, const Parts& parts) {
    for (std::size_t part = 0; part < slot.size(); ++part)
      builder_.CreateStore(parts[part], slot[part]);
  }

  Parts integers(std::uint32_t value) {
    return values_.in_every_part(builder_.constant(Type::Int, value, true));
  }

  /// The lanes of every quad that has one of the mask's.
  Parts whole_quads(const Parts& mask) {
    return values_.each_part([&](int part) {
      llvm::Value* in_column = builder_.CreateOr(mask[part & ~1], mask[part | 1]);
      std::vector<int> neighbours(shape_.vector_lanes);
      for (int lane = 0; lane < shape_.vector_lanes; ++lane) neighbours[lane] = lane ^ 1;
      return builder_.CreateOr(in_column, builder_.CreateShuffleVector(in_column, neighbours));
    });
  }

  /// Returns the column at which it stopped.
  llvm::Value* emit_row(llvm::Value* row, llvm::Value* columns) {
    llvm::Value* first_word = builder_.CreateMul(row, builder_.getInt32(channel_row_words));
    values_.begin_row(first_word);
    const Slot column = new_slot(Type::Int, false);
    BasicBlock* batch = new_block();
    continue_at(batch);
    first_column_ = load(column)[0];
    values_.set_position(builder_.CreateAdd(first_word, first_column_));
    llvm::Value* stalled = emit_batch();
    llvm::Value* next = builder_.CreateAdd(first_column_, builder_.getInt32(shape_.columns()));
    store(column, {next});
    continue_if(builder_.CreateOr(stalled, builder_.CreateICmpUGE(next, columns)), batch);
    return next;
  }

  /// Returns whether a real invocation stalled.
  llvm::Value* emit_batch() {
    real_ = values_.load_live();
    active_ = analysis_.last_derivative != 0 ? whole_quads(real_) : real_;
    if (!analysis_.loops.empty()) {
      repeats_ = new_slot(Type::Int, false);
      iterations_ = new_slot(Type::Int, true);
      stalls_ = new_slot(Type::Int, true);
      if (analysis_.last_derivative != 0) start_helpers_counts();
    }
    idle_ = new_block();
    skip_if_idle();
    emit_sequence(1, function_.size());
    enter(idle_);
    if (analysis_.loops.empty()) return builder_.getFalse();

    const Parts stalled = stalled_lanes();
    const Parts counts = values_.select(stalled, load(stalls_), load(iterations_));
    values_.store_channel(
        values_.argument(offsetof(KernelArguments, loop_counts), builder_.getPtrTy()), 0,
        values_.select(real_, counts, integers(0)));
    return values_.any_lane(values_.apply(Op::MaskAnd, stalled, real_));
  }

  void start_helpers_counts() {
    llvm::Value* start =
        values_.argument(offsetof(KernelArguments, first_helper_iteration), builder_.getInt32Ty());
    const Parts helpers = values_.and_not(active_, real_);
    store(iterations_,
          values_.select(helpers, values_.in_every_part(builder_.splat(start)), integers(0)));
    store(repeats_,
          {builder_.CreateSelect(values_.any_lane(helpers), start, builder_.getInt32(0))});
  }

  Parts stalled_lanes() { return values_.apply(Op::LessSigned, load(stalls_), integers(0)); }

  /// Leaves the current block ended.
  void emit_sequence(ir::Value begin, ir::Value end) {
    for (ir::Value v = begin; v < end; ++v) {
      const ir::Instruction& instruction = function_[v];
      if (instruction.is_free()) continue;
      switch (instruction.kind) {
        case Kind::Scope:
          emit_scope(v);
          break;
        case Kind::If:
          emit_if(v);
          break;
        case Kind::Loop:
          emit_loop(v);
          return;
        case Kind::Exit:
          emit_exit(v);
          return;
        case Kind::Repeat:
          emit_repeat(instruction.operands[0], instruction.immediate);
          return;
        case Kind::Active:
          values_.set(
              v, analysis_.loops.empty() ? active_ : values_.and_not(active_, stalled_lanes()));
          break;
        case Kind::Report:
          emit_report(builder_, values_, function_, v, values_.apply(Op::MaskAnd, active_, real_),
                      first_column_);
          break;
        default:
          if (instruction.kind != Kind::Nop && ++block_instructions_ > max_block_instructions) {
            end_long_block();
          }
          values_.emit(v, active_);
      }
      if (instruction.is_region()) v = instruction.immediate;
    }
    builder_.CreateBr(idle_);
  }

  /// Whether the way from here is short, and leads to a scope that expects lanes a few at a time.
  [[nodiscard]] bool is_cheap_to_run_idle(ir::Value from) const {
    int cost = 0;
    for (ir::Value v = from; v < function_.size() && cost <= max_unguarded_cost; ++v) {
      if (function_[v].kind == Kind::Exit) {
        const ir::RegionFacts& facts = analysis_.regions.at(function_[v].operands[0]);
        // In a loop it is seldom taken, and each value would be deposited at every repeat.
        if (ir::leaves_loop(function_, v)) cost += 2 * static_cast<int>(facts.phis.size());
        return facts.splits && cost <= max_unguarded_cost;
      }
      cost += ir::speculation_cost(function_[v]);
    }
    return false;
  }

  void emit_if(ir::Value v) {
    const ir::Value condition = function_[v].operands[0];
    const ir::Value end = function_[v].immediate;
    const Parts before = active_;
    BasicBlock* after = new_block();
    if (function_[v].rate != Rate::Varying) {
      continue_if(values_.get(condition)[0], after);
      emit_sequence(v + 1, end);
      enter(after);
      active_ = before;
      return;
    }
    const Parts holds = values_.get(condition);
    BasicBlock* outer_idle = std::exchange(idle_, after);
    active_ = values_.apply(Op::MaskAnd, before, holds);
    if (!is_cheap_to_run_idle(v + 1)) skip_if_idle();
    emit_sequence(v + 1, end);
    enter(after);
    idle_ = outer_idle;
    active_ = values_.and_not(before, holds);
    if (!is_cheap_to_run_idle(end + 1)) skip_if_idle();
  }

  Parts value_for(ir::Value phi, ir::Value value) {
    return function_[phi].rate == Rate::Varying ? values_.get_vectors(value) : values_.get(value);
  }

  /// A value from before the scope that a staggered phi can start with, or 0. The exits that carry
  /// it then have nothing to deposit.
  [[nodiscard]] ir::Value starting_value(ir::Value phi) const {
    const ir::Value scope = function_[phi].operands[0];
    if (!analysis_.regions.at(scope).staggers) return 0;
    ir::Value last_known = 0;
    for (const ir::Value value : ir::incoming_of(function_, analysis_, phi)) {
      if (value < scope || function_[value].is_free()) last_known = value;
    }
    return last_known;
  }

  void open_phis(ir::Value region) {
    for (const ir::Value phi : analysis_.regions.at(region).phis) {
      phis_[phi] = new_slot(function_[phi].type, function_[phi].rate == Rate::Varying);
    }
  }

  void read_phis(ir::Value region) {
    for (const ir::Value phi : analysis_.regions.at(region).phis)
      values_.set(phi, load(phis_[phi]));
  }

  void emit_scope(ir::Value scope) {
    const ir::RegionFacts& facts = analysis_.regions.at(scope);
    const OpenRegion region{new_block(), facts.leaks ? new_slot(Type::Mask, true) : Slot{}};
    regions_[scope] = region;
    open_phis(scope);
    for (const ir::Value phi : facts.phis) {
      if (const ir::Value start = starts_[phi] = starting_value(phi))
        store(phis_[phi], value_for(phi, start));
    }

    const Parts before = active_;
    BasicBlock* outer_idle = idle_;
    if (facts.splits) idle_ = region.target;
    emit_sequence(scope + 1, function_[scope].immediate);
    enter(region.target);
    idle_ = outer_idle;
    read_phis(scope);
    active_ = facts.leaks ? load(region.arrived) : before;
    if (facts.leaks && facts.splits) skip_if_idle();
  }

  void emit_exit(ir::Value exit) {
    const ir::Value scope = function_[exit].operands[0];
    const std::uint32_t number = function_[exit].immediate;
    const ir::RegionFacts& facts = analysis_.regions.at(scope);
    const bool is_first = number == 0 && !ir::leaves_loop(function_, exit);
    for (const ir::Value phi : facts.phis) {
      const ir::Value value = ir::incoming_of(function_, analysis_, phi)[number];
      const ir::Value start = starts_.at(phi);
      if (value == start) continue;
      const Parts parts = value_for(phi, value);
      const bool is_unclaimed = !facts.staggers || (is_first && start == 0);
      store(phis_[phi], is_unclaimed ? parts : values_.select(active_, parts, load(phis_[phi])));
    }
    const OpenRegion& region = regions_.at(scope);
    if (facts.leaks)
      store(region.arrived, values_.apply(Op::MaskOr, load(region.arrived), active_));
    builder_.CreateBr(facts.splits ? idle_ : region.target);
  }

  void deposit_in_loop(ir::Value loop, std::size_t edge) {
    for (const ir::Value phi : analysis_.regions.at(loop).phis) {
      store(phis_[phi], value_for(phi, ir::incoming_of(function_, analysis_, phi)[edge]));
    }
    store(regions_.at(loop).arrived, active_);
  }

  void emit_loop(ir::Value loop) {
    // Helpers that nothing will look at again must not keep a loop going.
    if (analysis_.last_derivative != 0 && loop > analysis_.last_derivative && loop_depth_ == 0) {
      active_ = values_.apply(Op::MaskAnd, active_, real_);
      skip_if_idle();
    }
    const OpenRegion region{new_block(), new_slot(Type::Mask, true)};
    regions_[loop] = region;
    open_phis(loop);
    deposit_in_loop(loop, 0);
    continue_at(region.target);
    read_phis(loop);
    active_ = load(region.arrived);
    ++loop_depth_;
    emit_sequence(loop + 1, function_[loop].immediate);
    --loop_depth_;
  }

  /// No lane can be past its limit until the batch as a whole is, which is cheaper to test.
  void emit_repeat(ir::Value loop, std::uint32_t weight) {
    deposit_in_loop(loop, 1);
    const Parts before = load(iterations_);
    const Parts iterations = values_.each_part(
        [&](int part) { return builder_.count(active_[part], before[part], weight); });
    store(iterations_, iterations);
    llvm::Value* repeats = builder_.CreateBinaryIntrinsic(
        llvm::Intrinsic::uadd_sat, load(repeats_)[0], builder_.getInt32(weight));
    store(repeats_, {repeats});
    const OpenRegion& region = regions_.at(loop);
    BasicBlock* check = new_block();
    builder_.CreateCondBr(builder_.CreateICmpULE(repeats, limit_), region.target, check,
                          llvm::MDBuilder(builder_.getContext()).createLikelyBranchWeights());
    enter(check);

    const Parts over =
        values_.apply(Op::LessUnsigned, values_.in_every_part(builder_.splat(limit_)), iterations);
    const auto number = static_cast<std::uint32_t>(std::ranges::find(analysis_.loops, loop) -
                                                   analysis_.loops.begin());
    store(stalls_, values_.select(values_.and_not(over, stalled_lanes()),
                                  integers(stalled_bit | number), load(stalls_)));
    active_ = values_.and_not(active_, over);
    store(region.arrived, active_);
    builder_.CreateCondBr(values_.any_lane(active_), region.target, idle_);
  }

  const ir::Function& function_;
  const ir::Analysis& analysis_;
  BatchShape shape_;
  VectorBuilder& builder_;
  llvm::Function& kernel_;
  BatchValues values_;

  llvm::Value* columns_ = nullptr;
  llvm::Value* first_column_ = nullptr;
  Parts real_;
  Parts active_;
  /// Where to go when no lane is active: the nearest place at which others may be waiting.
  BasicBlock* idle_ = nullptr;
  int loop_depth_ = 0;
  std::unordered_map<ir::Value, OpenRegion> regions_;
  std::unordered_map<ir::Value, Slot> phis_;
  std::unordered_map<ir::Value, ir::Value> starts_;
  int block_instructions_ = 0;
  BasicBlock* no_columns_ = nullptr;

  llvm::Value* limit_ = nullptr;
  Slot repeats_;
  Slot iterations_;
  Slot stalls_;
};

}  // namespace

void emit_kernel(const KernelPlan& plan, const VectorUnit& unit, llvm::Module& module) {
  VectorBuilder builder(module.getContext(), unit);
  auto* type = llvm::FunctionType::get(builder.getInt32Ty(), {builder.getPtrTy()}, false);
  auto* kernel = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "kernel", module);
  // Or half of the spilled vectors would straddle two cache lines.
  kernel->addFnAttr(llvm::Attribute::getWithStackAlignment(
      module.getContext(), llvm::Align(std::uint64_t{4} * unit.lanes)));
  kernel->addFnAttr("stackrealign");
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", kernel));
  KernelEmitter(plan, builder, *kernel).emit();
}

}  // namespace ingot::glsl::jit
