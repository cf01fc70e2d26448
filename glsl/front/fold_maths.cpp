#include "glsl/front/fold_maths.hpp"

// Only for operations whose results IEEE 754 fixes.
#include <cmath>
#include <limits>

namespace ingot::glsl::folding {
namespace {

/// The sum of two doubles, of which `high` is the nearest.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide half_pi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr Wide ln_2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Wide one{1};
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinite = std::numeric_limits<double>::infinity();
/// Enough for 100 bits in each of the series below.
constexpr int terms = 26;

Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double part = sum - a;
  return {sum, (a - (sum - part)) + (b - part)};
}

Wide operator-(Wide a) { return {-a.high, -a.low}; }

Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

Wide operator-(Wide a, Wide b) { return a + -b; }

Wide operator*(Wide a, Wide b) {
  const double product = a.high * b.high;
  return exact_sum(product, std::fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return exact_sum(quotient, (a - b * Wide{quotient}).high / b.high);
}

Wide whole(int n) { return {static_cast<double>(n)}; }

Wide square_root(Wide a) {
  if (a.high == 0) return a;
  const Wide root{std::sqrt(a.high)};
  return exact_sum(root.high, (a - root * root).high / (2 * root.high));
}

/// z + z*q/3 + z*q^2/5 + ...: atanh(z) if q is z^2, and atan(z) if it is -z^2. For |z| < 0.2.
Wide odd_series(Wide z, Wide q) {
  Wide sum;
  for (int i = terms; i >= 0; --i) sum = sum * q + one / whole(2 * i + 1);
  return sum * z;
}

/// e^(x * y), where either may be infinite.
double exponential(double x, Wide y) {
  const double estimate = x * y.high;
  if (std::isnan(estimate)) return not_a_number;
  if (std::abs(estimate) > 800) return estimate > 0 ? infinite : 0;
  const double twos = std::round(estimate / ln_2.high);
  const Wide rest = Wide{x} * y - ln_2 * Wide{twos};
  Wide sum = one;
  for (int i = terms; i > 0; --i) sum = one + sum * rest / whole(i);
  return std::ldexp(sum.high, static_cast<int>(twos));
}

Wide logarithm(double x) {
  if (std::isnan(x) || x < 0) return {not_a_number};
  if (x == 0 || x == infinite) return {x == 0 ? -infinite : infinite};
  int twos = 0;
  double significand = std::frexp(x, &twos);
  if (significand < 0.7) {
    significand *= 2;
    --twos;
  }
  const Wide z = (Wide{significand} - one) / (Wide{significand} + one);
  return whole(2) * odd_series(z, z * z) + ln_2 * whole(twos);
}

/// sin(x + quarters * pi/2).
Wide sine(double x, int quarters) {
  if (!std::isfinite(x)) return {not_a_number};
  if (std::abs(x) >= 0x1p50) x = 0;
  const double turns = std::round(x / half_pi.high);
  const Wide rest = Wide{x} - half_pi * Wide{turns};
  const auto quadrant = (static_cast<long long>(turns) + quarters) & 3;
  const int odd = quadrant % 2 == 0 ? 1 : 0;
  Wide sum = one;
  for (int i = terms + odd; i > 1; i -= 2) sum = one - sum * rest * rest / whole(i * (i - 1));
  if (odd == 1) sum = sum * rest;
  return quadrant < 2 ? sum : -sum;
}

/// Of the point (x, y), for y >= 0.
Wide angle(Wide y, Wide x) {
  if (std::isnan(x.high) || std::isnan(y.high)) return {not_a_number};
  if (std::signbit(x.high)) return half_pi + half_pi - angle(y, -x);
  if (y.high > x.high) return half_pi - angle(x, y);
  if (y.high == infinite) return half_pi / whole(2);
  if (y.high == 0 || x.high == infinite) return {};
  Wide tangent = y / x;
  for (int halving = 0; halving < 2; ++halving) {
    tangent = tangent / (one + square_root(one + tangent * tangent));
  }
  return whole(4) * odd_series(tangent, -(tangent * tangent));
}

/// The other side of a right triangle whose hypotenuse is 1.
Wide other_side(double x) { return square_root((one - Wide{x}) * (one + Wide{x})); }

}  // namespace

double rounded_sin(double x) { return x == 0 ? x : sine(x, 0).high; }
double rounded_cos(double x) { return sine(x, 1).high; }
double rounded_tan(double x) { return x == 0 ? x : (sine(x, 0) / sine(x, 1)).high; }

double rounded_asin(double x) { return std::copysign(angle({std::abs(x)}, other_side(x)).high, x); }
double rounded_acos(double x) { return angle(other_side(x), {x}).high; }
double rounded_atan2(double y, double x) {
  return std::copysign(angle({std::abs(y)}, {x}).high, y);
}

double rounded_exp(double x) { return exponential(x, one); }
double rounded_exp2(double x) { return exponential(x, ln_2); }
double rounded_log(double x) { return logarithm(x).high; }
double rounded_log2(double x) {
  const Wide natural = logarithm(x);
  return std::isfinite(natural.high) ? (natural / ln_2).high : natural.high;
}

double rounded_pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (x < 0 && std::floor(y) != y) return not_a_number;
  const double size = exponential(y, logarithm(std::abs(x)));
  return std::floor(y) == y && std::floor(y / 2) != y / 2 ? std::copysign(size, x) : size;
}

}  // namespace ingot::glsl::folding
