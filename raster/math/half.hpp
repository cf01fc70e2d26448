// IEEE binary16 conversion, in integer and float operations that every CPU rounds alike.
#pragma once

#include "raster/math/basic.hpp"

namespace ingot {

/// Exact. `half` has 16 bits.
template <Lanes L>
Float<L> half_to_float(const UInt<L>& half) {
  const Int<L> magnitude = as_int(half & 0x7fffU);
  const Int<L> rebiased =
      (magnitude << 13) + select(magnitude < 0x7c00, Int<L>(112 << 23), 224 << 23);
  const Float<L> value =
      select(magnitude < 0x400, to_float(magnitude) * 0x1p-24F, from_bits(rebiased));
  return from_bits(raw_bits(value) | ((half & 0x8000U) << 16));
}

/// To nearest even; overflow gives infinity, and every NaN 0x7e00.
template <Lanes L>
UInt<L> float_to_half(const Float<L>& x) {
  const Float<L> magnitude = at_most(abs(x), 65536.0F);
  const UInt<L> bits = raw_bits(magnitude);
  const UInt<L> normal = (bits - (112U << 23) + 0xfffU + ((bits >> 13) & 1U)) >> 13;
  const UInt<L> denormal = as_uint(round_to_int(magnitude * 0x1p24F));
  const UInt<L> sign = (raw_bits(x) >> 16) & 0x8000U;
  return select(isnan(x), 0x7e00U, select(magnitude < 0x1p-14F, denormal, normal) | sign);
}

}  // namespace ingot
