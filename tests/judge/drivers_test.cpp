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

// The sky has such a vertex whenever the camera is level. Clipping removes it, and the varyings
// must be those of the triangle in clip space.
TEST_P(JudgedDrivers, OnlySwiftShaderFailsATriangleWithAVertexAtWZero) {
  const auto judge_with = [&](float w) {
    const auto mesh = triangles({{{0, 1, -1, w}, {1, 1, 1, 1}}, {{-4, 0, 0, 4}}, {{4, 0, 0, 4}}});
    const Frame frame = frame_of({.width = 8, .height = 8}, {{color_of("value"), mesh}});
    return judge_backend(sequence_of(frame), *gpu);
  };
  EXPECT_TRUE(judge_with(0.01F).passed());
  EXPECT_TRUE(judge_with(-0.01F).passed());
  const Judgement at_zero = judge_with(0);
  if (at_zero.passed()) return;
  EXPECT_NE(at_zero.backend.find("SwiftShader"), std::string::npos);
  fmt::print("{}\n", at_zero.blame()->message());
}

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
