// `ingot diff` and `ingot export`: the way of someone with a renderer of their own.
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "reference/golden/compare.hpp"
#include "reference/golden/likely_cause.hpp"
#include "tests/cli/command.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Levels = std::array<int, 4>;
using Painter = std::function<Levels(int, int)>;

constexpr int canvas_width = 96;
constexpr int canvas_height = 64;

Texture paint(const Painter& painter, int width = canvas_width, int height = canvas_height) {
  std::vector<std::uint32_t> words;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Levels levels = painter(x, y);
      for (int& level : levels) level = std::clamp(level, 0, 255);
      words.push_back(rgba(levels[0], levels[1], levels[2], levels[3]));
    }
  }
  return Texture::from_words(Format::Rgba8, width, height, words);
}

/// A flat sky over rough ground that fades out to the right.
Levels landscape(int x, int y) {
  if (y > 40) return {90, 150, 240, 255};
  return {30 + 2 * x, 20 + ((x * 37) ^ (y * 101)) % 200, 3 * y, 255 - x};
}

Painter toned(const Painter& painter, const std::function<double(double)>& curve) {
  return [=](int x, int y) {
    Levels levels = painter(x, y);
    for (int i = 0; i < 3; ++i)
      levels[i] = static_cast<int>(std::lround(255 * curve(levels[i] / 255.0)));
    return levels;
  };
}

Levels as_bgra(int x, int y) {
  const auto [red, green, blue, alpha] = landscape(x, y);
  return {blue, green, red, alpha};
}

Levels without_alpha(Levels levels) { return {levels[0], levels[1], levels[2], 255}; }

TEST(LikelyCause, NamesEachUsualMistakeWithOrWithoutNoise) {
  const auto srgb = [](double v) {
    return v < 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
  };
  const std::vector<std::pair<Painter, std::vector<std::string>>> cases{
      {[](int x, int y) { return landscape(x, 63 - y); }, {"flipped vertically"}},
      {[](int x, int y) { return landscape(95 - x, y); }, {"flipped horizontally"}},
      {[](int x, int y) { return landscape(std::max(x - 1, 0), y); }, {"shifted 1 pixel right"}},
      {[](int x, int y) { return landscape(x + 1, y + 2); }, {"1 pixel left and 2 pixels down"}},
      {as_bgra, {"BGRA"}},
      {toned(landscape, srgb), {"encoded as sRGB"}},
      {toned(landscape, [](double v) { return std::pow(v, 1.4); }), {"gamma-shifted: darker"}},
      {[](int x, int y) { return without_alpha(landscape(x, y)); }, {"alpha dropped"}},
      {[](int x, int y) {
         const auto [r, g, b, a] = landscape(x, y);
         return Levels{r * a / 255, g * a / 255, b * a / 255, a};
       },
       {"premultiplied"}},
      {toned([](int x, int y) { return without_alpha(as_bgra(x, 63 - y)); }, srgb),
       {"flipped vertically", "BGRA", "sRGB", "alpha dropped"}},
  };
  for (const auto& [painter, causes] : cases) {
    for (const int noise : {0, 1}) {
      const std::string cause =
          likely_cause(paint(landscape), paint([&, &clean = painter](int x, int y) {
                         Levels levels = clean(x, y);
                         levels[(x + y) % 3] += noise * ((x * 7 + y) % 3 - 1);
                         return levels;
                       }));
      for (const std::string& part : causes) EXPECT_THAT(cause, HasSubstr(part));
      std::size_t parts = 1;
      for (std::size_t at = 0; (at = cause.find(", and ", at + 1)) != std::string::npos;) ++parts;
      EXPECT_EQ(parts, causes.size()) << cause;
    }
  }
}

/// A picture that is flat but for two small labels.
Texture labels(int first_x, int second_x, const Levels& ink) {
  const auto painter = [&](int x, int y) {
    const bool is_inked = (x >= first_x && x < first_x + 9) || (x >= second_x && x < second_x + 9);
    return is_inked && y > 20 && y < 32 ? ink : Levels{30, 30, 30, 255};
  };
  return paint(painter, 640, 480);
}

TEST(LikelyCause, FindsMistakesThatChangeFewPixels) {
  const Levels ink{200, 90, 20, 255};
  const Texture expected = labels(10, 300, ink);
  EXPECT_THAT(likely_cause(expected, labels(11, 301, ink)), HasSubstr("shifted 1 pixel right"));
  EXPECT_THAT(likely_cause(expected, labels(10, 300, {20, 90, 200, 255})), HasSubstr("BGRA"));
  EXPECT_EQ(likely_cause(expected, labels(11, 300, ink)), "") << "only one label has moved";
}

TEST(LikelyCause, ExplainsOtherSizesAndBlankCaptures) {
  const Texture expected = paint(landscape);
  EXPECT_THAT(likely_cause(expected, paint(landscape, 192, 128)), HasSubstr("scaled by 2"));
  EXPECT_THAT(likely_cause(expected, paint(landscape, 64, 96)), HasSubstr("exchanged"));
  EXPECT_THAT(likely_cause(expected, paint(landscape, 128, 64)), HasSubstr("padding"));
  EXPECT_THAT(likely_cause(expected, paint(landscape, 96, 90)), HasSubstr("at 96x64"));
  EXPECT_THAT(likely_cause(expected, Texture(Format::Rgba8, 96, 64)), HasSubstr("one colour"));
}

TEST(LikelyCause, MakesNoneUpForARealFault) {
  const std::vector<Painter> faults{
      toned(landscape, [](double v) { return v * 1.02; }),
      toned(landscape, [](double v) { return v * 0.8; }),
      toned(landscape, [](double v) { return v + 1 / 255.0; }),
      [](int x, int y) { return x == 5 && y == 40 ? landscape(5, 41) : landscape(x, y); },
      [](int x, int y) { return x > y && x < 40 ? landscape(0, 63) : landscape(x, y); },
  };
  for (const Painter& fault : faults) EXPECT_EQ(likely_cause(paint(landscape), paint(fault)), "");
}

TEST(Tolerance, AppliesToFloatsButNeverToNan) {
  const auto depth = [](float value) {
    Texture texture(Format::R32f, 2, 1);
    texture.set_texel(0, 0, {value, 0, 0, 1});
    return texture;
  };
  const Tolerance tolerance{.channels = {0.25F, 0, 0, 0}};
  EXPECT_TRUE(compare_pictures(depth(1), depth(1.25F), tolerance).passed());
  EXPECT_FALSE(compare_pictures(depth(1), depth(1.26F), tolerance).passed());
  EXPECT_FALSE(compare_pictures(depth(1), depth(NAN), tolerance).passed());
  EXPECT_FALSE(compare_pictures(depth(0), depth(-0.0F)).passed());
  EXPECT_THROW(compare_pictures(depth(1), depth(1), {.percent = NAN}), InputError);
}

class Diff : public Command {
 public:
  /// In b.png, 10 of the 200 pixels have 2 more red, and 3 others have 9 less alpha.
  Diff() {
    write_png(folder / "a.png", paint([](int, int) { return Levels{50, 60, 70, 200}; }, 20, 10));
    write_png(
        folder / "b.png",
        paint([](int x,
                 int y) { return Levels{x == 0 ? 52 : 50, 60, 70, x == 7 && y < 3 ? 191 : 200}; },
              20, 10));
  }

  /// Exports, draws the export with the outside renderer, and judges each pass of that.
  Outcome replay(const std::string& source) {
    return shell(fmt::format(R"(rm -rf captures; ingot export {0} -o frame &&
        '{1}/tools/replay/replay.py' frame captures && ingot diff {0} captures)",
                             source, INGOT_SOURCE_DIR));
  }

  static std::string example(const std::string& name) {
    return fmt::format("'{}/data/scenarios/{}.json'", INGOT_SOURCE_DIR, name);
  }
};

TEST_F(Diff, CountsPixelsPastEachChannelsTolerance) {
  const std::vector<std::tuple<std::string, int, int>> cases{{"", 13, 1},
                                                             {"--tolerance 1", 13, 1},
                                                             {"--tolerance 2", 3, 1},
                                                             {"--tolerance 9", 0, 0},
                                                             {"--tolerance 0,0,0,9", 10, 1},
                                                             {"--tolerance 2 --max-pixels 2", 3, 1},
                                                             {"--tolerance 2 --max-pixels 3", 3, 0},
                                                             {"--max-pixels 6%", 13, 1},
                                                             {"--max-pixels 6.5%", 13, 0}};
  for (const auto& [options, differing, status] : cases) {
    const Outcome outcome = shell("ingot diff a.png b.png --json " + options);
    EXPECT_THAT(outcome, exits(status)) << options;
    EXPECT_EQ(json::parse(outcome.out).at("differing_pixels"), differing) << options;
  }
}

TEST_F(Diff, MasksPixelsAndDrawsTheVerdicts) {
  // White that is transparent masks nothing.
  write_png(
      folder / "mask.png",
      paint([](int x, int y) { return Levels{255, 255, 255, x == 7 && y > 0 ? 255 : 0}; }, 20, 10));
  EXPECT_THAT(shell("ingot diff a.png b.png --mask mask.png --tolerance 2 -o d.png"),
              AllOf(exits(1), prints("1 of 191 pixels differ"), prints("9 more are masked")));
  const Texture verdicts = picture("d.png");
  const auto strongest = [&](int x, int y) {
    const Vec4<float> color = verdicts.texel(x, y);
    const std::array channels{color.x, color.y, color.z};
    return color.x == color.y && color.y == color.z
               ? '-'
               : "rgb"[std::ranges::max_element(channels) - channels.begin()];
  };
  EXPECT_EQ(std::string({strongest(7, 0), strongest(0, 5), strongest(7, 1), strongest(9, 9)}),
            "rgb-");
}

TEST_F(Diff, RefusesWhatCouldNeverFail) {
  write_png(folder / "small.png", pattern(2, 2));
  write_scenario("s.json");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.png b.png --tolerance nan", "finite"},
      {"a.png b.png --tolerance=-1", "0 or more"},
      {"a.png b.png --tolerance 1,2", "nor four"},
      {"a.png b.png --tolerance 255", "could fail"},
      {"a.png b.png --max-pixels=-1", "number of pixels"},
      {"a.png b.png --max-pixels nan%", "finite"},
      {"a.png b.png --max-pixels 100%", "could fail"},
      {"a.png b.png --mask a.png", "covers every pixel"},
      {"a.png b.png --mask small.png", "20x10"},
      {"a.png b.png -o a.png", "would replace"},
      {"a.png out", "folder"},
      {"out/s.json a.png --tolerance 1", "envelope"},
      {"out/s.json a.png --backend gl", "drivers differ"},
      {"out/s.json out", "no capture"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_THAT(shell("ingot diff " + arguments), AllOf(exits(2), says(message))) << arguments;
  }
}

TEST_F(Diff, PairsTwoFoldersByName) {
  shell(
      "mkdir e c; for n in 1 2 3; do cp a.png e/$n.png; done; cp a.png c/1.png; cp b.png c/2.png");
  EXPECT_THAT(shell("ingot diff e c"), AllOf(exits(1), prints("FAIL c/2.png\n  13 of 200"),
                                             prints("FAIL c/3.png\n  the capture is missing"),
                                             prints("1 passed, 2 failed")));
  EXPECT_THAT(shell("cp a.png c/3.png; ingot diff e c --tolerance 9"), exits(0));
  EXPECT_THAT(shell("cp a.png c/4.png; ingot diff e c"), AllOf(exits(2), says("c/4.png")));
}

TEST_F(Diff, ExplainsACaptureOfAScenario) {
  write_png(folder / "in.png", paint(landscape));
  write_png(folder / "flipped.png", paint([](int x, int y) { return landscape(x, 63 - y); }));
  write_png(folder / "large.png", paint(landscape, 192, 128));
  const std::string diff = R"(ingot diff "$INGOT_WORKLOADS" --effect bench:copy --input in.png )";
  EXPECT_THAT(shell(diff + "in.png"), exits(0));
  EXPECT_THAT(shell(diff + "flipped.png"),
              AllOf(exits(1), prints("likely cause: the capture is flipped")));
  EXPECT_THAT(shell(diff + "large.png -o d.png"), AllOf(exits(1), prints("scaled by 2")));
}

TEST_F(Diff, JudgesAFolderByItsNames) {
  write_scenario("s.json", R"("frames": 3, "goldens": [{"frame": 0, "target": "count"}])");
  ASSERT_THAT(shell("mkdir c && ingot test --update out && cp out/*.png c && "
                    "ingot render out/s.json --passes -o c/p.png && "
                    "ingot render out/s.json --target next -o c/next.png && "
                    "ingot render out/s.json --frames 2 -o c/main.1.png"),
              exits(0));
  EXPECT_THAT(shell("ingot diff out/s.json c"), AllOf(exits(0), prints(" 0 failed")));

  write_png(folder / "c/main.png", pattern(4, 3));
  const Outcome outcome = shell("cp c/main.png c/p.00.next.png; ingot diff out/s.json c");
  EXPECT_THAT(outcome, AllOf(exits(1), prints("the first to diverge is c/p.00.next.png (pass '"),
                             prints("FAIL c/main.png"), prints(" 2 failed")));
  for (const auto& [name, message] :
       {std::pair{"mian", "did you mean 'main'"}, std::pair{"00.main", "writes 'next'"},
        std::pair{"99.main", "passes"}, std::pair{"main.3", "no frame 3"},
        std::pair{"a.b", "name it"}}) {
    EXPECT_THAT(shell(fmt::format("rm c/*; cp a.png c/{}.png; ingot diff out/s.json c", name)),
                AllOf(exits(2), says(message)));
  }
}

TEST_F(Diff, ExportReplacesOnlyAnEarlierExport) {
  write_scenario("s.json", R"("frames": 3)");
  EXPECT_THAT(shell("ingot export out/s.json -o out"), AllOf(exits(2), says("other files")));
  ASSERT_THAT(shell("ingot export out/s.json -o e && ingot diff out/s.json e/expected"), exits(0));
  const json frame = json::parse(read_file(folder / "e/frame.json"));
  const auto count = std::ranges::find_if(
      frame.at("targets"), [](const json& target) { return target.contains("initial"); });
  EXPECT_EQ(word_at(picture(fs::path("e") / count->at("initial").get<std::string>()), 0, 0),
            rgba(2, 0, 0, 255));

  folder.write("e/shaders/0.vert.spv", "mine");
  write_counter_pack(folder, "pack", hang_in_third_frame);
  EXPECT_THAT(shell("ingot export out/s.json -o e --limit loop=99"), exits(2));
  EXPECT_EQ(json::parse(read_file(folder / "e/frame.json")), frame);

  ASSERT_THAT(shell("ingot export out/s.json --effect invert -o e"), exits(0));
  EXPECT_THAT(names_in(folder / "e/expected"), Not(testing::Contains(HasSubstr("count"))));
  EXPECT_EQ(read_file(folder / "e/shaders/0.vert.spv"), "mine");
  EXPECT_THAT(shell("ingot test --list"), Not(prints("frame.json")));
}

TEST_F(Diff, ExportIsEnoughToDrawTheKeyDisplay) {
  EXPECT_THAT(replay(example("keydisplay") + " --size 96x54 --frames 6"),
              AllOf(exits(0), prints("key_state"), prints("main-depth"), prints(" 0 failed")));
}

using SlowDiff = Diff;

TEST_F(SlowDiff, ExportIsEnoughToDrawTheOtherRenderers) {
  for (const char* name : {"lake", "raycaster"}) {
    EXPECT_THAT(replay(example(name) + " --size 160x90"), exits(0)) << name;
  }
  // Every pass leads to main, and judging each of them would take minutes.
  folder.write("v.json", R"({"size": [96, 54], "voxel": {"size": 64, "camera": {"pitch": 20},
                             "settings": {"shadow_map_side": 256}}})");
  EXPECT_THAT(
      shell(fmt::format(R"(ingot export v.json -o v && '{}/tools/replay/replay.py' v drawn &&
      ingot diff v.json $(ls drawn/*.main.png | tail -n 1) )",
                        INGOT_SOURCE_DIR)),
      exits(0));
}

}  // namespace
}  // namespace ingot
