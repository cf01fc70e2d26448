#include "passes/pack/png.hpp"
#include "reference/profile/formats.hpp"
#include "reference/profile/tables.hpp"
#include "tests/profile/counting.hpp"
#include "tests/profile/native/stripes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

ProfileReport profile_of(const Frame& frame, ProfileOptions options = {}) {
  options.frames = 2;
  return profile_frames([&](int /*index*/) { return frame; }, options);
}

/// Each pass reads "In", if it is given a source.
class Chain {
 public:
  Chain& pass(const std::string& output, const std::string& body, const std::string& source = "") {
    Draw shade = screen_draw(body, "uniform sampler2D In;");
    if (!source.empty()) shade.inputs = {{"In", target(source)}};
    const TargetId color = target(output);
    frame.passes.push_back({"to " + output, DrawPass{.colors = {color}, .draws = {shade}}});
    return *this;
  }

  /// Their codes and messages.
  [[nodiscard]] std::string waste() const { return findings_text(profile_of(frame).waste); }

  Frame frame;

 private:
  TargetId target(const std::string& name) {
    if (const auto known = frame.find_target(name)) return *known;
    return frame.add_target(
        {.name = name, .width = 64, .height = 32, .persistent = name == "state"});
  }
};

const std::string gradient = "color = value;";
const std::string copy_in = "color = texelFetch(In, ivec2(x, y), 0);";

TEST(Profiles, ANativeStageWithNoTwinHasTimesAndCounters) {
  Draw stripes = draw_stripes();
  stripes.inputs = {
      {"image", share(Texture(Format::Rgba8, 2, 2)), {Filter::Linear, Filter::Linear}}};
  const Frame frame = frame_of({.width = 40, .height = 3}, {stripes});
  const PassProfile pass = profile_of(frame, {.backend = {.threads = 1}}).passes.at(0);
  EXPECT_GT(pass.ms.value(), 0);
  EXPECT_EQ(pass.counters.fragments, 120);
  EXPECT_EQ(pass.counters.operations, 3 * 4 + 120 * 9 + 4 * 3 * 4);
  EXPECT_EQ(pass.counters.texel_fetches, 240);
  EXPECT_EQ(pass.counters.bytes_read, 120 * (16 + 4) + 3 * 4);
  EXPECT_EQ(pass.counters.divergent_branches, 2);
  EXPECT_EQ(profile_of(frame, {.backend = {.threads = 3}}).passes.at(0).counters, pass.counters);
}

TEST(Profiles, CountTheLastFrameWithTheStateThatItFound) {
  const Frame frame = Chain()
                          .pass("state", R"(float n = texelFetch(In, ivec2(0), 0).x * 255.0;
                              for (float i = 0.5; i < n; i++) {}
                              color = vec4(n + 1.0) / 255.0;)",
                                "state")
                          .frame;
  const ProfileReport report =
      profile_frames([&](int /*index*/) { return Frame(frame); }, {.frames = 6});
  EXPECT_EQ(report.counted_frame, 5);
  EXPECT_EQ(report.totals.loop_trips, 64 * 32 * 5);
}

TEST(Profiles, APassThatTheLastFrameLacksHasATimeAndNoWork) {
  const Frame both = Chain().pass("early", gradient).pass("main", gradient).frame;
  const Frame one = Chain().pass("main", gradient).frame;
  const ProfileReport report =
      profile_frames([&](int index) { return index < 2 ? both : one; }, {.frames = 3});
  ASSERT_EQ(report.passes.size(), 2);
  EXPECT_TRUE(report.passes[0].ms);
  EXPECT_EQ(report.passes[0].counters, Counters{});
  EXPECT_EQ(report.passes[1].counters, report.totals);
}

TEST(Profiles, HeatMapsRunFromBlackToTheCostliestPixel) {
  Draw shade = screen_draw("if (y == 1) color = value * value + value.x * 2.0;");
  shade.state.scissor = {0, 0, 1, 2};
  const HeatMap map = profile_of(frame_of({.width = 2, .height = 2}, {shade}), {.heat_maps = true})
                          .passes[0]
                          .heat_map.value();
  EXPECT_EQ(map.most_cost, 12);
  TemporaryFolder folder;
  folder.write("heat.png", map.png);
  // A cost of 3 is a quarter of the way, and so has the second colour.
  EXPECT_THAT(read_png(folder / "heat.png", FirstRow::Bottom).texture.to_words(),
              testing::ElementsAre(0xff8c2670, 0xff000000, 0xffbef8ff, 0xff000000));
}

TEST(Waste, AnHonestChainHasNone) {
  EXPECT_THAT(Chain()
                  .pass("main", gradient)
                  .pass("swap", copy_in + "color = color.yxzw;", "main")
                  .pass("copy", copy_in, "swap")
                  .pass("main", copy_in, "copy")
                  .waste(),
              IsEmpty());
}

TEST(Waste, AScreenSizedStatePassIsPointedOut) {
  const std::string dozen = "if (x < 12 && y == 0) color.z += 0.25;";
  EXPECT_THAT(Chain().pass("state", copy_in + dozen, "state").waste(),
              HasSubstr("'to state' shades 2,048 pixels of 'state' and changes only 12"));
  EXPECT_THAT(Chain().pass("main", "color = vec4(0.5);" + dozen).waste(),
              HasSubstr("only 12 differ from the rest"));
  EXPECT_THAT(Chain().pass("a", gradient).pass("main", copy_in + dozen, "a").waste(),
              HasSubstr("only 12 differ from its input 'In'"));
}

TEST(Waste, WorkThatNothingUsesIsPointedOut) {
  const std::string waste =
      Chain()
          .pass("a", gradient)
          .pass("b", copy_in, "a")
          .pass("state", "color = value * texelFetch(In, ivec2(9), 0).x + 0.1;")
          .pass("main", gradient)
          .pass("main", "color = value.yxzw;")
          .waste();
  for (const std::string target : {"a", "b", "main"}) {
    EXPECT_THAT(waste, HasSubstr("into '" + target + "', and nothing uses them"));
  }
  EXPECT_THAT(waste, Not(HasSubstr("into 'state'")));
}

TEST(Waste, PoorRatiosArePointedOut) {
  EXPECT_THAT(Chain().pass("main", gradient + "\nif (x % 2 == 0)\ncolor *= color * value;").waste(),
              HasSubstr("test.fsh:4: warning: pass 'to main' has lanes wait"));
  EXPECT_THAT(Chain().pass("main", gradient + "if (x > 7) discard;").waste(),
              HasSubstr("discards 87% of its fragments"));

  const auto waste_of = [](const std::vector<Vertex>& triangle) {
    std::vector<Vertex> copies;
    for (int i = 0; i < 1100; ++i) copies.insert(copies.end(), triangle.begin(), triangle.end());
    Draw shade = screen_draw(gradient);
    shade.mesh = triangles(copies);
    return findings_text(profile_of(frame_of({.width = 2, .height = 2}, {shade})).waste);
  };
  EXPECT_THAT(waste_of({{{-1, -1, 0, 1}}, {{0.2F, -1, 0, 1}}, {{-1, 0.2F, 0, 1}}}),
              testing::AllOf(HasSubstr("1100.0 times"), HasSubstr("only 25% of the lanes")));
  EXPECT_THAT(waste_of({{{2, 0, 0, 1}}, {{3, 0, 0, 1}}, {{2, 1, 0, 1}}}),
              HasSubstr("only 0 of its 1,100 triangles"));
}

ProfileReport report_with(const std::vector<std::pair<std::string, std::uint64_t>>& fetches) {
  ProfileReport report{.times = {.frames = 2}, .counted_frame = 1};
  for (const auto& [name, count] : fetches) {
    report.passes.push_back({.name = name, .counters = {.texel_fetches = count}});
    report.totals += report.passes.back().counters;
  }
  return report;
}

TEST(Comparisons, MatchPassesByNameThroughASavedProfile) {
  const std::string saved = profile_json(report_with({{"a", 1}, {"a", 2}, {"gone", 3}})).text();
  std::vector<std::string> rows;
  for (const CostChange& change : compare_profiles(profile_from_json(parse_json(saved, "saved")),
                                                   report_with({{"new", 1}, {"a", 1}, {"a", 4}}))) {
    rows.push_back(fmt::format("{} {} {} {}", change.pass, change.counter,
                               change.before.value_or(-1), change.after.value_or(-1)));
  }
  EXPECT_THAT(rows, testing::ElementsAre(" ms 0 0", "new cost -1 8", "a texel_fetches 2 4",
                                         "a cost 16 32", "gone cost 24 -1"));
}

TEST(Budgets, HoldUpToTheirLimitExactly) {
  const ProfileReport old = report_with({{"x:blur 0", 2'000'000}, {"x:blur 1", 2'000'000}});
  const ProfileReport now =
      report_with({{"x:blur 0", 2'000'000}, {"x:blur 1", 2'100'000}, {"hud", 1}});
  const auto holds = [&](std::string_view text) {
    return check_budget(Budget::parse(text), now, &old).passed();
  };
  EXPECT_TRUE(holds("x:blur:texel_fetches=4.1M"));
  EXPECT_FALSE(holds("texel_fetches=4.1M"));
  EXPECT_TRUE(holds("blur:cost=+2.5%"));
  EXPECT_FALSE(holds("blur:cost=+2.4%"));
  EXPECT_FALSE(holds("hud:cost=+50%"));
  for (const char* bad : {"cost", "cost=", "cost=-1", "cost=5%", "cost=+5", "cost=nan", "cots=1",
                          "ms=16", "sky:cost=1"}) {
    EXPECT_THROW(holds(bad), InputError) << bad;
  }
}

TEST(Formats, FiguresKeepThreeDigits) {
  std::string text;
  for (const std::uint64_t n : {999U, 1000U, 12'345U, 99'960U, 999'600U, 4'000'000'000U}) {
    text += profiler::abridged(n) + ' ';
  }
  EXPECT_EQ(text, "999 1.00k 12.3k 100k 1.00M 4.00G ");
  EXPECT_EQ(profiler::grouped(1'002'030), "1,002,030");
}

TEST(Formats, ThePageEscapesNamesAndHoldsItsPictures) {
  Frame frame = Chain().pass("main", "if (x<y) color = value;").frame;
  frame.passes[0].name = "<script>";
  const std::string page = profile_page("a&b", profile_of(frame, {.heat_maps = true}));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, HasSubstr("if (x&#60;y)"));
  EXPECT_THAT(page, HasSubstr("data:image/png;base64,iVBOR"));
}

TEST(Formats, TheTraceLaysPassesEndToEndWithinTheirFrame) {
  ProfileReport report = report_with({{"a", 7}, {"b", 0}});
  report.times.timeline = {{0, 5, {{"a", 1}, {"b", 2}}}, {6, 4, {{"a", 1}, {"b", 2}}}};
  std::string slices;
  for (const Json& event : parse_json(profile_trace(report), "trace").at("traceEvents").items()) {
    if (event.at("ph").as_string() != "X") continue;
    slices += fmt::format("{} {}+{}", event.at("name").as_string(), event.at("ts").as_int(),
                          event.at("dur").as_int());
    if (const auto counters = event.find("args"))
      slices += fmt::format(" {}", counters->at("cost").as_int());
    slices += ';';
  }
  EXPECT_EQ(slices,
            "frame 0, with compilation 0+5000;a 2000+1000;b 3000+2000;"
            "frame 1 6000+4000;a 7000+1000 56;b 8000+2000 0;");
}

}  // namespace
}  // namespace ingot
