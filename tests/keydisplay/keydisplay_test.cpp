// The key display, from key events to pixels.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "reference/gl/gl_backend.hpp"
#include "tests/support/corpus.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

constexpr std::array shown_keys{"key.attack", "key.use",   "key.forward", "key.left",
                                "key.back",   "key.right", "key.jump"};
using Keys = std::bitset<shown_keys.size()>;
constexpr std::size_t button_count = 2;

constexpr auto state_target = "key_state@minecraft:transparency";
constexpr std::string_view marker_item =
    R"({"type": "item_display", "item": "paper", "item_model": "keydisplay:markers"})";

/// A scenario, with its parts as JSON text.
struct Play {
  /// One for each frame.
  std::vector<Keys> held{Keys()};
  ScreenSize size{9, 3};
  std::string settings = R"("world": false)";
  std::vector<std::string> events;
  std::vector<std::string_view> entities{marker_item};
  bool has_pack = true;
};

Player player_for(Play play) {
  Keys before;
  for (std::size_t frame = 0; frame < play.held.size(); before = play.held[frame++]) {
    for (std::size_t key = 0; key < shown_keys.size(); ++key) {
      if (play.held[frame][key] == before[key]) continue;
      play.events.push_back(fmt::format(R"({{"frame": {}, "{}": "{}"}})", frame,
                                        before[key] ? "release" : "press", shown_keys[key]));
    }
  }
  const std::string pack = fmt::format(R"("{}")", (source_folder() / "data/keydisplay").string());
  TemporaryFolder folder;
  const std::string text = fmt::format(
      R"({{"packs": [{}], "graphics": "fabulous", "size": [{}, {}], "frames": {}, {},
           "entities": [{}], "events": [{}]}})",
      play.has_pack ? pack : "", play.size.width, play.size.height, play.held.size(), play.settings,
      fmt::join(play.entities, ","), fmt::join(play.events, ","));
  return Player(load_scenario(folder.write("play.json", text)),
                [](const Warning& warning) { ADD_FAILURE() << warning.message; });
}

Texture last_picture(const Play& play, const std::string& target = "main") {
  return player_for(play).render(*make_backend(), {.target = target});
}

int byte_of(float channel) { return static_cast<int>(std::lround(channel * 255)); }

int int24_at(const Texture& image, int x, int y) {
  const Vec4<float> texel = image.texel(x, y);
  return byte_of(texel.x) * 65536 + byte_of(texel.y) * 256 + byte_of(texel.z);
}

/// With y down from the top of the window.
int rgb_at(const Texture& picture, int x, int y) {
  return int24_at(picture, x, picture.height() - 1 - y);
}

std::array<int, button_count> counts_in(Backend& backend) {
  const Texture state = backend.read(state_target);
  return {int24_at(state, 0, 1), int24_at(state, 0, 2)};
}

/// Every frame time in these tests is a whole number of these.
constexpr std::int64_t units_per_second = 720'000;
constexpr std::int64_t millisecond = units_per_second / 1000;

/// A click is a frame on which a button is held and was not before. It counts while it is less than
/// one second old.
class ClickModel {
 public:
  std::array<int, button_count> counts_after(std::int64_t now, Keys held) {
    std::array<int, button_count> counts{};
    for (std::size_t button = 0; button < button_count; ++button) {
      if (held[button] && !held_[button]) clicks_[button].push_back(now);
      std::erase_if(clicks_[button], [&](auto time) { return now - time >= units_per_second; });
      counts[button] = std::min(static_cast<int>(clicks_[button].size()), 99);
    }
    held_ = held;
    return counts;
  }

 private:
  Keys held_;
  std::array<std::vector<std::int64_t>, button_count> clicks_;
};

struct Timing {
  /// How long each frame lasts. The list repeats.
  std::vector<std::int64_t> durations;
  int start_tick = 0;

  [[nodiscard]] std::string settings() const {
    std::vector<double> ms;
    ms.reserve(durations.size());
    for (const auto duration : durations) ms.push_back(static_cast<double>(duration) / millisecond);
    const std::string pace = durations.size() == 1
                                 ? fmt::format(R"("fps": {})", units_per_second / durations[0])
                                 : fmt::format(R"("frame_times": [{}])", fmt::join(ms, ","));
    return fmt::format(R"("world": false, "start_tick": {}, {})", start_tick, pace);
  }
};

/// Compares after every frame, for native stages and for GLSL. Returns the highest count.
int expect_model_counts(Play play, const Timing& timing, int reload_frame = -1) {
  play.settings = timing.settings();
  if (reload_frame >= 0) {
    play.events.push_back(fmt::format(R"({{"frame": {}, "reload": true}})", reload_frame));
  }
  const Player player = player_for(play);
  const std::array backends{make_backend({.shaders = ShaderForm::Native, .threads = 1}),
                            make_backend({.shaders = ShaderForm::Glsl, .threads = 1})};
  ClickModel model;
  std::int64_t now = 0;
  int highest = 0;
  for (std::size_t index = 0; index < play.held.size() && !testing::Test::HasFailure(); ++index) {
    if (static_cast<int>(index) == reload_frame) model = {};
    const auto expected = model.counts_after(now, play.held[index]);
    const Frame frame = player.frame(static_cast<int>(index));
    for (const auto& backend : backends) {
      backend->run(frame);
      EXPECT_EQ(counts_in(*backend), expected) << "frame " << index;
    }
    highest = std::max({highest, expected[0], expected[1]});
    now += timing.durations[index % timing.durations.size()];
  }
  return highest;
}

/// Bursts and lulls on every key.
std::vector<Keys> random_train(int frames, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Keys> train;
  Keys held;
  std::array<unsigned, shown_keys.size()> mean_frames{};
  for (int frame = 0; frame < frames; ++frame) {
    for (std::size_t key = 0; key < shown_keys.size(); ++key) {
      if (frame % 25 == 0) mean_frames[key] = 1U << random() % 5;
      if (random() % mean_frames[key] == 0) held.flip(key);
    }
    train.push_back(held);
  }
  return train;
}

/// Left clicks on every second frame, and right clicks on every third.
std::vector<Keys> fastest_train(int frames) {
  std::vector<Keys> train(static_cast<std::size_t>(frames));
  for (std::size_t frame = 0; frame < train.size(); ++frame) {
    train[frame].set(0, frame % 2 == 1).set(1, frame % 3 == 1);
  }
  return train;
}

TEST(KeyDisplayCounts, FollowRandomClicksAcrossTheWrapAResizeAndAReload) {
  for (const int fps : {30, 60, 144}) {
    SCOPED_TRACE(fps);
    const Play play{.held = random_train(5 * fps, static_cast<unsigned>(fps)),
                    .events = {fmt::format(R"({{"frame": {}, "resize": [12, 7]}})", 2 * fps)}};
    // The clock wraps after a second and a half.
    EXPECT_GT(expect_model_counts(play, {{units_per_second / fps}, 23'970}, 7 * fps / 2), 5);
  }
}

TEST(KeyDisplayCounts, FollowRandomClicksAtUnevenFrameTimes) {
  std::mt19937 random(1);
  Timing timing{.start_tick = 23'950};
  for (int frame = 0; frame < 400; ++frame) {
    timing.durations.push_back(static_cast<std::int64_t>(1 + random() % 50) * millisecond);
  }
  timing.durations[200] = 1'001 * millisecond;
  timing.durations[250] = 700 * millisecond;
  timing.durations[300] = 999'000 * millisecond;
  const Play play{.held = random_train(400, 2), .events = {R"({"frame": 90, "resize": [7, 2]})"}};
  EXPECT_GT(expect_model_counts(play, timing, 150), 5);
}

// GameTime's rounding differs over its period, so the boundary is tried all through it.
TEST(KeyDisplayCounts, KeepAClickAt999AndAHalfMillisecondsAndDropItAt1000) {
  Play play{.held = std::vector<Keys>(3 * 200)};
  for (std::size_t frame = 0; frame < play.held.size(); frame += 3) play.held[frame] = 0b11;
  const Timing timing{{1'999 * millisecond / 2, millisecond / 2, 50'137 * millisecond / 10}};
  EXPECT_EQ(expect_model_counts(play, timing), 1);
}

TEST(KeyDisplayCounts, StopAt99AndComeDownOnTime) {
  Play play{.held = fastest_train(300)};
  play.held.resize(560);
  EXPECT_EQ(expect_model_counts(play, {{4 * millisecond}, 23'990}), 99);
}

TEST(KeyDisplayCounts, SurviveAServerSettingTheClockBack) {
  Play play{.held = std::vector<Keys>(100)};
  play.held[20] = 0b01;
  const Player player = player_for(play);
  const std::unique_ptr<Backend> backend = make_backend();
  // 30 frames pass, the clock goes back by 50, and 29 more pass.
  for (const int frame : {20, 50, 0, 29}) {
    backend->run(player.frame(frame));
    EXPECT_THAT(counts_in(*backend), testing::ElementsAre(1, 0)) << "frame " << frame;
  }
  backend->run(player.frame(30));
  EXPECT_THAT(counts_in(*backend), testing::ElementsAre(0, 0));
}

/// In pixels at scale 1, with y down.
struct Area {
  int left;
  int top;
  int width;
  int height;

  [[nodiscard]] bool contains(int x, int y) const {
    return x >= left && x < left + width && y >= top && y < top + height;
  }
};
constexpr Area panel{6, 6, 72, 94};
constexpr ScreenSize panel_window{81, 103};
/// In the order of `shown_keys`, with each one's shadow.
constexpr std::array<Area, shown_keys.size()> key_caps{{{7, 68, 34, 32},
                                                        {43, 68, 34, 32},
                                                        {31, 6, 22, 23},
                                                        {7, 30, 22, 23},
                                                        {31, 30, 22, 23},
                                                        {55, 30, 22, 23},
                                                        {7, 54, 70, 13}}};

/// Of the pixels for which `counts(x, y)` holds.
int count_differences(const Texture& a, const Texture& b, const auto& counts) {
  int differences = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      if (counts(x, y) && rgb_at(a, x, y) != rgb_at(b, x, y)) ++differences;
    }
  }
  return differences;
}
bool anywhere(int /*x*/, int /*y*/) { return true; }
bool outside_panel(int x, int y) { return !panel.contains(x, y); }

TEST(KeyDisplayPicture, EachKeyLightsItsOwnCapAndNoOther) {
  const Texture idle = last_picture({.size = panel_window});
  for (std::size_t key = 0; key < shown_keys.size(); ++key) {
    SCOPED_TRACE(shown_keys[key]);
    const Texture lit = last_picture({.held = {Keys().set(key)}, .size = panel_window});
    const Area& cap = key_caps[key];
    EXPECT_EQ(count_differences(lit, idle, [&](int x, int y) { return !cap.contains(x, y); }), 0);
    EXPECT_GT(count_differences(lit, idle, anywhere), cap.width * cap.height * 3 / 4);
    EXPECT_EQ(rgb_at(lit, cap.left + 2, cap.top + 6) >> 16, 255) << "a held cap is amber";
  }
}

constexpr std::array<std::string_view, 7> digit_rows{
    ".####. ..##.. #####. #####. ##..## ###### .####. ###### .####. .####.",
    "##..## ####.. ....## ....## ##..## ##.... ##.... ....## ##..## ##..##",
    "##..## ..##.. ....## ....## ##..## #####. #####. ...##. ##..## ##..##",
    "##..## ..##.. .####. .####. ###### ....## ##..## ...##. .####. ##..##",
    "##..## ..##.. ##.... ....## ....## ....## ##..## ..##.. ##..## .#####",
    "##..## ..##.. ##.... ....## ....## ....## ##..## ..##.. ##..## ....##",
    ".####. ###### ###### #####. ....## #####. .####. ..##.. .####. .####."};

/// Every digit in the ink of a released or held cap, wherever it lies on the cap.
std::string digits_on(const Texture& picture, const Area& cap, bool held) {
  const int ink = held ? 0x3a1e08 : 0xf4f7ff;
  const auto shows = [&](std::size_t digit, int left, int top) {
    for (int y = 0; y < 7; ++y) {
      const std::string_view row = digit_rows[static_cast<std::size_t>(y)].substr(7 * digit, 6);
      int x = left;
      for (const char mark : row) {
        if ((rgb_at(picture, x++, top + y) == ink) != (mark == '#')) return false;
      }
    }
    return true;
  };
  std::string digits;
  for (int x = cap.left; x + 6 <= cap.left + cap.width; ++x) {
    for (int y = cap.top; y + 7 <= cap.top + cap.height; ++y) {
      for (std::size_t digit = 0; digit < 10; ++digit) {
        if (shows(digit, x, y)) digits += std::to_string(digit);
      }
    }
  }
  return digits;
}

TEST(KeyDisplayPicture, ShowsEveryCountFrom0To99) {
  const Timing timing{{4 * millisecond}};
  const Play play{.held = fastest_train(200), .size = panel_window, .settings = timing.settings()};
  const Player player = player_for(play);
  const std::unique_ptr<Backend> backend = make_backend({.threads = 1});
  ClickModel model;
  for (int frame = 0; frame < 200; ++frame) {
    backend->run(player.frame(frame));
    const Texture picture = backend->read("main");
    const Keys held = play.held[static_cast<std::size_t>(frame)];
    const auto counts = model.counts_after(frame * timing.durations[0], held);
    for (std::size_t button = 0; button < button_count; ++button) {
      ASSERT_EQ(digits_on(picture, key_caps[button], held[button]), std::to_string(counts[button]))
          << "frame " << frame;
    }
  }
}

TEST(KeyDisplayPicture, GrowsByWholePixelsAndIsCroppedInTinyWindows) {
  const std::vector<Keys> held{0b1010101};
  const Texture whole = last_picture({.held = held, .size = panel_window});
  struct Window {
    ScreenSize size;
    int scale;
  };
  for (const auto& [size, scale] :
       {Window{{7, 2}, 1}, Window{{40, 81}, 1}, Window{{639, 480}, 1}, Window{{640, 479}, 1},
        Window{{640, 480}, 2}, Window{{961, 723}, 3}}) {
    const Texture picture = last_picture({.held = held, .size = size});
    for (int y = 0; y < std::min(size.height, whole.height() * scale); ++y) {
      for (int x = 0; x < std::min(size.width, whole.width() * scale); ++x) {
        ASSERT_EQ(rgb_at(picture, x, y), rgb_at(whole, x / scale, y / scale))
            << fmt::format("pixel ({}, {}) of {}x{}", x, y, size.width, size.height);
      }
    }
  }
}

TEST(KeyDisplayMarkers, TakeOnePixelEachFromAnyViewEvenBehindTheGround) {
  const Keys held = 0b0110010;
  const Texture layer = last_picture({.held = {held},
                                      .size = {31, 17},
                                      .settings = R"("camera": {"yaw": 123, "pitch": 80})",
                                      .entities = {R"({"type": "item_display", "item": "paper",
                        "item_model": "keydisplay:markers", "position": [0, -9, 0]})"}},
                                     "item_entity");
  for (int y = 0; y < layer.height(); ++y) {
    for (int x = 0; x < layer.width(); ++x) {
      const bool is_marker = y == 0 && x < 7;
      const int marker = is_marker && held[static_cast<std::size_t>(x)] ? 0x53253b : 0x0b253b;
      EXPECT_EQ(int24_at(layer, x, y), is_marker ? marker : 0) << x << ", " << y;
    }
  }
}

TEST(KeyDisplayMarkers, AreCoveredByTheRowAboveAndChangeNothingElse) {
  Play play{.held = {0b1100110}, .size = {120, 110}, .settings = R"("world": true)"};
  const Texture picture = last_picture(play);
  play.has_pack = false;
  play.entities.clear();
  Texture expected = last_picture(play);
  for (int x = 0; x < 7; ++x) expected.set_texel(x, 0, expected.texel(x, 1));
  EXPECT_EQ(count_differences(picture, expected, outside_panel), 0);
}

constexpr std::string_view ordinary_item = R"({"type": "item_display", "item": "paper",
    "anchor": "player", "position": [0, 1.5, 1.2], "yaw": 30})";

TEST(KeyDisplayMarkers, LeaveAnOrdinaryItemInTheirBatchAsItIs) {
  Play play{.size = {64, 48},
            .settings = R"("world": false, "camera": {"yaw": 0, "pitch": 0})",
            .entities = {marker_item, ordinary_item}};
  const Texture layer = last_picture(play, "item_entity");
  play.has_pack = false;
  play.entities = {ordinary_item};
  const Texture expected = last_picture(play, "item_entity");
  EXPECT_GT(count_differences(expected, Texture(Format::Rgba8, 64, 48), anywhere), 100);
  EXPECT_EQ(count_differences(layer, expected, [](int x, int y) { return x >= 7 || y < 47; }), 0);
}

class KeyDisplayInGame : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, KeyDisplayInGame, testing::Values("1.21.6", "1.21.10"));

TEST_P(KeyDisplayInGame, NativeGlslAndOracleFramesAreIdentical) {
  const Play play{
      .held = {0b0000001, 0b1010110, 0b0101001, 0b1111111, 0b0000010},
      .size = panel_window,
      .settings = fmt::format(R"("game": "{}", "world": false, "start_tick": 23990, "fps": 3,
                                 "camera": {{"yaw": 0, "pitch": 0}})",
                              GetParam()),
      .events = {R"({"frame": 3, "resize": [5, 9]})", R"({"frame": 4, "resize": [1, 1]})"},
      .entities = {marker_item, ordinary_item}};
  const Player player = player_for(play);
  const auto oracle = make_backend({.kind = BackendKind::Reference, .shaders = ShaderForm::Glsl});
  const std::array others{
      make_backend({.shaders = ShaderForm::Native}), make_backend({.shaders = ShaderForm::Glsl}),
      make_backend({.kind = BackendKind::Reference, .shaders = ShaderForm::Native})};

  for (int index = 0; index < static_cast<int>(play.held.size()); ++index) {
    const Frame frame = player.frame(index);
    oracle->run(frame);
    for (const auto& backend : others) {
      backend->run(frame);
      for (const Target& target : frame.targets) {
        EXPECT_TRUE(backend->read(target.name).to_words() == oracle->read(target.name).to_words())
            << target.name << " of frame " << index << " on " << backend->description();
      }
    }
  }
  const Frame first = player.frame(0);
  for (const Pass& pass : first.passes) {
    if (const auto* work = std::get_if<DrawPass>(&pass.work)) {
      for (const Draw& draw : work->draws) EXPECT_TRUE(draw.shaders->native) << pass.name;
    }
  }
}

TEST_P(KeyDisplayInGame, OpenGlKeepsTheSameState) {
  std::unique_ptr<Backend> gl;
  try {
    gl = make_gl_backend({.software = true});
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
  const Timing timing{{units_per_second / 30}, 23'980};
  const Play play{
      .held = random_train(90, 3),
      .settings = fmt::format(R"("game": "{}", {})", GetParam(), timing.settings()),
      .events = {R"({"frame": 40, "resize": [101, 37]})", R"({"frame": 70, "reload": true})"}};
  const Player player = player_for(play);
  const std::unique_ptr<Backend> cpu = make_backend({.threads = 1});
  for (int index = 0; index < 90; ++index) {
    const Frame frame = player.frame(index);
    cpu->run(frame);
    gl->run(frame);
    ASSERT_EQ(gl->read(state_target).to_words(), cpu->read(state_target).to_words()) << index;
  }
  EXPECT_GT(counts_in(*gl)[0], 0);
}

}  // namespace
}  // namespace ingot
