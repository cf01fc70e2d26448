// Public packs, unmodified, from a scenario's events to pixels.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "passes/pack/file.hpp"
#include "passes/pack/png.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/suite.hpp"
#include "tests/scenario/fixtures.hpp"
#include "tests/scenario/scenario_files.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

constexpr std::uint32_t opaque_white = rgba(255, 255, 255, 255);
constexpr std::uint32_t opaque_black = rgba(0, 0, 0, 255);

/// A button of KeyDisplay's, in its own pixels from its lower left corner.
struct Button {
  const char* key;
  int x;
  int y;
  int width;
  int height;
};

constexpr std::array<Button, 7> hud_buttons{{{"key.jump", 0, 0, 77, 20},
                                             {"key.attack", 0, 21, 38, 25},
                                             {"key.use", 39, 21, 38, 25},
                                             {"key.left", 0, 47, 25, 25},
                                             {"key.back", 26, 47, 25, 25},
                                             {"key.right", 52, 47, 25, 25},
                                             {"key.forward", 26, 73, 25, 25}}};

/// In a window of 320x240, where the scale is 1.
int count_in(const Texture& image, const Button& button, std::uint32_t word) {
  int count = 0;
  for (int y = 1; y <= button.height; ++y) {
    const std::uint32_t* row = image.words().row(240 - 20 - 98 + button.y + y) + 20 + button.x;
    count += static_cast<int>(std::count(row, row + button.width, word));
  }
  return count;
}

class PublicPacks : public ScenarioFiles {
 public:
  /// With the item that its data pack keeps at the player.
  Player key_display(const std::string& members) {
    return player_of(fmt::format(R"({{"packs": ["{}"], {}, "entities": [{{"type": "item_display",
                                     "item": "red_stained_glass", "item_model": "cps:main"}}]}})",
                                 key_display_pack().string(), members));
  }
};

TEST_F(PublicPacks, KeyDisplayHasTheGlyphsOfItsScreenshot) {
  INGOT_SKIP_WITHOUT_CORPUS(key_display_pack());
  // The least window with the screenshot's scale. The first two clicks expire before the end.
  // No click comes in the frame before one expires, since the pack would drop both.
  const Texture ours = key_display(R"("size": [1280, 960], "fps": 10, "frames": 18, "events": [
      {"frame": 1, "click": "key.attack"}, {"frame": 2, "click": "key.use"},
      {"frame": 9, "click": "key.attack", "rate": 5, "count": 4},
      {"frame": 10, "click": "key.use", "rate": 4, "count": 3}])")
                           .render(*make_backend());
  const Texture game = read_png(corpus_path("KeyDisplay/image/展示.png"), FirstRow::Top).texture;

  constexpr int cropped_rows = 4;
  int glyph_pixels = 0;
  int wrong_pixels = 0;
  for (int y = 0; y < 20 + 98 * 4; ++y) {
    for (int x = 0; x < 20 + 77 * 4; ++x) {
      const bool is_glyph = word_at(game, x, y) == opaque_white;
      if (is_glyph) ++glyph_pixels;
      if (is_glyph != (word_at(ours, x, 959 - cropped_rows - y) == opaque_white)) ++wrong_pixels;
    }
  }
  RecordProperty("glyph_pixels", glyph_pixels);
  EXPECT_GT(glyph_pixels, 4000);
  EXPECT_EQ(wrong_pixels, 0);
}

TEST_F(PublicPacks, KeyDisplayLightsEachKeyAlone) {
  INGOT_SKIP_WITHOUT_CORPUS(key_display_pack());
  std::vector<std::string> events;
  events.reserve(hud_buttons.size());
  for (const Button& button : hud_buttons) {
    events.push_back(fmt::format(R"({{"frame": {}, "click": "{}"}})", events.size(), button.key));
  }
  const std::vector<Texture> frames = film(
      key_display(fmt::format(R"("size": [320, 240], "events": [{}])", fmt::join(events, ","))),
      *make_backend());
  ASSERT_EQ(frames.size(), hud_buttons.size());
  for (std::size_t held = 0; held < frames.size(); ++held) {
    for (std::size_t i = 0; i < hud_buttons.size(); ++i) {
      SCOPED_TRACE(fmt::format("{} with {} held", hud_buttons.at(i).key, hud_buttons.at(held).key));
      // A label is black while its key is down, and white otherwise.
      EXPECT_EQ(count_in(frames[held], hud_buttons.at(i), opaque_black) > 10, i == held);
      EXPECT_EQ(count_in(frames[held], hud_buttons.at(i), opaque_white) > 10, i != held);
    }
  }
}

TEST_F(PublicPacks, KeyDisplayPassesTheManualsExample) {
  INGOT_SKIP_WITHOUT_CORPUS(key_display_pack());
  std::filesystem::create_directory_symlink(std::filesystem::absolute(key_display_pack()),
                                            folder / "my pack");
  const std::string manual = read_file(source_folder() / "docs/scenarios.md");
  const std::size_t start = manual.find("```json\n") + 8;
  const std::array files{
      folder.write("tests/s.json", manual.substr(start, manual.find("```", start) - start))};
  write_png(folder / "tests/sky.png", pattern(16, 9));

  const ScenarioResult result =
      run_suite(files, {.make_backend = [] { return make_backend(); }, .mode = GoldenMode::Update})
          .at(0);
  ASSERT_FALSE(result.error) << result.error->what();
  EXPECT_EQ(result.violations, std::vector<std::string>());
  const Texture state = read_png(folder / "tests/s.cps_last_data.59.png", FirstRow::Bottom).texture;
  EXPECT_EQ(word_at(state, 1, 1), rgba(0, 0, 1, 255));
}

std::filesystem::path shader_selector_pack() {
  return corpus_path("ShaderSelectorV3/resourcepack");
}

/// By how much the worst channel misses `color` moved `amount` of the way to its luminance.
double distance_from_greyed(const Texture& image, const Texture& color, double amount) {
  double worst = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Vec4<float> plain = color.texel(x, y);
      const double grey = 0.2126 * plain.x + 0.7152 * plain.y + 0.0722 * plain.z;
      for (int c = 0; c < 3; ++c) {
        const double expected = plain[c] + (grey - plain[c]) * amount;
        worst = std::max(worst, std::abs(image.texel(x, y)[c] - expected) * 255);
      }
    }
  }
  return worst;
}

TEST_F(PublicPacks, ShaderSelectorFadesToGreyOnItsMarkerParticle) {
  INGOT_SKIP_WITHOUT_CORPUS(shader_selector_pack());
  // The colour is that of the command in its README. The pack takes its value in the marker's first
  // frame and its speed in the second, and then fades by a tenth each second.
  const Player player = player_of(fmt::format(
      R"({{"packs": ["{}"], "size": [48, 27], "fps": 12, "frames": 130, "events": [
           {{"frame": 5, "add": {{"type": "particle", "lifetime": 2,
             "color": [0.996078431372549, 0.9921568627450981, 1.0, 0.984313725490196]}}}}]}})",
      shader_selector_pack().string()));
  const Player unmarked =
      player_of(fmt::format(R"({{"packs": ["{}"], "size": [48, 27], "fps": 12, "frames": 130}})",
                            shader_selector_pack().string()));
  const std::vector<Texture> frames = film(player, *make_backend());
  const std::vector<Texture> colors = film(unmarked, *make_backend());

  EXPECT_GT(distance_from_greyed(colors[129], colors[129], 1), 50);
  EXPECT_EQ(frames[4].to_words(), colors[4].to_words());
  EXPECT_LT(distance_from_greyed(frames[66], colors[66], 0.5), 0.51);
  EXPECT_LT(distance_from_greyed(frames[129], colors[129], 1), 0.51);
}

}  // namespace
}  // namespace ingot
