// What the game keeps in its memory, against values worked out from docs/raycaster.md.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "tests/raycaster/game.hpp"

namespace ingot::raycaster {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using V = Variable;

constexpr std::uint32_t red_key = 0xff0000ff;
constexpr std::uint32_t green_key = 0x00ff00ff;
constexpr std::uint32_t blue_key = 0x0000ffff;
constexpr int first_cat = max_keys;

std::vector<float> held_slots(const Game& game) {
  std::vector<float> slots(static_cast<std::size_t>(game[V::KeysHeld]));
  for (int entry = 0; float& slot : slots) slot = game.number(entry++, Row::held_slots);
  return slots;
}

TEST(RaycasterMemory, PassesRunInOrderAndAllHaveNativeStages) {
  const Game game({"@"});
  std::vector<std::string> names;
  for (const ChainPass& pass : game.chain().passes) {
    names.push_back(pass.name);
    EXPECT_TRUE(pass.shaders->native) << pass.name;
  }
  EXPECT_THAT(names,
              ElementsAre(HasSubstr("input"), HasSubstr("update_map"), HasSubstr("update_player"),
                          HasSubstr("update_objects"), HasSubstr("raycast "),
                          HasSubstr("render_map"), HasSubstr("sprites"), HasSubstr("hud"),
                          HasSubstr("present"), HasSubstr("update_globals")));
}

TEST(RaycasterMemory, LastsFromFrameToFrameInTwoCopiesOfWhichUnderHalfIsUsed) {
  Game game(GameOptions{});
  for (int frame = 2; frame < 12; ++frame) {
    game.hold("wd");
    ASSERT_EQ(game[V::Frames], frame);
    Texture copy = game.read("memory_copy");
    for (const V global : {V::LastTime, V::Frames, V::Fade}) {
      const int column = static_cast<int>(global);
      set_word_at(copy, column, Row::variables, game.word(column, Row::variables));
    }
    ASSERT_TRUE(game.read("memory").to_words() == copy.to_words());
  }
  const std::vector<std::uint32_t> words = game.read("memory").to_words();
  EXPECT_EQ(words.size(), 512 * 512);
  EXPECT_GT(std::ranges::count(words, 0U), 512 * 512 / 2);
}

// A key's position is read as a float and written back in every frame.
TEST(RaycasterMemory, FloatsKeepEveryBit) {
  for (const ShaderForm form : {ShaderForm::Native, ShaderForm::Glsl}) {
    Game game(
        {.level = level_of({"@#" + std::string(max_keys, 'r')}), .backend = {.shaders = form}});
    std::mt19937 random(1);
    std::vector<std::uint32_t> patterns{0x80000000, 1, 0x007fffff, 0x7f7fffff, 0xff800000};
    while (patterns.size() < max_keys) patterns.push_back(random() & 0xff7fffffU);
    for (int key = 0; key < max_keys; ++key)
      game.poke(key, Row::object_x, std::bit_cast<float>(patterns[key]));
    game.skip(777.7);
    game.wait(3);
    for (int key = 0; key < max_keys; ++key)
      EXPECT_EQ(game.word(key, Row::object_x), patterns[key]);
    EXPECT_EQ(game[V::LastTime], game.game_time());
  }
}

TEST(RaycasterClock, TwoSecondsOfWalkingCoverSixCellsAtAnyRateAndAcrossTheWrap) {
  for (const int fps : {30, 60, 144}) {
    for (const double start_tick : {0.0, 23'980.0}) {
      Game game({.level = level_of({"@........."}),
                 .size = {32, 18},
                 .fps = 1.0 * fps,
                 .start_tick = start_tick});
      game.hold("w", 2 * fps);
      EXPECT_NEAR(game[V::PlayerX] - 0.5, 6, 1e-3) << fps << " fps from tick " << start_tick;
      EXPECT_LT(game.game_time(), 0.01);
    }
  }
}

TEST(RaycasterClock, APauseIsOneShortStepAndAClockSetBackIsNone) {
  Game game({"@.#......."});
  game.skip(100);
  game.hold("w");
  EXPECT_EQ(game[V::PlayerX], 1.25);
  game.skip(-0.5);
  game.hold("w");
  EXPECT_EQ(game[V::PlayerX], 1.25);
  game.skip(100);
  game.hold("w");
  EXPECT_EQ(game[V::PlayerX], 1.75);
}

TEST(RaycasterInput, WalkingTurningAndActingWorkAtOnce) {
  Game game({"...", ".@%", "..."});
  game.hold("wdj");
  const double heading = 0.75 * std::numbers::pi / 30;
  EXPECT_NEAR(game[V::Heading], heading, 1e-5);
  EXPECT_NEAR(game[V::PlayerX], 1.5 + 0.1 * std::cos(heading), 1e-5);
  EXPECT_NEAR(game[V::PlayerY], 1.5 + 0.1 * std::sin(heading), 1e-5);
  EXPECT_EQ(game.kind_at(2, 1), Kind::rubble);
}

TEST(RaycasterInput, SprintMakesTheTurningKeysSidestepAtTheSameSpeed) {
  Game game({"@..", "...", "..."});
  game.hold("wdc", 10);
  EXPECT_EQ(game[V::Heading], 0);
  EXPECT_NEAR(game[V::PlayerX], 0.5 + std::sqrt(0.5), 1e-4);
  EXPECT_NEAR(game[V::PlayerY], 0.5 + std::sqrt(0.5), 1e-4);
}

TEST(RaycasterInput, SceneryPressesNothing) {
  Game game({".@."});
  Texture screen(Format::Rgba8, 320, 180);
  for (const Vec4<float> color :
       {Vec4<float>{1, 1, 1, 1}, {1, 0, 0, 1}, {0.75F, 0.85F, 1, 1}, {0.7F, 0.3F, 0.5F, 1}}) {
    screen.clear(color);
    game.show(screen);
    EXPECT_THAT((std::array{game[V::Walk], game[V::Turn], game[V::ActionHeld]}), testing::Each(0));
  }
}

TEST(RaycasterMap, IsCopiedFromThePictureAndFilledUpWithWall) {
  const Game game({"@#B%", "RoXr"});
  std::array<int, 8> kinds{};
  for (int cell = 0; cell < 8; ++cell) kinds.at(cell) = game.kind_at(cell % 4, cell / 4);
  EXPECT_THAT(kinds, ElementsAre(0, 4, 5, 7, 12, 13, 14, 0));
  EXPECT_EQ(game.word(0, Row::level + 1), 0xff00000c);
  EXPECT_EQ(game.kind_at(4, 0), Kind::wall);
  EXPECT_EQ(game.kind_at(255, 255), Kind::wall);
}

TEST(RaycasterMap, TheFarCornerIsPlayableAndTheStartGivesTheHeading) {
  Texture level(Format::Rgba8, level_size, level_size);
  set_word_at(level, 255, 254, 0x40000032);
  Game game({.level = level});
  game.hold("w", 20);
  EXPECT_NEAR(game[V::PlayerX], 255.5, 1e-3);
  EXPECT_EQ(game[V::PlayerY], 255.75);
}

TEST(RaycasterMap, ThePlayerSlidesAlongWallsAndNeverEntersOne) {
  Game game({"@.#..", "...#.", ".#...", "..#.#"});
  game.place(0.5F, 0.25F, -0.5F);
  game.hold("w", 10);
  EXPECT_NEAR(game[V::PlayerX], 0.5 + std::cos(0.5), 1e-4);
  EXPECT_EQ(game[V::PlayerY], 0.25);

  std::mt19937 random(2);
  for (int step = 0; step < 150; ++step) {
    game.skip(random() % 4 * 0.1);
    game.hold(std::array{"w", "w", "wd", "sa", "wac"}.at(random() % 5));
    for (const int corner : {0, 1, 2, 3}) {
      const double x = game[V::PlayerX] + (corner % 2 == 0 ? 0.23 : -0.23);
      const double y = game[V::PlayerY] + (corner < 2 ? 0.23 : -0.23);
      ASSERT_TRUE(x > 0 && y > 0 &&
                  game.kind_at(static_cast<int>(x), static_cast<int>(y)) < Kind::wall);
    }
  }
}

TEST(RaycasterMap, APressBreaksOneCrackedWallWithinReachForGood) {
  Game game({"@..%%B"});
  game.act();
  EXPECT_EQ(game.kind_at(3, 0), Kind::cracked_wall);
  game.hold("w", 30);
  game.hold("wj", 30);
  EXPECT_EQ(game.kind_at(3, 0), Kind::rubble);
  EXPECT_EQ(game[V::PlayerX], 3.75);
  game.wait(1);
  game.act();
  game.act();
  EXPECT_THAT((std::array{game.kind_at(3, 0), game.kind_at(4, 0), game.kind_at(5, 0)}),
              ElementsAre(Kind::rubble, Kind::rubble, Kind::wall + 1));
}

TEST(RaycasterMap, LightFadesWithDistanceAndComesThroughABrokenWall) {
  Game game({"o@%."});
  game.wait(5);
  const auto red_at = [&](int x) { return game.word(x, Row::level) >> 24U; };
  EXPECT_EQ(red_at(1), 255 * 42 / 64);
  EXPECT_EQ(red_at(3), 0);
  game.act();
  EXPECT_EQ(red_at(3), 255 * 42 / 64 * 42 / 64 * 42 / 64);
}

TEST(RaycasterKeys, ComeFromPixelsWithAlpha150AndKnowTheirDistanceAndAngle) {
  Texture level = level_of({".....g", ".@....", "......", "....r."});
  set_word_at(level, 0, 0, 0xff000095);
  set_word_at(level, 1, 0, 0xff000097);
  Game game({.level = level});
  EXPECT_EQ(game.word(0, Row::object_color), green_key);
  EXPECT_EQ(game.word(1, Row::object_color), red_key);
  EXPECT_EQ(game.word(2, Row::object_color), 0);
  EXPECT_EQ(game.number(1, Row::object_x), 4.5);
  EXPECT_EQ(game.number(1, Row::object_y), 3.5);
  EXPECT_NEAR(game.number(1, Row::object_distance), std::hypot(3, 2), 1e-5);
  EXPECT_NEAR(game.number(1, Row::object_angle), std::atan2(2, 3), 1e-5);
  game.place(2.5F, 0.5F, 0.25F);
  EXPECT_NEAR(game.number(1, Row::object_distance), std::hypot(2, 3), 1e-5);
  EXPECT_NEAR(game.number(1, Row::object_angle), std::atan2(3, 2) - 0.25, 1e-5);
}

TEST(RaycasterKeys, TheListSkipsAGapInTheMiddleOfTheInventory) {
  Game game({"@rgb.G"});
  game.hold("w", 40);
  EXPECT_THAT(held_slots(game), ElementsAre(0, 1, 2));
  EXPECT_EQ(game.word(1, Row::object_color), 0);
  game.act();
  EXPECT_THAT((std::array{game.word(0, Row::inventory), game.word(1, Row::inventory),
                          game.word(2, Row::inventory)}),
              ElementsAre(red_key, 0, blue_key));
  EXPECT_THAT(held_slots(game), ElementsAre(0, 2));
  EXPECT_EQ(game.number(2, Row::held_slots), -1);
}

TEST(RaycasterKeys, AllThirtyTwoCanBeHeld) {
  Game game({.level = level_of({"@" + std::string(max_keys, 'r')}), .fps = 5});
  game.hold("w", 55);
  EXPECT_EQ(game[V::KeysHeld], max_keys);
  EXPECT_EQ(game.number(max_keys - 1, Row::held_slots), max_keys - 1);
}

TEST(RaycasterDoors, OpenForTheRightKeyAlone) {
  for (const char key : {'r', 'g', '.'}) {
    SCOPED_TRACE(key);
    Game game({std::string{'@', key, 'R', '.'}});
    game.hold("w", 15);
    game.act();
    game.hold("w", 10);
    EXPECT_EQ(game.kind_at(2, 0), key == 'r' ? Kind::floor : Kind::door);
    EXPECT_EQ(game[V::Message], key == 'r' ? Message::opened : Message::locked);
    EXPECT_NEAR(game[V::PlayerX], key == 'r' ? 2.75 : 1.75, 1e-4);
    EXPECT_EQ(game[V::KeysHeld], key == 'g' ? 1 : 0);
  }
}

TEST(RaycasterDoors, TakeOneKeyEach) {
  Game game({"@rrRRR"});
  for (int door = 0; door < 3; ++door) {
    game.hold("w", 25);
    game.act();
  }
  EXPECT_EQ(game[V::PlayerX], 4.75);
  EXPECT_EQ(game.kind_at(5, 0), Kind::door);
}

TEST(RaycasterCat, ChasesThenScratchesUntilTheGameIsLost) {
  Game game({"@....C"});
  game.wait(30);
  EXPECT_NEAR(game.number(first_cat, Row::object_x), 5.5 - 1.8, 1e-3);
  // It comes within 1.25 cells after 2.08 seconds, and scratches every 0.8 from then on.
  game.wait(54);
  for (const int health : {5, 4, 3, 2, 1}) {
    EXPECT_EQ(game[V::Health], health);
    EXPECT_EQ(game[V::Phase], Phase::playing);
    game.wait(health == 5 ? 12 : 24);
  }
  EXPECT_EQ(game[V::Health], 0);
  EXPECT_EQ(game[V::Phase], Phase::lost);
  game.hold("w");
  EXPECT_EQ(game[V::PlayerX], 0.5);
}

TEST(RaycasterCat, NeitherSeesNorScratchesThroughAWall) {
  Game game({"@#C"});
  game.place(0.75F, 0.5F, 0);
  game.poke(first_cat, Row::object_x, 2.25F);
  game.wait(40);
  EXPECT_EQ(game.number(first_cat, Row::cat_goal_x), 2.5);
  EXPECT_EQ(game[V::Health], full_health);
}

TEST(RaycasterCat, FollowsRoundACorner) {
  Game game({"@....C", ".#####", ".#####", ".#####", ".#####"});
  game.hold("dc", 40);
  game.wait(130);
  EXPECT_LT(game.number(first_cat, Row::object_distance), 1.25);
  EXPECT_GT(game.number(first_cat, Row::object_y), 3);
}

TEST(RaycasterCat, RunsAwayWhenShooedFromTheFront) {
  for (const bool faces_it : {true, false}) {
    Game game({faces_it ? "@C....." : ".....C@"});
    game.act();
    game.wait(28);
    EXPECT_NEAR(game.number(first_cat, Row::object_distance), faces_it ? 2.8 : 1, 1e-3);
    EXPECT_EQ(game[V::Health], faces_it ? 5 : 4);
  }
}

TEST(RaycasterEnd, TheExitWinsAndTheActionKeyThenStartsAfresh) {
  Game game({"@r%X"});
  game.act();
  game.hold("w", 24);
  EXPECT_EQ(game[V::Phase], Phase::won);
  game.act();
  EXPECT_EQ(game[V::Phase], Phase::won) << "too soon";
  game.wait(30);
  game.act();
  EXPECT_EQ(game[V::Phase], Phase::playing);
  EXPECT_EQ(game[V::PlayerX], 0.5);
  EXPECT_EQ(game[V::KeysHeld], 0);
  EXPECT_EQ(game.word(0, Row::object_color), red_key);
  EXPECT_EQ(game.kind_at(2, 0), Kind::cracked_wall);
}

/// Floods a level from its start. `lost_key` is never picked up.
bool reaches_exit(const Texture& level, const Vec2<int>& start, std::uint32_t lost_key) {
  std::set<std::uint32_t> keys;
  std::set<std::pair<int, int>> reached{{start.x, start.y}};
  for (std::size_t before = 0; std::exchange(before, reached.size()) != reached.size();) {
    for (const auto& [x, y] : std::set(reached)) {
      for (const auto& next : {std::pair{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
        const std::uint32_t pixel = word_at(level, next.first, next.second);
        const std::uint32_t alpha = pixel & 255U;
        if (alpha == 25) return true;
        if (alpha == 150 && (pixel | 255U) != lost_key) keys.insert(pixel | 255U);
        const bool is_shut = alpha == 200 && !keys.contains(pixel | 255U);
        if (!is_shut && alpha != 100 && (alpha != 255 || pixel == 0xffff00ff)) reached.insert(next);
      }
    }
  }
  return false;
}

TEST(RaycasterEnd, ThePacksLevelCanBeWonAndNeedsEachOfItsKeys) {
  const Game game(GameOptions{});
  const Texture level = pack_picture("level");
  EXPECT_EQ(level.width(), level_size);
  EXPECT_EQ(level.height(), level_size);
  const Vec2<int> start{static_cast<int>(game[V::PlayerX]), static_cast<int>(game[V::PlayerY])};
  EXPECT_TRUE(reaches_exit(level, start, 0));
  for (int key = 0; key < 4; ++key)
    EXPECT_FALSE(reaches_exit(level, start, game.word(key, Row::object_color)));
}

}  // namespace
}  // namespace ingot::raycaster
