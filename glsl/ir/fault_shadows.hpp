// What the sanitizer computes beside each value, and how that passes through a primitive.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glsl/ir/trace.hpp"

namespace ingot::glsl::ir {

/// For each value of the marked function, one value of the new function in each plane.
class Shadows {
 public:
  using Word = UInt<Trace>;

  static constexpr std::size_t value_plane = 0;
  /// 1 if the value was never set.
  static constexpr std::size_t unset_plane = 1;
  /// 0 if it is exact. Otherwise a hash of the roundings behind it, by which two values that were
  /// computed alike are known.
  static constexpr std::size_t rounding_plane = 2;
  /// From here on, a bit for each followed site whose fault can change the value.
  static constexpr std::size_t first_fault_plane = 3;

  /// `wild` has a word for each fault plane: the faults that a GPU may turn into any bits, NaN too.
  Shadows(const Builder& builder, const Function& marked, std::vector<std::uint32_t> wild);

  [[nodiscard]] std::size_t plane_count() const { return planes_.size(); }
  [[nodiscard]] std::size_t fault_words() const { return wild_.size(); }
  Value& at(std::size_t plane, Value v) { return planes_[plane][v]; }

  [[nodiscard]] Value value(Value v) const { return planes_[value_plane][v]; }
  [[nodiscard]] Word unset(Value v) const { return word(unset_plane, v); }
  [[nodiscard]] Word rounding(Value v) const { return word(rounding_plane, v); }
  [[nodiscard]] Word faults(Value v, std::size_t w) const { return word(first_fault_plane + w, v); }
  [[nodiscard]] Word faults(std::span<const Value> values, std::size_t w) const;
  [[nodiscard]] Mask<Trace> is_clean(Value v) const;

  void set_faults(Value v, std::size_t w, const Word& faults);
  void add_faults(Value v, std::size_t w, const Word& faults);
  void copy(Value from, Value to);
  /// It may be a register's leftovers, however it seems to have been computed.
  void set_unbounded(Value v) { is_bounded_[v] = false; }

  /// These fill in the shadows of `v`, whose value is known.
  void follow_primitive(Value v);
  void round_primitive(Value v);
  void follow_mix(Value v, Value a, Value b, Value weight);

  /// Where a test of `a` and `b` for equality would come out otherwise if one were an ulp off.
  [[nodiscard]] Mask<Trace> hangs_on_an_ulp(Value a, Value b) const;

 private:
  [[nodiscard]] Word word(std::size_t plane, Value v) const {
    return Word::from_rep(planes_[plane][v]);
  }
  [[nodiscard]] Float<Trace> real(Value v) const { return Float<Trace>::from_rep(value(v)); }
  [[nodiscard]] Mask<Trace> mask(Value v) const { return Mask<Trace>::from_rep(value(v)); }

  /// The faults of `v` that matter, given that `other` decides `result` alone where `decides`.
  [[nodiscard]] Word unless(Value v, std::size_t w, Value other, const Mask<Trace>& decides) const;
  /// The same, where `factor` holds zero. Zero times NaN is NaN, unless the compiler sees the zero.
  [[nodiscard]] Word scaled(Value v, std::size_t w, Value factor, const Mask<Trace>& is_zero,
                            Value result) const;
  [[nodiscard]] Word primitive_faults(Value v, std::size_t w) const;
  [[nodiscard]] Word primitive_rounding(Value v) const;

  const Builder& builder_;
  const Function& marked_;
  std::vector<std::uint32_t> wild_;
  std::vector<std::vector<Value>> planes_;
  /// By value: whether a wild fault has been through a test, a clamp or an integer, and is finite.
  std::vector<bool> is_bounded_;
};

}  // namespace ingot::glsl::ir
