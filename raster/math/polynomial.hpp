// Polynomials, evaluated with one fused operation for each degree.
#pragma once

#include "raster/math/basic.hpp"

namespace ingot {

/// c0 + c1*x + c2*x^2 + ..., by Horner's rule.
template <Lanes L, class... Higher>
Float<L> polynomial(const Float<L>& x, float c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return c0;
  } else {
    return fma(polynomial(x, higher...), x, c0);
  }
}

}  // namespace ingot
