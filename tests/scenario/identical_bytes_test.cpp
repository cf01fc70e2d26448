// Real chains give the same bytes in every target, however they are run.
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "reference/golden/compare.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

struct Chain {
  std::string name;
  std::filesystem::path pack;
  std::string effect;
  /// Two where a target carries state from one frame to the next.
  int frames = 1;
  ScreenSize small_size{77, 45};
};

void PrintTo(const Chain& chain, std::ostream* stream) { *stream << chain.name; }

std::vector<Chain> chains() {
  return {{"copy", workloads_pack(), "bench:copy"},
          {"blur", workloads_pack(), "bench:blur"},
          {"grade", workloads_pack(), "bench:grade"},
          {"raymarch", workloads_pack(), "bench:raymarch"},
          {"life", workloads_pack(), "bench:life", 2},
          {"hud", workloads_pack(), "bench:hud"},
          // Its HUD needs 320x240.
          {"KeyDisplay", key_display_pack(), "transparency", 2, {323, 241}}};
}

std::vector<std::pair<std::string, BackendOptions>> ways_to_run() {
  std::vector<std::pair<std::string, BackendOptions>> ways{
      {"native stages on the oracle", {BackendKind::Reference, ShaderForm::Native}}};
  for (const int threads : {1, 2, 7}) {
    const std::string on_threads = " on " + std::to_string(threads) + " threads";
    ways.push_back({"native stages" + on_threads, {BackendKind::Cpu, ShaderForm::Native, threads}});
    ways.push_back({"the JIT" + on_threads, {BackendKind::Cpu, ShaderForm::Glsl, threads}});
  }
  return ways;
}

std::vector<Texture> last_targets(const Player& player, const BackendOptions& options) {
  const auto backend = make_backend(options);
  for (int index = 0; index < player.scenario().frames; ++index) backend->run(player.frame(index));
  std::vector<Texture> images;
  for (const Target& target : player.frame(0).targets) images.push_back(backend->read(target.name));
  return images;
}

void expect_identical_bytes(const Chain& chain, ScreenSize size) {
  const Texture background = pattern(size.width, size.height);
  const Player player(load_scenario(chain.pack, {.effects = {{{ResourceId::parse(chain.effect)}}},
                                                 .frames = chain.frames}),
                      background);
  const Frame frame = player.frame(0);
  const std::vector<Texture> oracle =
      last_targets(player, {BackendKind::Reference, ShaderForm::Glsl});

  const Texture& picture = oracle.at(static_cast<std::size_t>(frame.find_target("main").value()));
  EXPECT_EQ(compare_pictures(background, picture).equal(), chain.name == "copy");

  for (const auto& [way, options] : ways_to_run()) {
    const std::vector<Texture> images = last_targets(player, options);
    for (std::size_t i = 0; i < images.size(); ++i) {
      const Comparison comparison = compare_pictures(oracle[i], images[i]);
      EXPECT_TRUE(comparison.equal())
          << way << ", target " << frame.targets[i].name << ": " << comparison.summary;
    }
  }
}

using IdenticalBytes = testing::TestWithParam<Chain>;
using SlowIdenticalBytes = testing::TestWithParam<Chain>;

TEST_P(IdenticalBytes, AtASmallOddSize) {
  INGOT_SKIP_WITHOUT_CORPUS(GetParam().pack);
  expect_identical_bytes(GetParam(), GetParam().small_size);
}

TEST_P(SlowIdenticalBytes, At1080p) {
  INGOT_SKIP_WITHOUT_CORPUS(GetParam().pack);
  expect_identical_bytes(GetParam(), {1920, 1080});
}

INSTANTIATE_TEST_SUITE_P(Chains, IdenticalBytes, testing::ValuesIn(chains()));
INSTANTIATE_TEST_SUITE_P(Chains, SlowIdenticalBytes, testing::ValuesIn(chains()));

}  // namespace
}  // namespace ingot
