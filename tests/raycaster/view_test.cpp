// The rays and the pictures, against a model in double precision.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <random>
#include <set>

#include "tests/raycaster/game.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot::raycaster {
namespace {

/// Of the default screen of 320x180, which the canvas matches pixel for pixel.
constexpr int view_width = 320;
constexpr int view_height = 180;
constexpr double focal_pixels = 0.875 * view_height;

struct ModelHit {
  double x = 0;
  double y = 0;
  /// Along the view.
  double depth = 24;
  /// How much of the ray lies inside the cell.
  double chord = 1;
};

/// Intersects the ray with every wall's square, where the game walks the grid.
ModelHit model_ray(const std::vector<std::string>& rows, double x, double y, double heading,
                   int column) {
  const double off_center = std::atan((column + 0.5 - view_width / 2.0) / focal_pixels);
  const double along_x = std::cos(heading + off_center);
  const double along_y = std::sin(heading + off_center);
  ModelHit hit;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int cell = 0; cell < std::ssize(rows[row]); ++cell) {
      if (rows[row][cell] != '#') continue;
      const auto [enter_x, leave_x] = std::minmax({(cell - x) / along_x, (cell + 1 - x) / along_x});
      const auto [enter_y, leave_y] = std::minmax({(row - y) / along_y, (row + 1 - y) / along_y});
      const double enter = std::max(enter_x, enter_y);
      const double chord = std::min(leave_x, leave_y) - enter;
      const double depth = enter * std::cos(off_center);
      if (chord >= 0 && enter > 0 && depth < hit.depth)
        hit = {x + along_x * enter, y + along_y * enter, depth, chord};
    }
  }
  return hit;
}

TEST(RaycasterRays, HitWhereADoublePrecisionModelDoesEvenWhenTheyClipACorner) {
  std::mt19937 random(3);
  std::vector<std::string> rows(16, std::string(16, '#'));
  for (int cell = 0; cell < 14 * 14; ++cell)
    rows[1 + cell / 14][1 + cell % 14] = random() % 8 == 0 ? '#' : '.';
  rows[8][8] = '@';
  Game game(rows);
  const auto fraction = [&] { return static_cast<float>(random() % 100'000) / 100'000; };
  int clipped_corners = 0;
  double worst = 0;
  for (int pose = 0; pose < 60; ++pose) {
    const std::size_t x = 1 + random() % 14;
    const std::size_t y = 1 + random() % 14;
    if (rows[y][x] == '#') continue;
    game.place(x + 0.25F + fraction() / 2, y + 0.25F + fraction() / 2, fraction() * 6.28F);
    for (int column = 0; column < view_width; ++column) {
      const ModelHit hit = model_ray(rows, game[Variable::PlayerX], game[Variable::PlayerY],
                                     game[Variable::Heading], column);
      clipped_corners += hit.chord < 0.01 ? 1 : 0;
      worst = std::max({worst, std::abs(game.number(column, Row::ray_depth) - hit.depth),
                        std::abs(game.number(column, Row::ray_x) - hit.x),
                        std::abs(game.number(column, Row::ray_y) - hit.y)});
    }
  }
  RecordProperty("worst_error", std::to_string(worst));
  RecordProperty("clipped_corners", clipped_corners);
  EXPECT_LT(worst, 1e-4);
  EXPECT_GT(clipped_corners, 20);
}

TEST(RaycasterRays, EndAtTheirRangeAndRunAlongAGridLine) {
  Game game(
      {.level = level_of({"@" + std::string(39, '.'), std::string(40, '.')}), .size = {321, 180}});
  game.place(0.5F, 1, 0);
  EXPECT_EQ(game.number(160, Row::ray_depth), 24);
  game.place(30, 1, 0);
  EXPECT_EQ(game.number(160, Row::ray_depth), 10);
}

/// Every wall glows in the grey that `code` gives for its texel, and floors are black.
Texture coded_atlas(int (*code)(int kind, int u, int v)) {
  Texture atlas(Format::Rgba8, 512, 128);
  for (int y = 0; y < atlas.height(); ++y) {
    for (int x = Kind::wall * 32; x < atlas.width(); ++x) {
      set_word_at(atlas, x, y,
                  static_cast<std::uint32_t>(40 + 6 * code(x / 32, x % 32, y % 32)) << 16U | 128U);
    }
  }
  return atlas;
}

/// Undoes the fog of a wall at `depth`. Negative for floor and ceiling.
int code_seen(const Texture& view, int x, int y, double depth) {
  const double clearness = std::pow(1 - depth / 24, 1.5);
  const double grey = (view.texel(x, y).x - 0.03 * (1 - clearness)) / clearness * 255;
  return static_cast<int>(std::lround((grey - 40) / 6));
}

std::vector<std::string> square_room() {
  std::vector<std::string> rows(15, "...............");
  rows[7][7] = '@';
  return rows;
}

TEST(RaycasterWalls, AWallFacedSquarelyHasOneHeightThatFollowsFromItsDistance) {
  Game game(
      {.level = level_of(square_room()), .atlas = coded_atlas([](int, int, int v) { return v; })});
  for (const float depth : {1.3F, 2.6F, 5.2F}) {
    game.place(15 - depth, 7.5F, 0);
    const Texture view = game.read("canvas_copy");
    for (int y = 0; y < view_height; ++y) {
      const double from_top = 0.5 - (y + 0.5 - view_height / 2.0) / focal_pixels * depth;
      const bool is_wall = from_top > 0 && from_top < 1;
      for (int x = 0; x < view_width; ++x) {
        ASSERT_EQ(std::max(code_seen(view, x, y, depth), -1),
                  is_wall ? static_cast<int>(from_top * 32) : -1)
            << x << ", " << y << " at depth " << depth;
      }
    }
  }
}

TEST(RaycasterWalls, TheTextureRepeatsOnceACellFromLeftToRightOnEveryFace) {
  Game game(
      {.level = level_of(square_room()), .atlas = coded_atlas([](int, int u, int) { return u; })});
  for (const auto& [quarter, x, y] :
       {std::tuple{0, 12.97F, 7.0F}, {1, 7, 12.97F}, {2, 2.03F, 7}, {3, 7, 2.03F}}) {
    game.place(x, y, quarter * std::numbers::pi_v<float> / 2);
    const Texture view = game.read("canvas_copy");
    for (int column = 0; column < view_width; ++column) {
      const double rightward = 32 * (8 + (column + 0.5 - view_width / 2.0) / focal_pixels * 2.03);
      ASSERT_EQ(code_seen(view, column, 90, 2.03), static_cast<int>(rightward) % 32)
          << quarter << ", " << column;
    }
  }
}

TEST(RaycasterWalls, EachKindShowsItsOwnTile) {
  const Game game({.level = level_of({"...#", "@..B", "...%"}),
                   .atlas = coded_atlas([](int kind, int, int) { return kind; })});
  const Texture view = game.read("canvas_copy");
  EXPECT_EQ(code_seen(view, 160 - 63, 90, 2.5), Kind::wall);
  EXPECT_EQ(code_seen(view, 160, 90, 2.5), Kind::wall + 1);
  EXPECT_EQ(code_seen(view, 160 + 63, 90, 2.5), Kind::cracked_wall);
}

struct PixelBox {
  int left = 0;
  int bottom = 0;
  int width = view_width;
  int height = view_height;
};

/// The pixels in which one channel is far above the others, as it is in a key.
std::vector<std::pair<int, int>> pixels_of_hue(const Texture& view, int channel,
                                               const PixelBox& box = {}) {
  std::vector<std::pair<int, int>> pixels;
  for (int y = box.bottom; y < box.bottom + box.height; ++y) {
    for (int x = box.left; x < box.left + box.width; ++x) {
      const Vec4<float> color = view.texel(x, y);
      if (color[channel] > std::max(color[(channel + 1) % 3], color[(channel + 2) % 3]) + 0.35F)
        pixels.emplace_back(x, y);
    }
  }
  return pixels;
}

TEST(RaycasterSprites, AKeyIsDrawnWhereItStandsAndAWallHidesWhatLiesBehindIt) {
  const Game open({"@...", "..g."});
  const auto whole = pixels_of_hue(open.read("canvas_copy"), 1);
  ASSERT_GT(whole.size(), 40);
  const double center = view_width / 2.0 + focal_pixels / 2;
  for (const auto& [x, y] : whole) {
    ASSERT_NEAR(x + 0.5, center, 0.25 * focal_pixels / 2);
    ASSERT_NEAR(y + 0.5, 90 - 0.1 * focal_pixels / 2, 0.25 * focal_pixels / 2);
  }

  EXPECT_TRUE(pixels_of_hue(Game({"@#g"}).read("canvas_copy"), 1).empty());

  // The wall's corner is in line with the middle of the key.
  Game corner({"@...", ".#g."});
  Game clear({"@...", "..g."});
  for (Game* game : {&corner, &clear}) game->place(1.5F, 0.5F, std::numbers::pi_v<float> / 4);
  auto left_half = pixels_of_hue(clear.read("canvas_copy"), 1);
  EXPECT_GT(std::erase_if(left_half, [](const auto& pixel) { return pixel.first >= 160; }), 40);
  EXPECT_EQ(pixels_of_hue(corner.read("canvas_copy"), 1), left_half);
}

TEST(RaycasterSprites, TheNearerOfTwoIsInFrontWhicheverComesFirstInMemory) {
  const auto alone = pixels_of_hue(Game({"@g."}).read("canvas_copy"), 1);
  EXPECT_EQ(pixels_of_hue(Game({"@gb"}).read("canvas_copy"), 1), alone);
  Game reversed({"bg@"});
  reversed.place(2.5F, 0.5F, std::numbers::pi_v<float>);
  EXPECT_EQ(pixels_of_hue(reversed.read("canvas_copy"), 1), alone);
  EXPECT_FALSE(pixels_of_hue(reversed.read("canvas_copy"), 2).empty()) << "through the key's ring";
}

TEST(RaycasterSprites, AKeySpinsThroughEightFramesByGameTime) {
  Game game({.level = level_of({"@g."}), .fps = 10, .start_tick = 49});
  std::vector<std::vector<std::uint32_t>> pictures;
  for (int frame = 0; frame <= 8; ++frame, game.wait(1)) {
    EXPECT_EQ(game.number(0, Row::object_frame), frame % 8);
    pictures.push_back(game.read("canvas_copy").to_words());
  }
  EXPECT_TRUE(pictures.back() == pictures.front());
  EXPECT_EQ(std::set(pictures.begin(), pictures.end()).size(), 8);
}

TEST(RaycasterHud, TheViewFadesInOverASecondAtAnyRate) {
  for (const int fps : {8, 40}) {
    Game game({.level = level_of({"@."}), .fps = 1.0 * fps});
    for (const double brightness : {0.0, 0.15625, 0.5, 0.84375, 1.0, 1.0}) {
      const double drawn = game.read("canvas_copy").texel(140, 90).x;
      EXPECT_GT(drawn, 0.1);
      EXPECT_NEAR(game.read("main").texel(140, 90).x, drawn * brightness, 0.004);
      // The fade advances as a frame ends, so it is seen one frame later.
      game.wait(fps / 4 + (brightness == 0 ? 1 : 0));
    }
  }
}

TEST(RaycasterHud, KeysAreShownSideBySideDespiteAGapAndHeartsFollowHealth) {
  Game game({"@rgb.G"});
  game.hold("w", 40);
  game.act();
  game.poke(static_cast<int>(Variable::Health), Row::variables, 3);
  game.wait(1);
  const Texture screen = game.read("main");
  const auto shows = [&](int channel, int icon, int bottom) {
    return pixels_of_hue(screen, channel, {6 + 16 * icon, bottom, 16, 16}).size() > 15;
  };
  EXPECT_TRUE(shows(0, 0, view_height - 22));
  EXPECT_TRUE(shows(2, 1, view_height - 22));
  EXPECT_FALSE(shows(2, 2, view_height - 22));
  for (int heart = 0; heart < full_health; ++heart) EXPECT_EQ(shows(0, heart, 6), heart < 3);
}

TEST(RaycasterHud, AnyScreenIsFilledWithWholeCanvasPixels) {
  for (const auto& [width, height, scale] : {std::tuple{1, 1, 1}, {513, 100, 2}, {301, 700, 3}}) {
    const Game game({.size = {width, height}});
    const Texture screen = game.read("main");
    const Texture canvas = game.read("canvas");
    for (int pixel = 0; pixel < width * height; ++pixel) {
      const std::uint32_t color = word_at(screen, pixel % width, pixel / width);
      ASSERT_EQ(color, word_at(canvas, pixel % width / scale, pixel / width / scale) | 255U);
    }
  }
}

/// Whether the screen shows the lettering at that place of the atlas, whose top is `top` rows down.
bool shows_lettering(const Texture& screen, const PixelBox& in_atlas, int top) {
  const Texture atlas = pack_picture("atlas");
  int letters = 0;
  for (int y = 0; y < in_atlas.height; ++y) {
    for (int x = 0; x < in_atlas.width; ++x) {
      const Vec4<float> ink = atlas.texel(in_atlas.left + x, in_atlas.bottom + y);
      if (ink.w == 0) continue;
      ++letters;
      const float red = ink.w < 1 ? ink.x + ink.y : ink.x;
      if (std::abs(screen.texel(32 + x, view_height - 1 - top - y).x - std::min(red, 1.0F)) > 0.01F)
        return false;
    }
  }
  return letters > 100;
}

void expect_ending(const Game& game, int phase, int title) {
  EXPECT_EQ(game[Variable::Phase], phase);
  EXPECT_TRUE(shows_lettering(game.read("main"), {256, 352 + 32 * title, 256, 32}, 90 - 32));
  EXPECT_TRUE(shows_lettering(game.read("main"), {0, 352 + 12 * (9 + phase), 256, 12}, 90 + 6));
}

TEST(RaycasterHud, WinningAndLosingHaveTheirScreens) {
  Game won({"@X"});
  won.hold("w", 5);
  expect_ending(won, Phase::won, 0);
  Game lost({.level = level_of({"CCC", "C@C"}), .fps = 5});
  lost.wait(15);
  expect_ending(lost, Phase::lost, 1);
}

TEST(RaycasterHud, ABadLevelSaysWhatIsWrongFromTheFirstFrameOnAndStaysSo) {
  const std::vector<std::pair<std::vector<std::string>, int>> levels{
      {{"..r"}, Phase::no_start},
      {{"@" + std::string(33, 'r')}, Phase::too_many_keys},
      {{std::string(256, 'r'), std::string(256, '@')}, Phase::too_many_keys},
      {{"@" + std::string(17, 'C')}, Phase::too_many_cats},
      {{"@" + std::string(256, '.')}, Phase::too_large}};
  for (const ShaderForm form : {ShaderForm::Native, ShaderForm::Glsl}) {
    for (const auto& [rows, phase] : levels) {
      Game game({.level = level_of(rows), .backend = {.shaders = form}, .fps = 4});
      expect_ending(game, phase, 2);
      game.hold("w", 5);
      game.act();
      expect_ending(game, phase, 2);
    }
  }
}

TEST(RaycasterArt, TheAtlasIsWhatItsPainterMakes) {
  TemporaryFolder folder;
  folder.write("pack.mcmeta",
               R"({"pack": {"description": "", "min_format": 97, "max_format": 97}})");
  const auto file = folder.write("assets/minecraft/textures/atlas.png", "");
  const std::string command = "'" INGOT_PAINT_RAYCASTER "' '" INGOT_SOURCE_DIR
                              "/data/base/assets/minecraft/textures/font/ascii.png' '" +
                              file.string() + "'";
  ASSERT_EQ(std::system(command.c_str()), 0);
  Assets assets({.packs = {folder.path()}}, ignore_warning);
  EXPECT_TRUE(assets.texture({ResourceId::parse("textures/atlas.png")}).texture->to_words() ==
              pack_picture("atlas").to_words())
      << "build the target raycaster_art";
}

}  // namespace
}  // namespace ingot::raycaster
