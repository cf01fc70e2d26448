#include "glsl/ir/builder.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "glsl/ir/simplify.hpp"
#include "raster/program/varier.hpp"

namespace ingot::glsl::ir {
namespace {

/// A branch costs a test of the mask, and blocks the sharing of values across it.
constexpr int max_flattened_cost = 20;

Type result_type(Op op, Type selected) {
  if (op == Op::Select) return selected;
  if (op <= Op::BitsToFloat) return Type::Float;
  return op <= Op::MaxUnsigned ? Type::Int : Type::Mask;
}

std::array<std::uint32_t, 5> key_of(const Instruction& instruction) {
  const auto [a, b, c] = instruction.operands;
  const std::uint32_t shape = static_cast<std::uint32_t>(instruction.kind) << 16U |
                              static_cast<std::uint32_t>(instruction.op) << 8U |
                              static_cast<std::uint32_t>(instruction.type);
  return {shape, a, b, c, instruction.immediate};
}

}  // namespace

int speculation_cost(const Instruction& instruction) {
  if (instruction.is_free() || instruction.kind == Kind::Nop) return 0;
  if (instruction.kind == Kind::Mark) return 0;
  if (instruction.kind != Kind::Primitive) return 1 << 16;
  if (instruction.op == Op::DivSigned || instruction.op == Op::DivUnsigned) return 12;
  return instruction.op == Op::DivFloat || instruction.op == Op::Sqrt ? 6 : 1;
}

std::size_t Builder::KeyHash::operator()(const Key& key) const {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(key.data()), sizeof(key)});
}

Value Builder::append(Instruction instruction) {
  instruction.parent = region_;
  instruction.line = line_;
  if (!instruction.is_free()) ++work_;
  function_.instructions.push_back(instruction);
  return function_.size() - 1;
}

bool Builder::is_visible(Value value) const {
  return function_[value].is_free() || function_[function_.region_of(value)].immediate == 0;
}

Value Builder::shared(Instruction instruction) {
  const Key key = key_of(instruction);
  Value& known = known_[key];
  // The entry may be left from before a roll-back.
  if (known >= function_.size() || key_of(function_[known]) != key || !is_visible(known)) {
    known = append(instruction);
  }
  return known;
}

Value Builder::constant(Type type, std::uint32_t bits) {
  return shared({.kind = Kind::Constant, .type = type, .rate = Rate::Constant, .immediate = bits});
}

std::optional<std::uint32_t> Builder::constant_bits(Value value) const {
  if (function_[value].kind != Kind::Constant) return std::nullopt;
  return function_[value].immediate;
}

Value Builder::primitive(Op op, Value a, Value b, Value c) {
  const Type type = result_type(op, function_[b].type);
  Rate rate = Rate::Constant;
  for (const Value operand : {a, b, c}) {
    if (operand != 0) rate = std::max(rate, function_[operand].rate);
  }
  if (rate == Rate::Constant) {
    return constant(
        type, evaluate(op, function_[a].immediate, function_[b].immediate, function_[c].immediate));
  }
  if (rounding_ && is_rounded(op)) {
    Rounding rounding = std::exchange(rounding_, {});
    const Value rounded = rounding(op, {a, b, c});
    rounding_ = std::move(rounding);
    return rounded;
  }
  // The slower operand goes second, so that equal sums are shared and rules need one form.
  const auto order = [&](Value v) {
    return std::pair(std::min(function_[v].rate, Rate::Uniform), v);
  };
  if (is_commutative(op) && order(a) < order(b)) std::swap(a, b);
  if (const Value simpler = simplify(*this, op, {a, b, c})) return simpler;
  return shared(
      {.kind = Kind::Primitive, .op = op, .type = type, .rate = rate, .operands{a, b, c}});
}

Value Builder::select(Value condition, Value yes, Value no) {
  if (function_[yes].type != Type::Mask) return primitive(Op::Select, condition, yes, no);
  if (yes == no) return yes;
  // The two shapes that `a && b` and `a || b` leave.
  if (no == condition) return primitive(Op::MaskAnd, condition, yes);
  const Value otherwise = primitive(Op::MaskNot, condition);
  if (no == otherwise) return primitive(Op::MaskOr, otherwise, yes);
  const Value chosen = primitive(Op::MaskAnd, condition, yes);
  return primitive(Op::MaskOr, chosen, primitive(Op::MaskAnd, otherwise, no));
}

Value Builder::input(Type type, int channel) {
  return shared(
      {.kind = Kind::Input, .type = type, .immediate = static_cast<std::uint32_t>(channel)});
}

Value Builder::row_input(Type type, int channel) {
  return shared({.kind = Kind::RowInput,
                 .type = type,
                 .rate = Rate::Draw,
                 .immediate = static_cast<std::uint32_t>(channel)});
}

Value Builder::active() {
  // A helper may have stopped in a loop that is long past.
  bool may_be_apart = has_opened_loop_ || !exits_.empty();
  for (Value region = region_; region != 0; region = function_.region_of(region)) {
    may_be_apart |= function_[region].kind != Kind::Scope;
  }
  return may_be_apart ? effect(Kind::Active, Type::Mask) : constant(Type::Mask, 1);
}

Value Builder::all_lanes(Value mask) {
  if (function_[mask].rate <= Rate::Draw) return mask;
  return shared({.kind = Kind::AllLanes, .type = Type::Mask, .operands{mask}});
}

Value Builder::read(Kind gather_or_consecutive, std::uint32_t memory, Value index) {
  return shared({.kind = gather_or_consecutive,
                 .type = Type::Int,
                 .rate = std::max(function_[index].rate, Rate::Draw),
                 .operands{index},
                 .immediate = memory});
}

Value Builder::effect(Kind kind, Type type, std::array<Value, 3> operands,
                      std::uint32_t immediate) {
  return append({.kind = kind, .type = type, .operands = operands, .immediate = immediate});
}

Value Builder::mark(Value value, Rate rate, std::uint32_t note) {
  const std::size_t work = work_;
  const Value made = append({.kind = Kind::Mark,
                             .type = function_[value].type,
                             .rate = std::max({rate, function_[value].rate, Rate::Draw}),
                             .operands{value},
                             .immediate = note});
  work_ = work;
  return made;
}

std::uint32_t Builder::add_table(const std::vector<std::uint32_t>& words) {
  std::vector<std::uint32_t>& tables = function_.tables;
  const auto [entry, is_new] = table_starts_.try_emplace(words, tables.size());
  if (is_new) tables.insert(tables.end(), words.begin(), words.end());
  return entry->second;
}

void Builder::reserve_scratch(std::uint32_t words) {
  function_.scratch_words = std::max(function_.scratch_words, words);
}

Value Builder::open(Kind region, Value condition) {
  has_opened_loop_ |= region == Kind::Loop;
  region_ = effect(region, Type::None, {condition});
  return region_;
}

void Builder::close() {
  const Value end = effect(Kind::End, Type::None);
  function_[region_].immediate = end;
  region_ = function_[region_].parent;
}

void Builder::exit(Value scope) { exits_.push_back(effect(Kind::Exit, Type::None, {scope})); }

/// The `If` of a scope that is only `If { ...; Exit } ...; Exit`, and cheap to run whole.
Value Builder::cheap_if_in(Value scope, std::span<const Value> exits) const {
  if (exits.size() != 2) return 0;
  const Value branch = function_.region_of(exits[0]);
  if (function_[branch].kind != Kind::If || function_.region_of(branch) != scope) return 0;
  int cost = 0;
  for (Value v = scope + 1; v < exits[1] && cost <= max_flattened_cost; ++v) {
    if (v != branch && v != exits[0] && v != function_[branch].immediate) {
      cost += speculation_cost(function_[v]);
    }
  }
  return cost <= max_flattened_cost ? branch : 0;
}

Join Builder::close_scope() {
  const Value scope = region_;
  const auto own = std::ranges::stable_partition(
      std::ranges::upper_bound(exits_, scope), exits_.end(),
      [&](Value exit) { return function_[exit].operands[0] != scope; });
  const std::vector<Value> exits(own.begin(), own.end());
  exits_.erase(own.begin(), own.end());

  const auto dissolve = [&](std::initializer_list<Value> markers) {
    for (const Value marker : markers) function_[marker].kind = Kind::Nop;
    work_ -= markers.size();
    region_ = function_[scope].parent;
  };
  if (!exits.empty() && function_.region_of(exits.back()) == scope) {
    if (exits.size() == 1) {
      dissolve({scope, exits[0]});
      return {};
    }
    if (const Value branch = cheap_if_in(scope, exits)) {
      dissolve({scope, branch, exits[0], function_[branch].immediate, exits[1]});
      return {.condition = function_[branch].operands[0]};
    }
  }
  for (std::uint32_t i = 0; i < exits.size(); ++i) function_[exits[i]].immediate = i;
  close();
  return {.scope = scope};
}

Value Builder::merge(const Join& join, std::span<const Value> incoming) {
  if (join.condition != 0) return select(join.condition, incoming[0], incoming[1]);
  const bool all_same = std::ranges::count(incoming, incoming[0]) == std::ssize(incoming);
  return all_same && is_visible(incoming[0]) ? incoming[0] : phi(join.scope, incoming);
}

Value Builder::phi(Value region, std::span<const Value> incoming) {
  const auto start = static_cast<std::uint32_t>(function_.incoming.size());
  function_.incoming.insert(function_.incoming.end(), incoming.begin(), incoming.end());
  const Value made = effect(Kind::Phi, function_[incoming[0]].type, {region}, start);
  --work_;  // Most are of temporaries, and never used.
  return made;
}

Value Builder::loop_phi(Value loop, Value first) { return phi(loop, std::array{first, first}); }

void Builder::set_next(Value loop_phi, Value next) {
  function_.incoming[function_[loop_phi].immediate + 1] = next;
}

Builder::Checkpoint Builder::checkpoint() const {
  return {function_.size(), function_.incoming.size(), work_};
}

void Builder::roll_back(const Checkpoint& checkpoint) {
  function_.instructions.resize(checkpoint.size);
  function_.incoming.resize(checkpoint.incoming);
  work_ = checkpoint.work;
  exits_.erase(std::ranges::lower_bound(exits_, checkpoint.size), exits_.end());
}

}  // namespace ingot::glsl::ir
