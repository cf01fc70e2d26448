// Appends instructions, folding and sharing them as it goes. No fold changes a bit of any result.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "glsl/ir/ir.hpp"

namespace ingot::glsl::ir {

/// A scope that has just been closed, for `Builder::merge`.
struct Join {
  /// 0 if it was dissolved into its parent.
  Value scope = 0;
  /// If a cheap `if` became selects: the mask that picks the first exit.
  Value condition = 0;
};

class Builder {
 public:
  [[nodiscard]] const Function& function() const { return function_; }
  [[nodiscard]] Function finish() && { return std::move(function_); }
  /// The instructions so far that a kernel would have to run.
  [[nodiscard]] std::size_t work() const { return work_; }
  void set_line(Line line) { line_ = line; }

  /// While there is one, it builds each operation that rounds a float, unless that is constant.
  using Rounding = std::function<Value(Op, const std::array<Value, 3>&)>;
  void set_rounding(Rounding rounding) { rounding_ = std::move(rounding); }

  Value constant(Type type, std::uint32_t bits);
  [[nodiscard]] std::optional<std::uint32_t> constant_bits(Value value) const;
  Value primitive(Op op, Value a, Value b = 0, Value c = 0);
  /// A select of any type, masks included.
  Value select(Value condition, Value yes, Value no);
  Value input(Type type, int channel);
  Value row_input(Type type, int channel);
  /// True where no lane of a quad can have left the others.
  Value active();
  Value all_lanes(Value mask);
  Value read(Kind gather_or_consecutive, std::uint32_t memory, Value index);
  /// An instruction that is never shared or folded.
  Value effect(Kind kind, Type type, std::array<Value, 3> operands = {},
               std::uint32_t immediate = 0);
  /// A `Kind::Mark`. `rate` is the highest of the values that its note refers to.
  Value mark(Value value, Rate rate, std::uint32_t note);
  /// For instruments: see glsl/jit/instrument.hpp. The value may be of any type, or none.
  void report(std::uint32_t site, Value mask, Value value = 0) {
    if (constant_bits(mask) != 0U) effect(Kind::Report, Type::None, {mask, value}, site);
  }

  /// Where the words start in `memory::tables`.
  std::uint32_t add_table(const std::vector<std::uint32_t>& words);
  /// Makes scratch memory at least this long.
  void reserve_scratch(std::uint32_t words);

  Value open(Kind region, Value condition = 0);
  /// Closes an `If` or a `Loop`.
  void close();
  void exit(Value scope);
  Join close_scope();
  /// The value after a scope, from the one at each of its exits.
  Value merge(const Join& join, std::span<const Value> incoming);

  /// Straight after the loop is opened.
  Value loop_phi(Value loop, Value first);
  void set_next(Value loop_phi, Value next);

  /// Lets a caller try one way to lower something, and take it back.
  struct Checkpoint {
    Value size;
    std::size_t incoming;
    std::size_t work;
  };
  [[nodiscard]] Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

 private:
  using Key = std::array<std::uint32_t, 5>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  Value append(Instruction instruction);
  Value shared(Instruction instruction);
  [[nodiscard]] bool is_visible(Value value) const;
  Value phi(Value region, std::span<const Value> incoming);
  [[nodiscard]] Value cheap_if_in(Value scope, std::span<const Value> exits) const;

  Function function_;
  Value region_ = 0;
  bool has_opened_loop_ = false;
  Line line_;
  Rounding rounding_;
  std::size_t work_ = 0;
  std::unordered_map<Key, Value, KeyHash> known_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> table_starts_;
  /// Those whose scope is still open, in order.
  std::vector<Value> exits_;
};

}  // namespace ingot::glsl::ir
