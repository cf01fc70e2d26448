// `ingot inspect`, named fields and animations, on a pack whose every byte is known.
#include <bit>

#include "passes/pack/json.hpp"
#include "tests/cli/command.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;

/// After frame f, "count" and main hold (f + 1, tick, 0, 255), and there is a tick to a frame.
class Inspect : public Command {
 public:
  Inspect() {
    write_scenario("s.json", R"("frames": 4, "fps": 20, "data": [{
      "target": ["count", "next"], "as": "int24",
      "fields": [{"name": "word", "at": [0, 0]}, {"name": "pair", "at": [0, 0], "size": [2, 1], "as": "bytes"}]
    }])");
  }

  Json report_of(const std::string& options) {
    const Outcome outcome = shell("ingot inspect out/s.json --json " + options);
    EXPECT_THAT(outcome, exits(0));
    return parse_json(outcome.out, "stdout");
  }
  Json value_of(const std::string& options) { return report_of(options).at("values").items(1)[0]; }
};

std::vector<int> integers_in(const Json& list) {
  std::vector<int> integers;
  for (const Json& item : list.items()) integers.push_back(item.as_int());
  return integers;
}

TEST_F(Inspect, DecodesATexelInEachWay) {
  EXPECT_THAT(integers_in(value_of("--frame 2 --at 3,2").at("value")), ElementsAre(3, 2, 0, 255));
  EXPECT_EQ(value_of("--frame 2 --at 3,2 --as int24").at("value").as_int(), 3 * 65536 + 2 * 256);
  EXPECT_EQ(value_of("--frame 2 --at 3,2 --as float").at("value").as_float(),
            std::bit_cast<float>(0x030200ffU));
  EXPECT_EQ(value_of("--field word").at("value").as_int(), 4 * 65536 + 3 * 256);
  EXPECT_THAT(integers_in(value_of("--field 'pair[1]'").at("value")), ElementsAre(4, 3, 0, 255));
  EXPECT_EQ(value_of("--target count --at 0,0").at("field").as_string(), "word");
  EXPECT_EQ(value_of("--at 1,1,3x2").at("rows").items(2)[1].items().size(), 3U);
}

TEST_F(Inspect, ShowsATargetAfterAnyPassEvenOneThatNothingUses) {
  // The counting pass has run, but its result has not been spread yet.
  EXPECT_EQ(value_of("--pass post/count --target count --field word").at("value").as_int(),
            3 * 65536 + 2 * 256);
  EXPECT_EQ(value_of("--pass post/count --field word").at("value").as_int(), 4 * 65536 + 3 * 256);
  EXPECT_THAT(shell("ingot inspect out/s.json --pass blue --at 1,0,2x1 --zoom 3 -o out/p.png"),
              exits(0));
  EXPECT_EQ(picture("out/p.png").width(), 6);
  EXPECT_EQ(picture("out/p.png").to_words(), std::vector(18, rgba(0, 0, 255, 255)));
}

TEST_F(Inspect, SaysWhichPassAndFrameChangedATexel) {
  const auto history = [&](const std::string& options) {
    std::vector<std::string> changes;
    for (const Json& change :
         report_of("--field word --history " + options).at("changes").items()) {
      changes.push_back(
          fmt::format("{} {} {} {}", change.at("frame").as_int(), change.at("target").as_string(),
                      change.at("from").as_int() >> 16, change.at("to").as_int() >> 16));
    }
    return changes;
  };
  // The pass that copies a change is not blamed for it, unless only its target is asked about.
  EXPECT_THAT(history(""), ElementsAre("0 next 0 1", "1 next 1 2", "2 next 2 3", "3 next 3 4"));
  EXPECT_THAT(history("--target count --from 2"), ElementsAre("2 count 2 3", "3 count 3 4"));
  EXPECT_EQ(value_of("--field word --frame 1").at("last_change").at("frame").as_int(), 1);
}

TEST_F(Inspect, FollowsATexelThroughAResizeAndAReload) {
  write_scenario("s.json",
                 R"("events": [{"frame": 1, "resize": [9, 9]}, {"frame": 2, "reload": true}])");
  EXPECT_THAT(shell("ingot inspect out/s.json --target count --at 0,0 --history"),
              AllOf(exits(0), prints("(reload count@test:count)")));
  EXPECT_THAT(shell("ingot inspect out/s.json --at 8,8 --from 0"),
              AllOf(exits(0), prints("[2, 0, 0, 255]")));
}

TEST_F(Inspect, CountsWhatEachPassChanges) {
  const Json report = report_of("");
  std::vector<std::string> counts;
  for (const Json& pass : report.at("passes").items()) {
    if (!pass.at("name").as_string().starts_with("test:count/")) continue;
    const JsonMember changed = pass.at("changed_texels").members().at(0);
    counts.push_back(fmt::format("{} {}", changed.value.as_int(), changed.key));
  }
  EXPECT_THAT(counts, ElementsAre("12 next", "2 count", "12 unused", "12 main"));
  EXPECT_EQ(report.at("values").items().size(), 2U);
}

TEST_F(Inspect, GivesTheDistanceThatADepthStandsFor) {
  for (const char* game : {"1.21.10", "26.3"}) {
    folder.write("out/s.json",
                 fmt::format(R"({{"game": "{}", "world": false, "size": [9, 9], "entities": [
      {{"type": "particle", "translucent": false, "size": 1, "position": [0, 1.62, 5]}}]}})",
                             game));
    EXPECT_NEAR(value_of("--target main:depth --at 4,4").at("distance").as_double(), 5, 0.001)
        << game;
  }
}

TEST_F(Inspect, ListsWhatExistsInPlaceOfWhatDoesNot) {
  for (const char* command : {"inspect", "trace"}) {
    for (const auto& [options, listed] : std::initializer_list<std::pair<const char*, const char*>>{
             {"--at 0,0 --frame 4", "the frames are 0 to 3"},
             {"--at 0,0 --frame=-1", "the frames are 0 to 3"},
             {"--at 0,0 --pass bloom", "count/2 test:post/blue -> unused"},
             {"--at 0,0 --pass 99", "count/2 test:post/blue -> unused"},
             {"--at 0,0 --pass spread", "several passes"},
             {"--at 0,0 --target nxet", "    unused"},
             {"--at 4,0", "to (3, 2)"},
             {"--at=-1,0", "to (3, 2)"},
             {"--at 1", "X,Y"},
             {"--field wrod", "did you mean 'word'"},
             {"--field 'pair[2]'", "ends with pair[1]"}}) {
      EXPECT_THAT(shell(fmt::format("ingot {} out/s.json {}", command, options)),
                  AllOf(exits(2), says(listed)))
          << command << ' ' << options;
    }
  }
}

TEST_F(Inspect, HoldsAFieldToAnExpectation) {
  const auto test = [&](const std::string& expectation) {
    write_scenario("s.json", R"("frames": 2, "goldens": [], "expect": [)" + expectation + R"(],
      "data": [{"target": "count", "fields": [{"name": "pair", "at": [0, 0], "size": [2, 1]}]}])");
    return shell("ingot test out/s.json");
  };
  EXPECT_THAT(test(R"({"field": "pair[1]", "equals": [2, 0, 0]})"), exits(0));
  EXPECT_THAT(test(R"({"field": "pair[1]", "equals": [3, 0, 0]})"),
              AllOf(exits(1), prints("(1, 0) of 'count'")));
  EXPECT_THAT(test(R"({"field": "pair", "equals": [2, 0, 0]})"),
              AllOf(exits(2), says("s.json:2"), says("pair[0]")));
}

TEST_F(Command, WritesAnAnimationThatAnotherDecoderPlays) {
  folder.write("pack/assets/test/shaders/post/spread.fsh", R"(#version 330
    uniform sampler2D InSampler;
    out vec4 fragColor;
    void main() { fragColor = gl_FragCoord.y < 2.0 ? texelFetch(InSampler, ivec2(0), 0) : vec4(0.2); })");
  write_scenario("s.json", R"("frames": 3, "fps": 25, "events": [{"frame": 2, "pause": 60}])");
  folder.write("play.py", R"(from PIL import Image
film = Image.open('out/a.apng')
for index in range(film.n_frames):
    film.seek(index)
    print(film.tobytes() == Image.open(f'out/f.000{index}.png').tobytes(), round(film.info['duration']))
)");
  EXPECT_THAT(shell("ingot render out/s.json -o out/a.apng && ingot render out/s.json --sequence "
                    "-o out/f.png && /usr/bin/python3 play.py"),
              AllOf(exits(0), prints("True 40\nTrue 100\nTrue 40\n")));
  write_scenario("s.json", R"("events": [{"frame": 1, "resize": [9, 9]}])");
  EXPECT_THAT(shell("ingot render out/s.json --animate -o out/b.png"),
              AllOf(exits(2), says("--sequence")));
  EXPECT_THAT(shell("ingot render out/s.json --animate -o out/b.gif"),
              AllOf(exits(2), says(".apng")));
  EXPECT_FALSE(outputs().contains("b.png"));
}

}  // namespace
}  // namespace ingot
