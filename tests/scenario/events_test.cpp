// From a scenario's events to the state of each frame, and to its pixels.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "passes/scenario/timeline.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/scenario/scenario_files.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Events : public ScenarioFiles {
 public:
  /// What `look` sees in each frame.
  template <class Look>
  auto each_frame(std::string_view text, const Look& look) {
    const Scenario scenario = load(text);
    Timeline timeline(scenario, warn);
    std::vector<decltype(look(timeline.at(0)))> seen(scenario.frames);
    for (int frame = 0; frame < scenario.frames; ++frame) seen[frame] = look(timeline.at(frame));
    // No frame depends on the one that was asked for before it.
    for (int frame = scenario.frames - 1; frame >= 0; frame -= 3) {
      EXPECT_EQ(look(timeline.at(frame)), seen[frame]) << "frame " << frame;
    }
    return seen;
  }

  /// '#' for each frame with the attack key down, and '.' for the others.
  std::string attacks(std::string_view text) {
    const auto marks = each_frame(text, [](const Moment& moment) {
      return moment.scene.keys.contains("key.attack") ? '#' : '.';
    });
    return {marks.begin(), marks.end()};
  }

  std::vector<double> ticks(std::string_view text) {
    return each_frame(text, [](const Moment& moment) {
      return static_cast<double>(moment.clock.ticks) + moment.clock.partial_tick;
    });
  }

  /// The counter pack's count in each frame of a scenario with these members.
  std::vector<std::uint32_t> counts(const std::string& members,
                                    const std::string& target = "main") {
    write_counter_pack(folder, "pack");
    const Player player =
        player_of(R"({"packs": ["pack"], "world": false, "size": [2, 2],)" + members + "}");
    std::vector<std::uint32_t> reds;
    for (const Texture& image : film(player, *make_backend(), target)) {
      reds.push_back(word_at(image, 0, 0) & 0xffU);
    }
    return reds;
  }
};

TEST_F(Events, ApplyBeforeTheirFrameInWhateverOrderTheyAreWritten) {
  EXPECT_EQ(attacks(R"({"frames": 7, "events": [{"frame": 4, "release": "key.attack"},
      {"frame": 2, "press": ["key.use", "key.attack"]}, {"frame": 6, "click": "key.attack"}]})"),
            "..##..#");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Events, ClicksEndWithTheirCountTheirLastFrameOrTheScenario) {
  const auto clicks = [&](const std::string& more) {
    return attacks(R"({"fps": 10, "frames": 14, "events": [{"frame": 1, "click": "key.attack", )" +
                   more + "}]}");
  };
  EXPECT_EQ(clicks(R"("rate": 4)"), ".#..#.#..#.#..");
  EXPECT_EQ(clicks(R"("rate": 4, "count": 2)"), ".#..#.........");
  EXPECT_EQ(clicks(R"("rate": 4, "until": 9)"), ".#..#.#.......");
  EXPECT_EQ(clicks(R"("rate": 2, "hold": 3)"), ".###..###..###");
  EXPECT_THAT(error_from([&] { return clicks(R"("rate": 6)"); }),
              AllOf(HasSubstr("s.json:1:"), HasSubstr("allows 5 a second")));
}

TEST_F(Events, ClicksThatAPauseHeldUpAreAllSeen) {
  EXPECT_EQ(attacks(R"({"fps": 10, "frames": 14, "events": [{"click": "key.attack", "rate": 2},
                                                            {"frame": 2, "pause": 1000}]})"),
            "#.#.#.#...#...");
}

TEST_F(Events, ClicksFallOnTheFirstFrameThatIsDueAtAnyPace) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 20; ++trial) {
    const std::array<std::uint32_t, 3> ms{static_cast<std::uint32_t>(5 + random() % 30), 7, 16};
    const std::uint32_t rate = 1 + random() % 12;
    std::string expected;
    std::uint32_t now_ms = 0;
    std::uint32_t made = 0;
    for (int frame = 0; frame < 200; now_ms += ms.at(frame++ % 3)) {
      const bool is_due = now_ms * rate >= made * 1000;
      expected += is_due ? '#' : '.';
      if (is_due) ++made;
    }
    EXPECT_EQ(attacks(fmt::format(R"({{"frames": 200, "frame_times": [{}],
                                      "events": [{{"click": "key.attack", "rate": {}}}]}})",
                                  fmt::join(ms, ","), rate)),
              expected);
  }
}

TEST_F(Events, ClockFollowsThePaceAndPauses) {
  EXPECT_THAT(ticks(R"({"frames": 5, "start_tick": 10, "frame_times": [25, 100]})"),
              ElementsAre(10, 10.5, 12.5, 13, 15));
  EXPECT_THAT(ticks(R"({"fps": 20, "frames": 7, "events": [{"frame": 2, "fps": 80},
                        {"frame": 4, "pause": 1000}, {"frame": 5, "frame_times": [500]}]})"),
              ElementsAre(0, 1, 2, 2.25, 22.5, 22.75, 32.75));
}

TEST_F(Events, ClockDoesNotDrift) {
  const Scenario scenario = load(R"({"fps": 144})");
  Timeline timeline(scenario);
  EXPECT_EQ(timeline.at(144 * 6000).clock.ticks, 20 * 6000);
  EXPECT_EQ(timeline.at(144 * 6000).clock.partial_tick, 0);
}

TEST_F(Events, EntitiesComeChangeAndGo) {
  const auto texts = [](const Moment& moment) {
    std::string all;
    for (const auto& entity : moment.scene.entities) {
      all += fmt::format("{}{}", std::get<TextDisplay>(entity->kind).text, entity->position.x);
    }
    return all;
  };
  EXPECT_THAT(each_frame(R"({"world": false,
      "entities": [{"type": "text_display", "id": "a", "text": "a", "position": [1, 0, 0]}],
      "events": [{"frame": 1, "add": {"type": "text_display", "text": "b", "lifetime": 2}},
                 {"frame": 2, "entity": "a", "set": {"text": "A"}},
                 {"frame": 4, "entity": "a", "set": {"visible": false}},
                 {"frame": 5, "entity": "a", "set": {"visible": true, "anchor": "world"}},
                 {"frame": 6, "camera": {"position": [3, 0, 0]}},
                 {"frame": 7, "remove": "a", "add": {"type": "text_display", "id": "a", "text": "c"}}]})",
                         texts),
              ElementsAre("a1", "a1b0", "A1b0", "A1", "", "A1", "A-2", "c0"));
}

TEST_F(Events, PropertiesFollowTheHeldKeys) {
  const auto background = [](const Moment& moment) {
    return std::get<TextDisplay>(moment.scene.entities.at(0)->kind).background;
  };
  EXPECT_THAT(each_frame(R"({"world": false,
      "entities": [{"type": "text_display", "background": "#000001", "while": [
        {"held": "key.left", "plus": {"background": "#c00000"}},
        {"held": "key.right", "plus": {"background": "#800200"}},
        {"held": "key.jump", "not_held": "key.left", "set": {"background": 5}}]}],
      "events": [{"frame": 1, "press": "key.left"}, {"frame": 2, "press": ["key.right", "key.jump"]},
                 {"frame": 3, "release": "key.left"}, {"frame": 4, "release": "key.jump"}]})",
                         background),
              ElementsAre(0xff000001, 0xffc00001, 0xffff0201, 5, 0xff800201));
}

TEST_F(Events, ColoursAreTheGamesInEverySpelling) {
  for (const char* color : {R"("#fbFEfdff")", "-67174913", "4227792383",
                            "[0.996078431372549, 0.9921568627450981, 1.0, 0.984313725490196]"}) {
    const Scenario scenario =
        load(fmt::format(R"({{"gui": [{{"text": "", "color": {}}}]}})", color));
    EXPECT_EQ(scenario.scene.gui_text.at(0).color, 0xfbfefdff) << color;
  }
}

TEST_F(Events, CameraKeepsWhatAChangeLeavesOut) {
  const auto view = [](const Moment& moment) {
    return std::pair(moment.scene.camera.yaw, moment.scene.camera.fov);
  };
  EXPECT_THAT(
      each_frame(R"({"camera": {"yaw": 9}, "events": [{"frame": 1, "camera": {"fov": 30}}]})",
                 view),
      ElementsAre(std::pair(9.0F, 70.0F), std::pair(9.0F, 30.0F)));
}

TEST_F(Events, FaultsAreNamedWithLineAndFix) {
  const std::vector<std::array<std::string, 3>> cases{
      {R"({"press": "key.atack"})", "no key is named", "did you mean 'key.attack'?"},
      {R"({"press": "jump"})", "no key is named", "did you mean 'key.jump'?"},
      {R"({"frame": 3})", "does nothing", "press"},
      {R"({"prees": "key.use"})", "prees", "did you mean 'press'?"},
      {R"({"press": "key.use", "rate": 3})", "'rate' goes with 'click'", "remove 'rate'"},
      {R"({"entity": "mbo", "set": {}})", "no entity has the id", "'mob'"},
      {R"({"entity": "mob", "set": {"text": ""}})", "has no 'text'", "text_display"},
      {R"({"remove": "mob"}, {"remove": "mob"})", "gone from frame 0", "earlier"},
      {R"({"add": {"type": "mob", "id": "mob"}})", "is taken", "remove"},
      {R"({"add": {"type": "partcle"}})", "partcle", "particle"},
      {R"({"add": {"type": "particle", "color": [255, 0, 0]}})", "outside 0 to 1", "255"},
      {R"({"add": {"type": "mob", "while": [{"held": "key.use"}]}})", "a rule needs", "set"},
      {R"({"resize": [0, 1]})", "0x1", "at least 1"},
      {R"({"fps": 1, "frame_times": [1]})", "already says", "remove"},
      {R"({"press": "key.use"}, {"frame": 2, "click": "key.use"})", "already down", "released"},
      {R"({"click": "key.use", "rate": 2, "until": 99}, {"frame": 9, "press": "key.use"})",
       "still being clicked", "until"},
      {R"({"add_effect": "invrt"})", "no effect is named", "did you mean 'invert'?"},
      {R"({"remove_effect": "invrt"})", "no effect is named", "did you mean 'invert'?"},
  };
  for (const auto& [events, cause, fix] : cases) {
    const std::string text = "{\"events\": [\n" + events + "]}";
    EXPECT_THAT(error_from([&] { return player_of(text); }),
                AllOf(HasSubstr("s.json:2:"), HasSubstr(cause), HasSubstr(fix)));
  }
}

TEST_F(Events, ThatNoFrameShowsAreWarnedOf) {
  attacks(R"({"frames": 3, "events": [{"frame": 1, "press": "key.use", "release": "key.use"},
                                      {"frame": 3, "reload": true}]})");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("never happens"), HasSubstr("no frame shows")));
}

TEST_F(Events, ReloadResetsPersistentTargetsAndResizeKeepsThoseOfAFixedSize) {
  EXPECT_THAT(counts(R"("frames": 6, "events": [{"frame": 2, "resize": [5, 3]},
                                                {"frame": 4, "reload": true}])"),
              ElementsAre(1, 2, 3, 4, 1, 2));
  const Texture resized = render(load(R"({"world": false, "events": [{"resize": [5, 3]}]})"));
  EXPECT_EQ(std::pair(resized.width(), resized.height()), std::pair(5, 3));
}

TEST_F(Events, EffectLosesItsMemoryOnlyIfAFramePassesWithoutIt) {
  const std::string events = R"("events": [
      {"frame": 1, "add_effect": "test:count"}, {"frame": 2, "add_effect": "test:count"},
      {"frame": 3, "remove_effect": "test:count", "add_effect": "test:count"},
      {"frame": 4, "clear_effects": true}, {"frame": 5, "add_effect": "test:count"}])";
  EXPECT_THAT(counts(events), ElementsAre(192, 1, 2, 3, 192, 1));
  EXPECT_THAT(counts(events, "count"), ElementsAre(0, 1, 2, 3, 0, 1));
}

TEST_F(Events, EffectsRunInTheOrderInWhichTheyWereAdded) {
  // invert is mix(c, 1 - c, 0.8), so 2 becomes 202.8.
  EXPECT_THAT(counts(R"("effects": ["test:count"], "events": [{"frame": 1, "add_effect": "invert"},
      {"frame": 2, "remove_effect": "test:count", "add_effect": "test:count"}])"),
              ElementsAre(1, 203, 3));
}

TEST_F(Events, EffectThatTheGameStartsKeepsItsMemoryWhileItRests) {
  write_counter_pack(folder, "pack");
  std::filesystem::create_directories(folder / "pack/assets/minecraft/post_effect");
  std::filesystem::copy(folder / "pack/assets/test/post_effect/count.json",
                        folder / "pack/assets/minecraft/post_effect/creeper.json");
  EXPECT_THAT(counts(R"("events": [{"frame": 1, "spectating": "creeper"},
      {"frame": 3, "spectating": "none"}, {"frame": 4, "spectating": "creeper"}])"),
              ElementsAre(192, 1, 2, 192, 3));
}

TEST_F(Events, InGame26Point3EndOfFrameRunsFirstAndASpectatorsEffectForgets) {
  folder.write("new/pack.mcmeta",
               R"({"pack": {"description": "", "min_format": [97, 1], "max_format": [97, 1]}})");
  folder.write("new/assets/minecraft/shaders/post/next.fsh", R"(#version 330
#extension GL_ARB_separate_shader_objects : require
uniform sampler2D InSampler;
layout(location = 0) out vec4 fragColor;
void main() { fragColor = texelFetch(InSampler, ivec2(0), 0) + 1.0 / 255.0; })");
  const auto pass = [](const char* from, const char* to) {
    return fmt::format(R"({{"vertex_shader": "core/screenquad", "fragment_shader": "post/next",
        "inputs": [{{"sampler_name": "In", "target": "{}"}}], "output": "{}"}})",
                       from, to);
  };
  // After n frames, main is 2n.
  const std::string chain = fmt::format(
      R"({{"targets": {{"kept": {{"persistent": true}}, "next": {{}}}}, "passes": [{}, {}, {}]}})",
      pass("kept", "next"), pass("next", "kept"), pass("next", "main"));
  folder.write("new/assets/minecraft/post_effect/end_of_frame.json", chain);
  folder.write("new/assets/minecraft/post_effect/creeper.json", chain);

  const Player player = player_of(R"({"packs": ["new"], "world": false, "size": [1, 1], "events": [
      {"frame": 1, "add_effect": "invert"}, {"frame": 2, "clear_effects": true},
      {"frame": 3, "spectating": "creeper"}, {"frame": 5, "spectating": "none"},
      {"frame": 6, "spectating": "creeper"}]})");
  std::vector<std::uint32_t> reds;
  for (const Texture& image : film(player, *make_backend())) {
    reds.push_back(word_at(image, 0, 0) & 0xffU);
  }
  EXPECT_THAT(reds, ElementsAre(2, 202, 6, 2, 4, 12, 2));
}

TEST_F(Events, ReachThePixels) {
  // The text background fills the view from a block in front of the eye, until the player turns
  // away.
  const Player player = player_of(R"({"world": false, "size": [40, 30],
      "entities": [{"type": "text_display", "text": " ", "position": [0, 0, 1], "billboard": "center",
                    "see_through": true, "transformation": {"scale": [40, 40, 40]},
                    "background": "#102030",
                    "while": [{"held": "key.jump", "set": {"background": "#405060"}}]}],
      "events": [{"frame": 1, "press": "key.jump"}, {"frame": 2, "camera": {"yaw": 180}},
                 {"frame": 3, "gui": [{"text": "        \n \n ", "background": "#708090"}]}]})");
  std::vector<std::uint32_t> middles;
  for (const Texture& image : film(player, *make_backend())) {
    middles.push_back(word_at(image, 20, 15));
  }
  EXPECT_THAT(middles, ElementsAre(rgba(0x10, 0x20, 0x30, 255), rgba(0x40, 0x50, 0x60, 255),
                                   rgba(192, 216, 255, 255), rgba(0x70, 0x80, 0x90, 255)));
}

}  // namespace
}  // namespace ingot
