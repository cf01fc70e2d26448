// Keeps the fuzz targets in working order between runs of scripts/fuzz.
#include <gtest/gtest.h>

#include "tests/fuzz/mutator.hpp"
#include "tests/support/input_error.hpp"

namespace ingot::fuzz {

// NOLINTNEXTLINE(misc-use-internal-linkage): GoogleTest finds it in the namespace of Target.
void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

TEST_P(FuzzTarget, AcceptsItsSeeds) {
  const std::vector<Parts> seeds = GetParam().seeds();
  ASSERT_GT(seeds.size(), 4);
  // The first takes every slow step.
  for (std::uint64_t dice = 0; const Parts& seed : seeds) {
    EXPECT_EQ(error_from([&] { GetParam().run(seed, dice); }), "no error") << join(seed);
    ++dice;
  }
}

TEST_P(FuzzTarget, GetsManyMutantsPastTheSyntax) {
  constexpr std::uint64_t no_slow_step = 3;
  const Mutator mutator(GetParam());
  const std::vector<Parts> seeds = GetParam().seeds();
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < 60; ++i) {
    const Parts& seed = pick(seeds, random);
    const Parts mutant = GetParam().split(mutator.mutate(join(seed), random));
    const std::string error = error_from([&] { GetParam().run(mutant, no_slow_step); });
    if (mutant != seed && error == "no error") ++accepted;
  }
  EXPECT_GE(accepted, 10);
}

INSTANTIATE_TEST_SUITE_P(, FuzzTarget, testing::ValuesIn(all_targets()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace ingot::fuzz
