// Conforming drivers pass, with nothing tuned for the scene.
#include <filesystem>

#include "bench/images.hpp"
#include "passes/scenario/player.hpp"
#include "tests/gpu/frames.hpp"
#include "tests/judge/pond.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

/// Pass by pass, and as a capture. Prints what a threshold would have seen.
void expect_legal(const std::string& name, const FrameSequence& sequence, Backend& gpu,
                  const std::string& picture = "main") {
  const Judgement judgement = judge_backend(sequence, gpu);
  EXPECT_TRUE(judgement.passed()) << name << ": " << judgement.blame()->message();
  const TargetJudgement capture = judge_capture(sequence, {picture, play(sequence, gpu, picture)});
  EXPECT_TRUE(capture.passed()) << name << ": " << capture.summary();
  const bench::Agreement pixels = bench::agreement(capture.expected, capture.actual);
  fmt::print("{:12} within 3: {:7.3f}%, largest {:3}; {}\n", name, 100 * pixels.within_3_share,
             pixels.largest_difference, capture.summary());
}

void expect_legal_workloads(Backend& gpu, int width, int height) {
  for (const std::string name : {"copy", "blur", "grade", "raymarch", "life", "hud"}) {
    const Player player({.stack = {.packs = {workloads_pack()}},
                         .frames = name == "life" ? 4 : 1,
                         .effects = {{Reference{ResourceId::parse("bench:" + name)}}}},
                        bench::photograph(width, height));
    expect_legal(name, sequence_of(player), gpu);
  }
}

using JudgedDrivers = WithGpu;
using SlowJudgedDrivers = WithGpu;

TEST_P(JudgedDrivers, PassThePond) { expect_legal("pond", pond(), *gpu); }

TEST_P(SlowJudgedDrivers, PassTheWorkloads) { expect_legal_workloads(*gpu, 320, 240); }

TEST_P(SlowJudgedDrivers, PassTheExamples) {
  for (const std::string name : {"keydisplay", "raycaster", "voxel"}) {
    const Player player(load_scenario(source_folder() / "data/scenarios" / (name + ".json"),
                                      {.size = ScreenSize{320, 240}}));
    expect_legal(name, sequence_of(player, {}), *gpu, target_in_frame(player, {}));
  }
}

INGOT_ON_BOTH_APIS(JudgedDrivers);
INGOT_ON_BOTH_APIS(SlowJudgedDrivers);

}  // namespace
}  // namespace ingot
