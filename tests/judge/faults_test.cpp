// Planted faults fail, and the pass that has them is blamed.
#include <gmock/gmock.h>

#include "bench/images.hpp"
#include "tests/gpu/frames.hpp"
#include "tests/judge/pond.hpp"

namespace ingot {
namespace {

std::string blamed_pass(const Judgement& judgement) {
  const std::optional<Blame> blame = judgement.blame();
  return blame ? blame->pass->pass : "none";
}

Judgement judge_fault(const std::string& name) {
  const std::vector<Fault> faults = pond_faults();
  const std::unique_ptr<Backend> cpu = make_backend();
  return judge_backend(pond(), *with_fault(*cpu, *std::ranges::find(faults, name, &Fault::name)));
}

TEST(Faults, IngotItselfIsExactAndNeedsNoVariation) {
  const Judgement judgement = judge_backend(pond(), *make_backend());
  ASSERT_EQ(judgement.frames.size(), 1);
  const FrameJudgement& frame = judgement.frames[0];
  EXPECT_EQ(frame.frame, 2);
  EXPECT_EQ(frame.first_difference, std::nullopt);
  EXPECT_THAT(frame.drift, testing::IsEmpty());
  for (const auto& passes : {frame.isolated, frame.end_to_end}) {
    ASSERT_EQ(passes.size(), 11);
    for (const PassJudgement& pass : passes) {
      EXPECT_EQ(pass.targets.at(0).counts.exact, std::ssize(pass.targets[0].verdicts)) << pass.pass;
      EXPECT_EQ(pass.targets[0].variations, 0);
    }
  }
}

TEST(Faults, OnlyTheFaultyPassFailsThoughLaterOnesDiffer) {
  const Judgement judgement = judge_fault("swapped blend factors");
  const FrameJudgement& frame = judgement.frames.at(0);
  for (const auto& passes : {frame.isolated, frame.end_to_end}) {
    for (const PassJudgement& pass : passes) EXPECT_EQ(pass.passed(), pass.pass != "water");
  }
  EXPECT_EQ(frame.first_difference, "water");
  EXPECT_EQ(frame.drift.at(0).target, "main");
  EXPECT_THAT(
      judgement.blame()->message(),
      testing::StartsWith("frame 2, pass 'water' (on the golden's inputs), target 'scene'"));
}

TEST(Faults, AFlippedBitIsOneWrongTexelWithItsDecodedValue) {
  const Judgement judgement = judge_fault("one flipped bit in an integer");
  const TargetJudgement& target = *judgement.blame().value().target;
  EXPECT_EQ(target.counts.wrong, 1);
  // Each frame adds 90 times the texel's centre, which is 3.5.
  EXPECT_THAT(target.summary(), testing::EndsWith("texel (3, 0) is 944, but must be 945"));
}

TEST(Faults, StateThatGoesWrongBetweenJudgedFramesIsBlamedInItsOwnFrame) {
  const Judgement judgement = judge_fault("one flipped bit, in an earlier frame");
  const Blame blame = judgement.blame().value();
  EXPECT_EQ(blame.frame, 0);
  EXPECT_EQ(blame.pass->pass, "count");
  EXPECT_FALSE(blame.is_isolated);
  EXPECT_EQ(judgement.frames.size(), 2);
}

TEST(Faults, LostStateShowsOnlyEndToEnd) {
  const Judgement judgement = judge_fault("persistent target lost");
  EXPECT_EQ(blamed_pass(judgement), "count");
  for (const PassJudgement& pass : judgement.frames.back().isolated) EXPECT_TRUE(pass.passed());
}

/// Prints the figures of docs/judge.md: what thresholds on the final picture would have seen.
void expect_every_fault_blamed(Backend& backend) {
  const Texture golden = play(pond(), *make_backend());
  for (const Fault& fault : pond_faults()) {
    const std::unique_ptr<Backend> faulty = with_fault(backend, fault);
    EXPECT_EQ(blamed_pass(judge_backend(pond(), *faulty)), fault.pass) << fault.name;
    const Texture picture = play(pond(), *faulty);
    const bench::Agreement pixels = bench::agreement(golden, picture);
    fmt::print("{:40} within 3: {:7.3f}%, largest {:3}, as a capture: {}\n", fault.name,
               100 * pixels.within_3_share, pixels.largest_difference,
               judge_capture(pond(), {"main", picture}).passed() ? "missed" : "fails");
  }
}

TEST(Faults, EachIsBlamedOnItsPass) {
  const std::unique_ptr<Backend> cpu = make_backend();
  for (const Fault& fault : pond_faults()) {
    EXPECT_EQ(blamed_pass(judge_backend(pond(), *with_fault(*cpu, fault))), fault.pass)
        << fault.name;
  }
}

using SlowFaults = WithGpu;
TEST_P(SlowFaults, EachIsBlamedAmongADriversOwnDifferences) { expect_every_fault_blamed(*gpu); }
INGOT_ON_BOTH_APIS(SlowFaults);

}  // namespace
}  // namespace ingot
