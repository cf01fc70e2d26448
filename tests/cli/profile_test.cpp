#include "tests/cli/command.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class ProfileCommand : public Command {
 public:
  ProfileCommand() { write_scenario("a.json"); }
};

TEST_F(ProfileCommand, FailsPastABudget) {
  // Three passes fetch one texel for each of 12, 2 and 12 pixels.
  EXPECT_THAT(shell("ingot profile out/a.json --budget texel_fetches=26"), exits(0));
  EXPECT_THAT(shell("ingot profile out/a.json --budget cost=1G --budget spread:texel_fetches=13"),
              AllOf(exits(1), prints("14            13  OVER     texel_fetches  spread")));
  EXPECT_THAT(shell("ingot profile out/a.json --budget sky:cost=1"),
              AllOf(exits(2), says("test:post/spread")));
  EXPECT_THAT(shell("ingot profile out/a.json --budget ms=1"), AllOf(exits(2), says("a counter")));
  EXPECT_THAT(shell("ingot profile out/a.json --budget cost=+1%"),
              AllOf(exits(2), says("--compare")));
}

TEST_F(ProfileCommand, ComparesWithASavedProfile) {
  ASSERT_THAT(shell("ingot profile out/a.json --threads 1 --json > old.json"), exits(0));
  EXPECT_THAT(shell("ingot profile out/a.json --threads 3 --compare old.json --budget cost=+0%"),
              AllOf(exits(0), prints("No counter has changed")));
  ASSERT_THAT(shell("ingot profile out/a.json --size 8x3 --json > new.json"), exits(0));
  EXPECT_THAT(shell("ingot profile new.json --compare old.json --budget cost=+50%"),
              AllOf(exits(1), prints("+92.3%  texel_fetches")));
  EXPECT_THAT(shell("ingot profile new.json --compare out/a.json"),
              AllOf(exits(2), says("not a profile")));
}

TEST_F(ProfileCommand, WritesItsFilesAndSparesItsInputs) {
  ASSERT_THAT(
      shell("ingot profile out/a.json --html out/p.html --trace out/t.json --heat-maps heat"),
      AllOf(exits(0), prints("post/count.fsh:8"), prints("CPU ms")));
  EXPECT_THAT(read_file(folder / "out/p.html"), HasSubstr("fragColor = texelFetch("));
  EXPECT_THAT(read_file(folder / "out/t.json"), HasSubstr("frame 11"));
  EXPECT_THAT(names_in(folder / "heat"), Contains(HasSubstr("test_post_spread_main.png")));
  EXPECT_THAT(shell("ingot profile out/a.json --trace out/a.json"),
              AllOf(exits(2), says("the source")));
  EXPECT_THAT(shell("ingot profile out/a.json --times-only --json"),
              AllOf(exits(0), prints("frame_ms"), Not(prints("fragments"))));
}

}  // namespace
}  // namespace ingot
