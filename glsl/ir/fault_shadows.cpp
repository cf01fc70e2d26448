#include "glsl/ir/fault_shadows.hpp"

#include <limits>

#include "raster/math/basic.hpp"

namespace ingot::glsl::ir {
namespace {

/// Of the two differences, the one that takes off the larger term is itself exact.
Mask<Trace> sum_rounds(const Float<Trace>& a, const Float<Trace>& b, const Float<Trace>& sum) {
  return (sum - a != b) | (sum - b != a);
}

Mask<Trace> product_rounds(const Float<Trace>& a, const Float<Trace>& b) {
  return fma(a, b, -(a * b)) != 0.0F;
}

}  // namespace

Shadows::Shadows(const Builder& builder, const Function& marked, std::vector<std::uint32_t> wild)
    : builder_(builder),
      marked_(marked),
      wild_(std::move(wild)),
      planes_(first_fault_plane + wild_.size(),
              std::vector<Value>(marked.size(), Trace::constant(0U))),
      is_bounded_(marked.size()) {
  planes_[value_plane][0] = 0;
}

Shadows::Word Shadows::faults(std::span<const Value> values, std::size_t w) const {
  Word all = 0U;
  for (const Value v : values) all |= faults(v, w);
  return all;
}

Mask<Trace> Shadows::is_clean(Value v) const {
  Word all = 0U;
  for (std::size_t w = 0; w < fault_words(); ++w) all |= faults(v, w);
  return all == 0U;
}

void Shadows::set_faults(Value v, std::size_t w, const Word& faults) {
  at(first_fault_plane + w, v) = faults.rep();
}

void Shadows::add_faults(Value v, std::size_t w, const Word& faults) {
  set_faults(v, w, this->faults(v, w) | faults);
}

void Shadows::copy(Value from, Value to) {
  for (std::vector<Value>& plane : planes_) plane[to] = plane[from];
  is_bounded_[to] = is_bounded_[from];
}

Shadows::Word Shadows::unless(Value v, std::size_t w, Value other,
                              const Mask<Trace>& decides) const {
  return select(decides & is_clean(other), 0U, faults(v, w));
}

Shadows::Word Shadows::scaled(Value v, std::size_t w, Value factor, const Mask<Trace>& is_zero,
                              Value result) const {
  const bool is_literal = builder_.constant_bits(value(factor)).has_value();
  return select(is_zero & is_clean(factor) & !isnan(real(result)),
                faults(v, w) & (is_literal || is_bounded_[v] ? 0 : wild_[w]), faults(v, w));
}

Shadows::Word Shadows::primitive_faults(Value v, std::size_t w) const {
  const Instruction& made = marked_[v];
  const auto [a, b, c] = made.operands;
  const auto is_zero = [&](Value x) { return word(value_plane, x) == 0U; };
  switch (made.op) {
    case Op::MulFloat:
    case Op::Fma:
      return scaled(a, w, b, real(b) == 0.0F, v) | scaled(b, w, a, real(a) == 0.0F, v) |
             faults(c, w);
    case Op::Mul:
    case Op::And:
      return unless(a, w, b, is_zero(b)) | unless(b, w, a, is_zero(a));
    case Op::MaskAnd:
      return unless(a, w, b, !mask(b)) | unless(b, w, a, !mask(a));
    case Op::MaskOr:
      return unless(a, w, b, mask(b)) | unless(b, w, a, mask(a));
    case Op::Select: {
      const Mask<Trace> is_moot = made.type == Type::Float
                                      ? real(b) == real(c)
                                      : word(value_plane, b) == word(value_plane, c);
      return select(mask(a), faults(b, w), faults(c, w)) | unless(a, w, b, is_moot & is_clean(c));
    }
    default:
      return faults(made.operands, w);
  }
}

void Shadows::follow_primitive(Value v) {
  const Instruction& made = marked_[v];
  const auto [a, b, c] = made.operands;
  at(unset_plane, v) =
      (made.op == Op::Select ? select(mask(a), unset(b), unset(c)) : unset(a) | unset(b)).rep();
  const auto is_always_clean = [&](Value x) {
    return builder_.constant_bits(is_clean(x).rep()) == 1U;
  };
  if (std::ranges::all_of(made.operands, is_always_clean)) return;
  for (std::size_t w = 0; w < fault_words(); ++w) set_faults(v, w, primitive_faults(v, w));

  static constexpr std::array bounding{Op::IntToFloat, Op::UIntToFloat, Op::Lesser, Op::Greater};
  is_bounded_[v] = made.type == Type::Mask || std::ranges::count(bounding, made.op) > 0 ||
                   std::ranges::all_of(made.operands, [&](Value x) {
                     return is_bounded_[x] || is_always_clean(x);
                   });
}

void Shadows::follow_mix(Value v, Value a, Value b, Value weight) {
  for (std::size_t w = 0; w < fault_words(); ++w) {
    set_faults(v, w,
               scaled(a, w, weight, real(weight) == 1.0F, v) |
                   scaled(b, w, weight, real(weight) == 0.0F, v) | faults(weight, w));
  }
}

Shadows::Word Shadows::primitive_rounding(Value v) const {
  const Instruction& made = marked_[v];
  const auto [a, b, c] = made.operands;
  const auto own = [&](const Mask<Trace>& rounds) {
    return select(rounds, raw_bits(real(v)) * 64U + (static_cast<std::uint32_t>(made.op) + 1), 0U);
  };
  const auto is_exact_zero = [&](Value x) { return (real(x) == 0.0F) & (rounding(x) == 0U); };
  const auto of_product = [&](const Mask<Trace>& rounds) {
    return select(is_exact_zero(a) | is_exact_zero(b), 0U, rounding(a) + rounding(b) + own(rounds));
  };
  switch (made.op) {
    case Op::AddFloat:
      return rounding(a) + rounding(b) + own(sum_rounds(real(a), real(b), real(v)));
    case Op::SubFloat:
      return rounding(a) - rounding(b) + own(sum_rounds(real(a), -real(b), real(v)));
    case Op::MulFloat:
      return of_product(product_rounds(real(a), real(b)));
    case Op::Fma:
      return of_product(product_rounds(real(a), real(b))) + rounding(c) +
             own(sum_rounds(real(a) * real(b), real(c), real(v)));
    case Op::DivFloat:
      // GPUs multiply by a reciprocal, which is exact only for a power of two.
      return of_product((raw_bits(real(b)) & 0x7fffffU) != 0U);
    case Op::Sqrt:
      return rounding(a) + own((real(a) != 0.0F) & (real(a) != 1.0F));
    case Op::Negate:
      return -rounding(a);
    case Op::Abs:
    case Op::BitsToFloat:
    case Op::FloatToBits:
      return rounding(a);
    case Op::Lesser:
    case Op::Greater:
      return select(real(v) == real(b), rounding(b), rounding(a));
    case Op::Select:
      return select(mask(a), rounding(b), rounding(c));
    default:
      return 0U;
  }
}

void Shadows::round_primitive(Value v) { at(rounding_plane, v) = primitive_rounding(v).rep(); }

Mask<Trace> Shadows::hangs_on_an_ulp(Value a, Value b) const {
  const Mask<Trace> are_equal = real(a) == real(b);
  const Mask<Trace> are_neighbours = abs(as_int(raw_bits(real(a)) - raw_bits(real(b)))) == 1;
  const Mask<Trace> is_finite = abs(real(a)) < std::numeric_limits<float>::infinity();
  return (rounding(a) != rounding(b)) & (are_equal | are_neighbours) & is_finite;
}

}  // namespace ingot::glsl::ir
