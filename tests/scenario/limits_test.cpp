// What is just within a limit works, what is past it is refused, and raising the limit lets it in.
#include "raster/support/limits.hpp"

#include <gmock/gmock.h>

#include "passes/pack/file.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/scenario/scenario_files.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

class Limits : public ScenarioFiles {
 public:
  /// Its effect "test:e" has these targets and passes, and may use the shader "test:post/step". A
  /// comma follows each pass.
  void write_effect(const std::string& targets, const std::string& passes) {
    write_counter_pack(folder, "pack");
    folder.write("pack/assets/test/shaders/post/step.fsh", R"(#version 330
uniform sampler2D InSampler;
out vec4 fragColor;
void main() {
  ivec2 before = ivec2(round(texelFetch(InSampler, ivec2(0), 0).rg * 255.0));
  int count = before.x + 256 * before.y + 1;
  fragColor = vec4(count % 256, count / 256, 0, 255) / 255.0;
})");
    folder.write("pack/assets/test/post_effect/e.json",
                 fmt::format(R"({{"targets": {{{}}}, "passes": [{}]}})", targets,
                             passes.substr(0, passes.rfind(','))));
  }

  /// Writes one more than its input holds in red and green.
  static std::string step(std::string_view input, std::string_view output) {
    return fmt::format(R"({{"vertex_shader": "core/screenquad", "fragment_shader": "test:post/step",
        "inputs": [{{"sampler_name": "In", "target": "{}"}}], "output": "{}"}},)",
                       input, output);
  }

  /// So many passes count from 0 into main.
  void write_counting_effect(int count) {
    std::string passes;
    for (int i = 0; i < count; ++i) {
      passes += step(i % 2 == 0 ? "a" : "b", i + 1 == count ? "main" : std::array{"b", "a"}[i % 2]);
    }
    write_effect(R"("a": {}, "b": {})", passes);
  }

  Scenario scenario_with(const std::string& members = R"("effects": ["test:e"])") {
    return load(R"({"packs": ["pack"], "world": false, "size": [2, 2], )" + members + "}");
  }

  static int count_in(const Texture& image) {
    return static_cast<int>(word_at(image, 0, 0) & 0xffffU);
  }
};

TEST_F(Limits, AreAllInTheManual) {
  std::string table = "|---|\n";
  for (const LimitFacts& facts : all_limits()) {
    table += fmt::format("| `{}` | {} | {} | {} | {} |\n", facts.name,
                         facts.text_of(facts.default_value), facts.text_of(facts.ceiling),
                         facts.unit, facts.meaning);
  }
  EXPECT_THAT(read_file(source_folder() / "docs/limits.md"), testing::HasSubstr(table + '\n'));
}

TEST_F(Limits, TakeAnyValueFromOneToTheirCeiling) {
  for (const LimitFacts& facts : all_limits()) {
    {
      const ScopedLimit highest(facts.limit, facts.ceiling);
      EXPECT_FALSE(is_past_limit(facts.limit, facts.ceiling)) << facts.name;
      EXPECT_THAT(limit_hint(facts.limit), testing::HasSubstr("cannot be raised"));
      EXPECT_THROW(set_limit(facts.limit, 0), InputError) << facts.name;
      EXPECT_THROW(set_limit(facts.limit, facts.ceiling + 1), InputError) << facts.name;
    }
    EXPECT_EQ(limit_value(facts.limit), facts.default_value) << facts.name;
  }
  EXPECT_EQ(changed_limits(), "");
  const ScopedLimit frames(Limit::Frames, max_frames);
  EXPECT_THAT(limit_hint(Limit::Frames), testing::HasSubstr("cannot be raised"));
}

TEST_F(Limits, SayWhatWasNeededAndHowToRaiseThem) {
  EXPECT_EQ(
      error_from([] { check_limit(Limit::JsonBytes, 20 * mebibyte + 5, {"a.json"}, "it"); }),
      "a.json: error: it needs at least 20 MiB, past the limit of 16 MiB\n"
      "  hint: make it smaller, or split it; --limit json-bytes=N raises the limit, up to 1 GiB");
}

TEST_F(Limits, AnEffectOf1024PassesRunsAndOneMoreNeedsAHigherLimit) {
  write_counting_effect(1024);
  EXPECT_EQ(count_in(render(scenario_with())), 1024);
  write_counting_effect(1025);
  EXPECT_THAT(error_from([&] { return render(scenario_with()); }),
              testing::AllOf(testing::HasSubstr("e.json:1:"), testing::HasSubstr("1025 passes"),
                             testing::HasSubstr("--limit passes=")));
  const ScopedLimit passes(Limit::Passes, 1025);
  EXPECT_EQ(count_in(render(scenario_with())), 1025);
}

TEST_F(Limits, RepeatedEffectsAreCountedBeforeTheFrameIsMade) {
  write_counting_effect(600);
  EXPECT_THAT(error_from([&] {
                return Player(scenario_with(R"("effects": ["test:e",
                                                           "test:e"])"))
                    .compose(0);
              }),
              testing::AllOf(testing::HasSubstr("s.json:2:"), testing::HasSubstr("1200 passes")));
}

TEST_F(Limits, AsManyTargetsAsAllowedSurviveAReloadButMustFitInMemory) {
  std::string targets;
  std::string passes;
  for (int i = 0; i < 1024; ++i) {
    targets += fmt::format(R"("t{}": {{"persistent": true}},)", i);
    passes += step(fmt::format("t{}", i), i == 1023 ? "main" : fmt::format("t{}", i + 1));
  }
  write_effect(targets, passes);
  Scenario scenario =
      scenario_with(R"("effects": ["test:e"], "events": [{"frame": 1, "reload": true}])");
  EXPECT_EQ(count_in(render(scenario)), 1024);

  // With main, 1025 targets of 4 MiB.
  scenario.size = ScreenSize{1024, 1024};
  EXPECT_THAT(error_from([&] { return render(scenario); }),
              testing::HasSubstr("4100 MiB, past the limit of 4 GiB"));
}

TEST_F(Limits, APassThatReadsItsOwnTargetSeesWhatWasThereBefore) {
  write_effect(R"("own": {"persistent": true})", step("own", "own") + step("own", "main"));
  const Player player(scenario_with(R"("effects": ["test:e"], "frames": 3)"), warn);
  EXPECT_EQ(count_in(player.render(*make_backend())), 4);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("'own'")));
}

TEST_F(Limits, ATargetThatNoPassWroteReadsAsZero) {
  write_effect(R"("empty": {})", step("empty", "main"));
  const Player player(scenario_with(R"("effects": ["test:e"], "frames": 2)"), warn);
  EXPECT_EQ(count_in(player.render(*make_backend())), 1);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("'empty'")));
}

TEST_F(Limits, NoKeyReachesPastTheLimitOnFrames) {
  for (const char* text :
       {R"({"frames": 1000001})", R"({"goldens": [{"frame": 1000000}]})",
        R"({"events": [{"frame": 2147483647, "reload": true}]})",
        R"({"frames": 2, "events": [{"click": "key.use", "rate": 9, "until": 99999999}]})"}) {
    EXPECT_THAT(error_of(text), testing::HasSubstr("--limit frames=")) << text;
  }
  EXPECT_THAT(error_from([&] { return load("{}", {.frames = 1'000'001}); }),
              testing::HasSubstr("--limit frames="));
  const ScopedLimit frames(Limit::Frames, 2'000'000);
  EXPECT_EQ(load(R"({"goldens": [{"frame": 1000000}]})").frames, 1'000'001);
}

TEST_F(Limits, ATallImageCanBeLetInButNotDrawnInto) {
  constexpr int height = 40'000;
  EXPECT_THAT(error_from([] { return pattern(2, height); }), testing::HasSubstr("image-side"));
  const ScopedLimit side(Limit::ImageSide, height);
  const Texture tall = pattern(2, height);
  const Texture picture = Player(load(R"({"size": [2, 1]})"), tall).render(*make_backend());
  EXPECT_EQ(word_at(picture, 1, 0), word_at(tall, 1, height / 2));
  EXPECT_THAT(error_from([&] { return Player(load("{}"), tall).render(*make_backend()); }),
              testing::HasSubstr("target-side"));
}

TEST_F(Limits, VoxelEditsAreMeasuredBeforeTheyAreMade) {
  const ScopedLimit edits(Limit::VoxelEdits, 1000);
  const Player player = player_of(R"({"voxel": {"size": 64, "landform": "flat", "blocks": [
      {"block": "air", "at": [0, 0, 0], "to": [9, 9, 9]}, {"block": "air", "at": [0, 0, 0]}]}})");
  EXPECT_THAT(error_from([&] { return player.frame(0); }), testing::HasSubstr("1001 blocks"));
}

}  // namespace
}  // namespace ingot
