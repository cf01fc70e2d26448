#include "passes/scenario/scenario.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <utility>

#include "passes/scenario/player.hpp"
#include "passes/scenario/profile.hpp"
#include "reference/backends.hpp"
#include "reference/golden/png_writer.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/scenario/scenario_files.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

using Scenarios = ScenarioFiles;

TEST_F(Scenarios, EveryKeyIsOptional) {
  const Player player(load("{}"));
  EXPECT_EQ(player.size(), (ScreenSize{854, 480}));
  EXPECT_EQ(player.packs().game().name, "1.21.10");
  ASSERT_EQ(player.scenario().goldens.size(), 1U);
  EXPECT_EQ(player.scenario().goldens[0].target, "main");
  const Texture depth = player.render(*make_backend(), {.target = "main:depth"});
  EXPECT_LT(depth.texel(427, 0).x, 1.0F) << "the player stands on the world's ground";
}

TEST_F(Scenarios, WithoutTheWorldMainIsAnOpaqueSky) {
  EXPECT_EQ(render(load(R"({"world": false, "size": [2, 1]})")).to_words(),
            std::vector(2, rgba(192, 216, 255, 255)));
}

TEST_F(Scenarios, PathsAreRelativeToTheFileAndOverridesWin) {
  write_counter_pack(folder, "my pack");
  const auto file = folder.write("tests/s.json", R"({"packs": ["../my pack"], "game": "1.21.6",
      "size": [3, 4], "frames": 5, "effects": ["invert"], "background": "absent.png"})");
  const Scenario scenario = load_scenario(file, {.effects = {{{ResourceId::parse("blur")}}},
                                                 .background = "other.png",
                                                 .size = ScreenSize{7, 8},
                                                 .frames = 9,
                                                 .game = find_game_version("1.21.9")});
  EXPECT_TRUE(std::filesystem::equivalent(scenario.stack.packs.at(0), folder / "my pack"));
  EXPECT_EQ(scenario.effects->at(0).id.path, "blur");
  EXPECT_EQ(scenario.background, "other.png");
  EXPECT_EQ(scenario.size, (ScreenSize{7, 8}));
  EXPECT_EQ(scenario.frames, 9);
  EXPECT_EQ(scenario.stack.game->name, "1.21.9");
}

TEST_F(Scenarios, RunLongEnoughForEveryFrameNamed) {
  EXPECT_EQ(load(R"({"goldens": [{"frame": 4}],
                     "expect": [{"frame": 7, "at": [0, 0], "equals": [0, 0, 0]}]})")
                .frames,
            8);
}

TEST_F(Scenarios, FaultsAreNamedWithLineAndFix) {
  const std::vector<std::array<std::string, 3>> cases{
      {R"("frmaes": 2)", "frmaes", "did you mean 'frames'?"},
      {R"("world": true, "background": "s.json")", "takes the place", "remove"},
      {R"("load_state": "absent")", "does not exist", "relative to the scenario"},
      {R"("frames": 0)", "frames", "from 1"},
      {R"("fps": 0)", "fps", "0.001"},
      {R"("size": [16384, 16384])", "16384x16384", "limit of 67108864"},
      {R"("size": [0, 4])", "0x4", "at least 1"},
      {R"("game": "1.12")", "1.12", "1.16 to"},
      {R"("packs": ["absent"])", "absent' does not exist", "relative to the scenario"},
      {R"("packs": ["..\\pack"])", "does not exist", "'/'"},
      {R"("background": "")", "background", "not a path"},
      {R"("frames": 2, "goldens": [{"frame": 2}])", "no frame 2", "set 'frames' to 3"},
      {R"("goldens": [{"traget": "a"}])", "traget", "did you mean 'target'?"},
      {R"("expect": [{"at": [0, 0], "equals": 1}])", "three or four bytes", "int24"},
      {R"("expect": [{"at": [0, 0], "equals": [0, 0, 256]}])", "equals[2]", "255"},
      {R"("expect": [{"at": [0, 0], "as": "int42", "equals": 1}])", "int42", "int24"},
      {R"("expect": [{"at": [0, 0], "equals": [0, 0, 0], "within": -1}])", "within", "negative"},
      {R"("expect": [{"equals": [0, 0, 0]}])", "expect[0]", "'at'"},
  };
  for (const auto& [member, cause, fix] : cases) {
    EXPECT_THAT(error_of("{\n" + member + "}"),
                AllOf(HasSubstr("s.json:2:"), HasSubstr(cause), HasSubstr(fix)));
  }
}

TEST(ScreenSizes, AreTwoNumbersWithinTheLimits) {
  EXPECT_EQ(ScreenSize::parse("1920x1080"), (ScreenSize{1920, 1080}));
  for (const char* text : {"1920", "x", "1x", "1x2x3", "1.5x2", "99999999999999999999x1"}) {
    EXPECT_THAT(error_from([&] { return ScreenSize::parse(text); }), HasSubstr("is not a size"));
  }
  for (const char* text : {"0x1", "-1x1", "16385x1", "4294967297x1"}) {
    EXPECT_THAT(error_from([&] { return ScreenSize::parse(text); }), HasSubstr("cannot be"));
  }
}

TEST_F(Scenarios, BackgroundFillsMainUnchangedAndFar) {
  Texture picture = pattern(5, 3);
  picture.writable_words().row(0)[1] = rgba(9, 8, 7, 0);
  write_png(folder / "sky.png", picture);
  const Scenario scenario = load(R"({"background": "sky.png"})");
  EXPECT_EQ(render(scenario).to_words(), picture.to_words());
  EXPECT_EQ(render(scenario, {.target = "main:depth"}).texel(4, 2).x, 1.0F);
}

TEST_F(Scenarios, BackgroundOfAnotherSizeGivesTheTexelUnderEachCentre) {
  const Texture image = Player(load(R"({"size": [5, 2]})"), pattern(3, 6)).render(*make_backend());
  // The centres lie at 0.3, 0.9, 1.5, 2.1 and 2.7 across, and at 1.5 and 4.5 up.
  const std::array<std::uint32_t, 5> columns{0, 0, 1, 2, 2};
  for (int x = 0; x < 5; ++x) {
    EXPECT_EQ(word_at(image, x, 0) & 0xffffU, rgba(columns.at(x), 1, 0, 0));
    EXPECT_EQ(word_at(image, x, 1) & 0xffffU, rgba(columns.at(x), 4, 0, 0));
  }
}

TEST_F(Scenarios, BackgroundIsFreshEachFrameAndEffectsRunInTurn) {
  const auto red_after = [&](std::string_view text) {
    return word_at(Player(load(text), pattern(2, 2)).render(*make_backend()), 0, 0) & 0xffU;
  };
  // invert is mix(c, 1 - c, 0.8): 0 becomes 204, and 204 becomes 81.6.
  EXPECT_EQ(red_after(R"({"effects": ["invert"], "frames": 2})"), 204U);
  EXPECT_EQ(red_after(R"({"effects": ["invert", "invert"]})"), 82U);
}

TEST_F(Scenarios, ClockRunsFromTheStartTickAndWrapsEachDay) {
  write_counter_pack(folder, "pack");
  const Player player(load(R"({"packs": ["pack"], "world": false, "size": [2, 2], "frames": 4,
        "fps": 4, "start_tick": 23991})"));
  const std::vector<Shot> shots{{.frame = 3}, {.frame = 0}, {.frame = 1, .target = "count"}};
  std::vector<std::uint32_t> seen(shots.size());
  const auto backend = make_backend();
  for (int run = 0; run < 2; ++run) {
    player.play(*backend, shots,
                [&](std::size_t i, const Texture& image) { seen[i] = word_at(image, 1, 0); });
    EXPECT_THAT(seen, ElementsAre(rgba(4, 6, 0, 255), rgba(1, 23991 % 256, 0, 255),
                                  rgba(2, 23996 % 256, 0, 255)));
  }
}

TEST_F(Scenarios, TimeOfDayPutsTheSunOnTheGamesPath) {
  const auto sun_corners = [&](int ticks) {
    const Frame frame =
        player_of(fmt::format(R"({{"size": [2, 2], "time_of_day": {}}})", ticks)).frame(0);
    std::vector<float> coordinates;
    for (const Pass& pass : frame.passes) {
      const auto* work = std::get_if<DrawPass>(&pass.work);
      if (work == nullptr || !coordinates.empty()) continue;
      // The first draws of the frame are the sky's disc and the sun.
      const Mesh& sun = *work->draws.at(1).mesh;
      for (const int corner : {0, 2}) {
        const auto words = read_attribute(sun, find_attribute(sun, "Position"), corner, false);
        for (int axis = 0; axis < 3; ++axis)
          coordinates.push_back(std::bit_cast<float>(words[axis]));
      }
    }
    return coordinates;
  };
  const auto is_near = [](const std::vector<float>& expected) {
    return testing::Pointwise(testing::FloatNear(0.05F), expected);
  };
  EXPECT_THAT(sun_corners(6000), is_near({30, 100, -30, -30, 100, 30}));
  // At tick 0 it is in the east, 77.57 degrees short of the zenith.
  EXPECT_THAT(sun_corners(0), is_near({104.11F, -7.78F, -30, 91.2F, 50.82F, 30}));
}

TEST_F(Scenarios, BarePackRunsItsEffectAndAnyTargetCanBeSeen) {
  const Scenario scenario =
      load_scenario(write_counter_pack(folder, "pack"), {.size = ScreenSize{8, 8}});
  EXPECT_EQ(word_at(render(scenario), 0, 0), rgba(1, 0, 0, 255));
  EXPECT_EQ(word_at(render(scenario, {.target = "unused"}), 0, 0), rgba(0, 0, 255, 255));
  EXPECT_THAT(error_from([&] { return render(scenario, {.target = "cuont"}); }),
              HasSubstr("did you mean"));
  EXPECT_THAT(error_from([&] { return render(scenario, {.frame = 1}); }), HasSubstr("no frame 1"));
}

/// Says that its one pass took each of these times in turn.
class ScriptedBackend : public Backend {
 public:
  std::vector<PassReport> run(const Frame& /*frame*/, const PassObserver& /*observer*/) override {
    return {{.name = "only", .ms = times_ms_.at(frames_++)}};
  }
  Texture read(std::string_view /*target*/) override { return {Format::Rgba8, 1, 1}; }
  void reset_targets() override { frames_ = 0; }
  [[nodiscard]] std::string description() const override { return "scripted"; }

 private:
  std::array<double, 5> times_ms_{500, 9, 1, 2, 4};
  std::size_t frames_ = 0;
};

TEST_F(Scenarios, ProfileTakesTheMedianWithoutTheFirstFrame) {
  const Player player(load(R"({"world": false})"));
  ScriptedBackend backend;
  EXPECT_THAT(profile(player, backend, 1).passes.at(0).ms, Optional(9));
  EXPECT_THAT(profile(player, backend, 4).passes.at(0).ms, Optional(2));
  EXPECT_THAT(profile(player, backend, 5).passes.at(0).ms, Optional(3));
}

std::string verdict_on(std::uint32_t word, TexelEncoding encoding, std::vector<double> values,
                       double within = 0) {
  const Expectation expectation{
      .encoding = encoding, .values = std::move(values), .within = within};
  return find_violation(expectation, Texture::from_words(Format::Rgba8, 1, 1, {&word, 1}))
      .value_or("holds");
}

TEST(Expectations, DecodeWithRedHigh) {
  using enum TexelEncoding;
  EXPECT_EQ(verdict_on(rgba(1, 2, 3, 4), Bytes, {1, 2, 3, 4}), "holds");
  EXPECT_EQ(verdict_on(rgba(1, 2, 3, 4), Bytes, {1, 2, 3}), "holds");
  EXPECT_EQ(verdict_on(rgba(1, 2, 3, 4), Bytes, {2, 1, 3, 5}, 1), "holds");
  EXPECT_EQ(verdict_on(rgba(1, 2, 3, 4), Bytes, {1, 2, 3, 5}),
            "texel (0, 0) of 'main' is [1, 2, 3, 4], but [1, 2, 3, 5] is expected");
  EXPECT_EQ(verdict_on(rgba(1, 2, 3, 4), Int24, {66051}), "holds");
  EXPECT_THAT(verdict_on(rgba(255, 255, 255, 0), Int24, {1}), HasSubstr("is 16777215, but 1 "));
  EXPECT_EQ(verdict_on(rgba(0xc0, 0x20, 0, 0), Float32, {-2.5}), "holds");
  EXPECT_THAT(verdict_on(rgba(0x7f, 0xc0, 0, 0), Float32, {0}, 1e30), HasSubstr("is nan"));
}

TEST(Expectations, MustFitTheTexture) {
  Texture depth(Format::Depth32f, 2, 3);
  depth.clear({0.25F});
  const auto check = [&](int x, TexelEncoding encoding) {
    return find_violation({.x = x, .encoding = encoding, .values = {0.25}}, depth);
  };
  EXPECT_EQ(check(1, TexelEncoding::Float32), std::nullopt);
  EXPECT_THAT(error_from([&] { return check(2, TexelEncoding::Float32); }), HasSubstr("is 2x3"));
  EXPECT_THAT(error_from([&] { return check(1, TexelEncoding::Int24); }), HasSubstr("floats"));
}

}  // namespace
}  // namespace ingot
