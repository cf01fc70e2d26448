// Native stages, the JIT, the oracle and OpenGL play the same game, and the keys reach it through
// the core stage.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

#include "passes/scenario/player.hpp"
#include "tests/raycaster/game.hpp"

namespace ingot::raycaster {
namespace {

/// Crowded, so that random keys soon meet every rule.
Texture arena() {
  return level_of({"#oRG%U%Ro#X#", "%.g.r.b...C%", "R.r.%.g.b..G", "%.b@r.U.r..X", "G.g.b.%.g..%",
                   "#%URo%GR%UX#"});
}

testing::AssertionResult same_targets(const Game& a, const Game& b) {
  for (const char* target : {"memory", "canvas_copy", "main"}) {
    const Texture first = a.read(target);
    const Texture second = b.read(target);
    for (int y = 0; y < first.height(); ++y) {
      const std::uint32_t* row = first.words().row(y);
      const auto x = std::mismatch(row, row + first.width(), second.words().row(y)).first - row;
      if (x == first.width()) continue;
      return testing::AssertionFailure() << target << " differs at " << x << ", " << y;
    }
  }
  return testing::AssertionSuccess();
}

struct Seen {
  std::set<float> messages;
  std::set<float> phases;
};

Seen play_randomly_in_both_forms(int frames) {
  GameOptions options{.level = arena(), .size = {301, 170}, .fps = 12, .start_tick = 23'900};
  Game native(options);
  options.backend.shaders = ShaderForm::Glsl;
  Game glsl(options);
  std::mt19937 random(4);
  Seen seen;
  std::string held;
  for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
    if (random() % 4 == 0)
      held = std::array{"w", "w", "wa", "wd", "d", "s", "wdc", "ws"}.at(random() % 8);
    const std::string keys = held + (random() % 4 == 0 ? "j" : "");
    const double late_seconds = static_cast<double>(random() % 1000) / 10'000;
    for (Game* game : {&native, &glsl}) {
      game->skip(late_seconds);
      game->hold(keys);
    }
    EXPECT_TRUE(same_targets(native, glsl)) << "in frame " << frame;
    seen.messages.insert(native[Variable::Message]);
    seen.phases.insert(native[Variable::Phase]);
  }
  return seen;
}

TEST(RaycasterTwins, AreIdenticalAfterEachFrameOfRandomInput) {
  EXPECT_GE(play_randomly_in_both_forms(200).messages.size(), 5);
}

TEST(SlowRaycasterTwins, AreIdenticalAfterEachOf2000FramesThatMeetEveryRule) {
  const Seen seen = play_randomly_in_both_forms(2000);
  EXPECT_THAT(seen.messages, testing::ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(seen.phases, testing::ElementsAre(Phase::playing, Phase::won, Phase::lost));
}

/// In steps of a quarter of a second, it takes a key, opens a door, breaks a wall and sees a cat.
void expect_the_oracle_to_agree(ShaderForm form, const Vec2<int>& size, int steps) {
  GameOptions options{.level = level_of({"#o##B##", "@rR%.gC"}), .size = size, .fps = 4};
  Game cpu(options);
  options.backend = {.kind = BackendKind::Reference, .shaders = form};
  Game oracle(options);
  constexpr std::array script{"w", "j", "w", "wj", "wd", "a", "", "", "", "", "", ""};
  for (int step = 0; step < steps; ++step) {
    cpu.hold(script.at(step));
    oracle.hold(script.at(step));
    ASSERT_TRUE(same_targets(cpu, oracle)) << "in step " << step;
  }
  EXPECT_EQ(oracle.kind_at(2, 1), Kind::floor);
}

TEST(RaycasterOracle, Agrees) { expect_the_oracle_to_agree(ShaderForm::Glsl, {64, 48}, 2); }

TEST(SlowRaycasterOracle, AgreesInBothForms) {
  for (const ShaderForm form : {ShaderForm::Glsl, ShaderForm::Native}) {
    expect_the_oracle_to_agree(form, {192, 108}, 12);
  }
}

double share_within_3(const Texture& a, const Texture& b) {
  int close = 0;
  for (int pixel = 0; pixel < a.width() * a.height(); ++pixel) {
    const Vec4<float> gap = a.texel(pixel % a.width(), pixel / a.width()) -
                            b.texel(pixel % a.width(), pixel / a.width());
    close += std::max({std::abs(gap.x), std::abs(gap.y), std::abs(gap.z)}) * 255 < 3.5 ? 1 : 0;
  }
  return 1.0 * close / (a.width() * a.height());
}

// A driver's sines differ in their last bits, so floats may too.
TEST(RaycasterGl, PlaysTheSameGame) {
  GameOptions options{.level = arena(), .backend = {.kind = BackendKind::Gl}, .fps = 10};
  std::optional<Game> gl;
  try {
    gl.emplace(options);
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
  options.backend = {};
  Game cpu(options);
  double worst_share = 1;
  for (const char* keys : {"wd", "wa", "w", "j", "a", "wa", "j", "w", "d", "j", "wd", "s"}) {
    cpu.hold(keys, 3);
    gl->hold(keys, 3);
    for (int column = 0; column <= static_cast<int>(Variable::Fade); ++column) {
      if (gl->word(column, Row::variables) == cpu.word(column, Row::variables)) continue;
      EXPECT_NEAR(gl->number(column, Row::variables), cpu.number(column, Row::variables), 1e-4)
          << column;
    }
    const auto level_words = [](const Game& game) {
      const std::vector<std::uint32_t> words = game.read("memory").to_words();
      return std::vector(words.begin() + Row::level * memory_size, words.end());
    };
    EXPECT_TRUE(level_words(*gl) == level_words(cpu));
    worst_share = std::min(worst_share, share_within_3(gl->read("main"), cpu.read("main")));
  }
  RecordProperty("worst_share", std::to_string(worst_share));
  EXPECT_GT(worst_share, 0.999);
}

TEST(RaycasterDisplays, CarryEveryMixOfKeysThroughTheCoreStage) {
  constexpr std::array names{"key.forward", "key.back", "key.left",
                             "key.right",   "key.jump", "key.sprint"};
  for (const auto& [width, height, fov] :
       {std::tuple{160, 90, 70}, {90, 160, 70}, {240, 100, 30}, {160, 90, 110}}) {
    Scenario scenario = load_scenario(INGOT_SOURCE_DIR "/data/scenarios/raycaster.json",
                                      {.size = ScreenSize{width, height}});
    std::erase_if(scenario.events, [](const Event& event) { return event.frame > 0; });
    scenario.scene.camera = {.yaw = 123, .pitch = -40, .fov = static_cast<float>(fov)};
    for (int mix = 0; mix < 64; ++mix) {
      for (int key = 0; key < 6; ++key)
        scenario.events.push_back({mix, KeyChange{names.at(key), (mix >> key & 1) == 1}});
    }
    const Player player(std::move(scenario));
    const std::unique_ptr<Backend> backend = make_backend();
    for (int mix = 0; mix < 64; ++mix) {
      backend->run(player.frame(mix));
      const Texture memory = backend->read("memory@raycaster:game");
      const auto read = [&](Variable variable) {
        return std::bit_cast<float>(word_at(memory, static_cast<int>(variable), Row::variables));
      };
      const auto held = [&](int key) { return mix >> key & 1; };
      ASSERT_THAT((std::array{read(Variable::Walk), read(Variable::Turn), read(Variable::Sidestep),
                              read(Variable::ActionHeld)}),
                  testing::ElementsAre(held(0) - held(1), (held(3) - held(2)) * (1 - held(5)),
                                       (held(3) - held(2)) * held(5), held(4)))
          << "keys " << mix << " at " << width << "x" << height << ", fov " << fov;
    }
  }
}

}  // namespace
}  // namespace ingot::raycaster
