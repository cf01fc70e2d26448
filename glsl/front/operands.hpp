// What an executor gives to `execute`, and typed views of an instruction's operands and result.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "glsl/front/link.hpp"
#include "raster/lanes/vec.hpp"

namespace ingot::glsl {

/// One scalar of a value, in every lane. It is only ever viewed as the kind that its type gives.
template <Lanes L>
using Cell = typename L::template Rep<std::uint32_t>;

/// The executor's side of one instruction.
template <class Context, class L = typename Context::LaneType>
concept ExecutionContext = requires(Context& context, Id id, int slot, const Cell<L>& cell) {
  { context.stage() } -> std::convertible_to<const LinkedStage&>;
  /// The cells of a constant or an earlier result. They stay valid until `execute` returns.
  { context.operand(id) } -> std::convertible_to<std::span<const Cell<L>>>;
  /// Room for the result `id`: as many cells as its type has scalars. Called once, first.
  { context.result(id) } -> std::convertible_to<std::span<Cell<L>>>;
  /// The lanes that run this instruction, helpers included. Only derivatives ask.
  { context.active() } -> std::convertible_to<Mask<L>>;
  /// The `Sampler<L>` of `stage().samplers[slot]`.
  context.sampler(slot);
  /// A sampler handle's value, if it is known and the same in every lane. Otherwise every slot of
  /// that type is sampled and each lane picks its own.
  { context.known_handle(cell) } -> std::convertible_to<std::optional<std::uint32_t>>;
};

template <Lanes L>
Cell<L> constant_cell(ScalarKind kind, std::uint32_t word) {
  if (kind == ScalarKind::Float) return L::constant(std::bit_cast<float>(word));
  if (kind == ScalarKind::Bool) return L::constant(word != 0);
  return L::constant(word);
}

template <Lanes L>
Cell<L> select_cell(ScalarKind kind, const Mask<L>& condition, const Cell<L>& yes,
                    const Cell<L>& no) {
  if (kind != ScalarKind::Bool) return L::template apply<Op::Select>(condition.rep(), yes, no);
  return ((condition & Mask<L>::from_rep(yes)) | ((!condition) & Mask<L>::from_rep(no))).rep();
}

namespace detail {

/// One instruction's values. Operands count from 0, after an OpExtInst's set and number.
template <class Context>
class Operands {
 public:
  using L = typename Context::LaneType;

  Operands(const Instruction& instruction, Context& context)
      : instruction_(instruction),
        context_(context),
        words_(
            std::span(instruction.operands).subspan(instruction.op == spv::Op::OpExtInst ? 2 : 0)),
        result_(context.result(instruction.result)) {}

  [[nodiscard]] const Instruction& instruction() const { return instruction_; }
  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] const Module& module() const { return context_.stage().module; }
  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
  [[nodiscard]] std::span<Cell<L>> result() const { return result_; }
  [[nodiscard]] const Type& result_type() const { return module().type(instruction_.type); }
  [[nodiscard]] const Type& type(std::size_t operand) const {
    return module().type_of(words_[operand]);
  }
  [[nodiscard]] std::span<const Cell<L>> cells(std::size_t operand) const {
    return context_.operand(words_[operand]);
  }

  /// Scalar `i` of an operand. A single scalar stands for every component.
  template <class T = float>
  [[nodiscard]] Lane<T, L> get(std::size_t operand, std::size_t i = 0) const {
    const auto all = cells(operand);
    return Lane<T, L>::from_rep(all[all.size() == 1 ? 0 : i]);
  }
  template <int N, class T = float>
  [[nodiscard]] Vec<Lane<T, L>, N> vec(std::size_t operand, std::size_t first = 0) const {
    return make_vec<N>([&](int i) { return get<T>(operand, first + i); });
  }

  template <class T>
  void set(const Lane<T, L>& value, std::size_t i = 0) const {
    result_[i] = value.rep();
  }
  template <class T, int N>
  void set(const Vec<T, N>& value, std::size_t first = 0) const {
    for (int i = 0; i < N; ++i) set(value[i], first + i);
  }

  /// Each scalar of the result is `function` of the operands' scalars, viewed as `Ts`.
  template <class... Ts, class Function>
  void map(const Function& function) const {
    [&]<std::size_t... operand>(std::index_sequence<operand...>) {
      for (std::size_t i = 0; i < result_.size(); ++i) set(function(get<Ts>(operand, i)...), i);
    }(std::index_sequence_for<Ts...>{});
  }

 private:
  const Instruction& instruction_;
  Context& context_;
  std::span<const std::uint32_t> words_;
  std::span<Cell<L>> result_;
};

}  // namespace detail
}  // namespace ingot::glsl
