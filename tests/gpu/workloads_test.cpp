// The benchmark's frames give the same pictures on Ingot and on the drivers.
#include <array>
#include <utility>

#include "bench/workload.hpp"
#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "tests/gpu/agreement.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

constexpr double required_share = 0.999;
constexpr ScreenSize full_size{1920, 1080};
/// Holds all of `bench:hud`'s panel, and is no multiple of a tile or a vector.
constexpr ScreenSize small_size{430, 293};

class Workloads : public CpuAndGpu {
 protected:
  /// Of the last of a few frames.
  bench::Agreement compare(const bench::FrameSource& frames, int count,
                           const std::string& target = "main") {
    for (Backend* backend : {cpu.get(), gpu.get()}) {
      backend->reset_targets();
      for (int index = 0; index < count; ++index) backend->run(frames(index));
    }
    return bench::agreement(cpu->read(target), gpu->read(target));
  }

  void check_effects(ScreenSize size) {
    const std::array inputs{std::pair{"photograph", bench::photograph(size.width, size.height)},
                            std::pair{"noise", bench::noise(size.width, size.height)}};
    for (const std::string name : {"copy", "life", "hud", "blur", "grade", "raymarch"}) {
      for (const auto& [input_name, input] : inputs) {
        SCOPED_TRACE(name + " on " + input_name);
        const Player player({.stack = {.packs = {workloads_pack()}},
                             .effects = {{Reference{ResourceId::parse("bench:" + name)}}}},
                            input);
        const bench::Agreement pixels =
            compare([&](int index) { return player.frame(index); }, name == "life" ? 4 : 1);
        if (name == "copy" || name == "life" || name == "hud") {
          EXPECT_EQ(pixels.exact_share, 1) << "by up to " << pixels.largest_difference;
        } else {
          EXPECT_GE(pixels.within_3_share, required_share);
        }
        EXPECT_EQ(bench::agreement(cpu->read("main"), input).exact_share == 1, name == "copy");
      }
    }
  }

  void check(const std::vector<bench::Workload>& workloads, ScreenSize size, double share) {
    for (const bench::Workload& workload : workloads) {
      for (const ShaderForm form : {ShaderForm::Glsl, ShaderForm::Native}) {
        if (form == ShaderForm::Native && !workload.has_native_form) continue;
        cpu = make_backend({.shaders = form});
        EXPECT_GE(compare(workload.load({size}), 1, workload.target).within_3_share, share)
            << workload.name;
      }
    }
  }
};

using SlowWorkloads = Workloads;

TEST_P(Workloads, SixEffectsAgree) { check_effects(small_size); }
TEST_P(SlowWorkloads, SixEffectsAgreeAt1080p) { check_effects(full_size); }

// At some sizes, 1080p among them, `spider` samples exactly on texels' edges, where either will do.
TEST_P(Workloads, BaseEffectsAgree) { check(bench::base_effects(), small_size, required_share); }

TEST_P(Workloads, KeyDisplayAgrees) {
  INGOT_SKIP_WITHOUT_CORPUS(key_display_pack());
  check({bench::pack_effect(key_display_pack(), "transparency")}, {854, 480}, 1);
}

// Drivers differ in the level of detail, and in the texel at a texel's edge.
TEST_P(SlowWorkloads, GeometryScenesAgree) { check(bench::geometry_scenes(), full_size, 0.995); }

INGOT_ON_BOTH_APIS(Workloads);
INGOT_ON_BOTH_APIS(SlowWorkloads);

}  // namespace
}  // namespace ingot
