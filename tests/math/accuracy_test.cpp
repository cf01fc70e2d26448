// The approximate functions against double precision. Prints the errors that docs/maths.md quotes.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "raster/math/math.hpp"
#include "tests/math/floats.hpp"

namespace ingot {
namespace {

constexpr int samples = 400'000;

double ulp_of(double value) { return std::ldexp(1.0, std::max(std::ilogb(value), -126) - 23); }

enum class Unit : std::uint8_t { Ulp, Absolute };

struct Sweep {
  const char* name;
  float (*actual)(float);
  double (*expected)(double);
  float low;
  float high;
  Unit unit;
  double bound;
  /// GLSL lets the error of exp and exp2 grow with the argument.
  double bound_per_x = 0;

  friend std::ostream& operator<<(std::ostream& stream, const Sweep& sweep) {
    return stream << sweep.name << " from " << sweep.low << " to " << sweep.high;
  }
};

#define BOTH(name) #name, [](float x) { return name(x); }, [](double x) { return std::name(x); }

// The bounds are GLSL's where it has one, and otherwise Ingot's own.
std::vector<Sweep> sweeps() {
  return {
      {BOTH(exp2), -126, 127.99999F, Unit::Ulp, 3},
      {BOTH(exp), -87, 88.7F, Unit::Ulp, 3, 2},
      {BOTH(log2), 0.5F, 2, Unit::Absolute, 0x1p-21},
      {BOTH(log2), 0.125F, 0.5F, Unit::Ulp, 3},
      {BOTH(log2), 2, 8, Unit::Ulp, 3},
      {BOTH(log2), smallest_normal, 0.125F, Unit::Ulp, 3},
      {BOTH(log2), 8, largest, Unit::Ulp, 3},
      {BOTH(log), 0.5F, 2, Unit::Absolute, 0x1p-21},
      {BOTH(log), smallest_normal, 0.5F, Unit::Ulp, 3},
      {BOTH(log), 2, 8, Unit::Ulp, 3},
      {BOTH(log), 8, largest, Unit::Ulp, 3},
      {"inversesqrt", [](float x) { return inversesqrt(x); },
       [](double x) { return 1 / std::sqrt(x); }, smallest_normal, largest, Unit::Ulp, 2},
      {"radians", [](float x) { return radians(x); },
       [](double x) { return x * std::atan(1.0) / 45; }, -1e6, 1e6, Unit::Ulp, 1},
      {"degrees", [](float x) { return degrees(x); },
       [](double x) { return x * 45 / std::atan(1.0); }, -1e6, 1e6, Unit::Ulp, 1},
      {BOTH(sin), -1.5F, 1.5F, Unit::Ulp, 2},
      {BOTH(sin), -1e6, 1e6, Unit::Absolute, 2e-7},
      {BOTH(cos), -1e6, 1e6, Unit::Absolute, 2e-7},
      {BOTH(sin), -1e7, 1e7, Unit::Absolute, 1e-4},
      {BOTH(cos), -1e7, 1e7, Unit::Absolute, 1e-4},
      {BOTH(tan), -1.5F, 1.5F, Unit::Ulp, 32},
      {BOTH(asin), -1, 1, Unit::Ulp, 5},
      {BOTH(acos), -1, 1, Unit::Ulp, 5},
      {BOTH(atan), -8, 8, Unit::Ulp, 16},
      {BOTH(atan), 8, largest, Unit::Ulp, 16},
      {BOTH(sinh), -1, 1, Unit::Absolute, 5e-7},
      {BOTH(sinh), 1, 89, Unit::Ulp, 3, 2},
      {BOTH(cosh), -89, 89, Unit::Ulp, 3, 2},
      {BOTH(tanh), -12, 12, Unit::Absolute, 2e-7},
      {BOTH(asinh), -1, 1, Unit::Absolute, 5e-7},
      {BOTH(asinh), 1, largest, Unit::Ulp, 4},
      {BOTH(acosh), 1, 2, Unit::Absolute, 5e-7},
      {BOTH(acosh), 2, largest, Unit::Ulp, 4},
      {BOTH(atanh), -0.5F, 0.5F, Unit::Absolute, 5e-7},
      {BOTH(atanh), 0.5F, 0.99999994F, Unit::Ulp, 4},
  };
}

class Accuracy : public testing::TestWithParam<Sweep> {};

TEST_P(Accuracy, IsWithinItsBound) {
  const Sweep& sweep = GetParam();
  Random random;
  double worst = 0;
  for (int i = 0; i < samples; ++i) {
    const float x = i % 2 == 0 ? random.between(sweep.low, sweep.high)
                               : random.any_between(sweep.low, sweep.high);
    const double expected = sweep.expected(x);
    const double error =
        std::abs(sweep.actual(x) - expected) / (sweep.unit == Unit::Ulp ? ulp_of(expected) : 1);
    ASSERT_LE(error, sweep.bound + sweep.bound_per_x * std::abs(x)) << fmt::format("at {}", x);
    worst = std::max(worst, error);
  }
  fmt::print("{} on [{}, {}]: {:.3g} {}\n", sweep.name, sweep.low, sweep.high, worst,
             sweep.unit == Unit::Ulp ? "ULP" : "absolute");
}

INSTANTIATE_TEST_SUITE_P(Math, Accuracy, testing::ValuesIn(sweeps()));

TEST(Pow, IsWithinTheErrorsOfItsParts) {
  Random random;
  double worst_gamma = 0;
  for (int i = 0; i < samples; ++i) {
    const float x = random.any_between(0x1p-8F, 0x1p8F);
    const float y = random.between(-12, 12);
    const double logarithm = std::log2(double{x});
    const double log_error = std::abs(logarithm) <= 1 ? 0x1p-21 : 3 * ulp_of(logarithm);
    const double exponent_error = std::abs(y) * log_error + ulp_of(y * logarithm) / 2;
    const double expected = std::pow(double{x}, double{y});
    ASSERT_NEAR(pow(x, y), expected, expected * exponent_error + 3 * ulp_of(expected))
        << fmt::format("at {}, {}", x, y);

    const float color = random.between(0, 1);
    for (const float gamma : {2.2F, 1 / 2.2F}) {
      const double error = pow(color, gamma) - std::pow(double{color}, double{gamma});
      worst_gamma = std::max(worst_gamma, std::abs(error));
    }
  }
  EXPECT_LT(worst_gamma, 5e-7);
  fmt::print("pow as a gamma curve: {:.3g} absolute\n", worst_gamma);
}

TEST(Atan2, IsAccurateInEveryQuadrant) {
  Random random;
  double worst = 0;
  for (int i = 0; i < samples; ++i) {
    const float scale = random.any_between(1e-20F, 1e20F);
    const float y = random.between(-1, 1) * scale;
    const float x = random.between(-1, 1) * scale;
    const double expected = std::atan2(double{y}, double{x});
    const double error = std::abs(atan2(y, x) - expected) / ulp_of(expected);
    ASSERT_LE(error, 16) << fmt::format("at {}, {}", y, x);
    worst = std::max(worst, error);
  }
  fmt::print("atan2: {:.3g} ULP\n", worst);
}

// Hash functions feed them anything.
TEST(SineAndCosine, StayInRangeForEveryFiniteArgument) {
  Random random;
  for (int i = 0; i < samples; ++i) {
    const float x = random.any_between(-largest, largest);
    ASSERT_LE(std::abs(sin(x)), 1.0F) << x;
    ASSERT_LE(std::abs(cos(x)), 1.0F) << x;
  }
}

template <int N>
Vec<float, N> random_vec(Random& random) {
  return make_vec<N>([&](int) { return random.between(-1, 1); });
}

template <int Columns, int Rows>
Mat<float, Columns, Rows> random_mat(Random& random) {
  return make_mat<Columns>([&](int) { return random_vec<Rows>(random); });
}

TEST(Interpolation, FollowsItsFormulas) {
  Random random;
  for (int i = 0; i < 10'000; ++i) {
    const auto [a, b, x] = random_vec<3>(random);
    ASSERT_NEAR(mix(a, b, x), a + (double{b} - a) * x, 3e-7);
    const double t = std::clamp((double{x} - a) / (double{b} - a), 0.0, 1.0);
    ASSERT_NEAR(smoothstep(a, b, x), t * t * (3 - 2 * t), 3e-7);
  }
}

TEST(Geometry, FollowsItsFormulas) {
  Random random;
  for (int i = 0; i < 10'000; ++i) {
    const Vec3<float> a = random_vec<3>(random);
    const Vec3<float> b = random_vec<3>(random);
    const double a_length = std::hypot(double{a.x}, double{a.y}, double{a.z});
    const double product = double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z;
    ASSERT_NEAR(dot(a, b), product, 3e-7);
    ASSERT_NEAR(length(a), a_length, 3e-7);
    ASSERT_NEAR(distance(a, b), std::hypot(a.x - double{b.x}, a.y - double{b.y}, a.z - double{b.z}),
                5e-7);
    for (int c = 0; c < 3; ++c) {
      const int next = (c + 1) % 3;
      const int last = (c + 2) % 3;
      ASSERT_NEAR(normalize(a)[c], a[c] / a_length, 3e-7);
      ASSERT_NEAR(cross(a, b)[c], double{a[next]} * b[last] - double{a[last]} * b[next], 2e-7);
      ASSERT_NEAR(reflect(a, b)[c], a[c] - 2 * product * b[c], 1e-6);
      ASSERT_EQ(faceforward(a, a, b)[c], product < 0 ? a[c] : -a[c]);
    }
  }
}

TEST(Geometry, RefractionObeysSnellsLaw) {
  for (int step = 0; step < 90; ++step) {
    const double sine = std::sin(step * std::atan(1.0) / 45);
    const Vec2<float> down{static_cast<float>(sine),
                           static_cast<float>(-std::sqrt(1 - sine * sine))};
    for (const float eta : {0.75F, 1.33F}) {
      const Vec2<float> bent = refract(down, Vec2<float>{0, 1}, eta);
      const double bent_sine = sine * eta;
      EXPECT_NEAR(bent.x, bent_sine > 1 ? 0 : bent_sine, 2e-7) << step;
      EXPECT_NEAR(bent.y, bent_sine > 1 ? 0 : -std::sqrt(1 - bent_sine * bent_sine), 2e-6) << step;
    }
  }
}

TEST(Matrix, ProductsFollowTheirDefinitions) {
  Random random;
  const auto a = random_mat<3, 2>(random);
  const auto b = random_mat<4, 3>(random);
  const Mat<float, 4, 2> product = a * b;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 2; ++row) {
      double expected = 0;
      for (int k = 0; k < 3; ++k) expected += double{a[k][row]} * b[column][k];
      EXPECT_NEAR(product[column][row], expected, 3e-7);
      EXPECT_NEAR((b[column] * transpose(a))[row], expected, 3e-7);
      EXPECT_EQ(outer_product(a[0], b.row(0))[column][row], a[0][row] * b[column][0]);
      EXPECT_EQ(matrix_comp_mult(b, b)[column][row], b[column][row] * b[column][row]);
    }
  }
}

TEST(Matrix, DeterminantsOfSmallIntegersAreExact) {
  EXPECT_EQ(determinant(Mat2<float>{{{{1, 2}, {3, 4}}}}), -2);
  EXPECT_EQ(determinant(Mat3<float>{{{{6, 1, 1}, {4, -2, 5}, {2, 8, 7}}}}), -306);
  EXPECT_EQ(determinant(Mat4<float>{{{{1, 0, 2, -1}, {3, 0, 0, 5}, {2, 1, 4, -3}, {1, 0, 5, 0}}}}),
            30);
}

template <int N>
void expect_inverse_undoes(Random& random) {
  Mat<float, N, N> m = random_mat<N, N>(random);
  // A heavy diagonal keeps it well conditioned.
  for (int i = 0; i < N; ++i) m[i][i] += 5;
  const Mat<float, N, N> product = m * inverse(m);
  for (int column = 0; column < N; ++column) {
    for (int row = 0; row < N; ++row)
      ASSERT_NEAR(product[column][row], column == row ? 1 : 0, 5e-7);
  }
}

TEST(Matrix, TimesItsInverseIsTheIdentity) {
  Random random;
  for (int i = 0; i < 1000; ++i) {
    expect_inverse_undoes<2>(random);
    expect_inverse_undoes<3>(random);
    expect_inverse_undoes<4>(random);
  }
}

}  // namespace
}  // namespace ingot
