// The HTML report in headless Chromium, which page_driver.js works as a user would.
#include <unistd.h>

#include "tests/cli/command.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SlowPage : public Command {
 public:
  /// What the driver's function of that name finds in r.html, a line for each finding.
  std::string browse(const std::string& function) {
    folder.write("page/driven.html",
                 fmt::format("{}<script>{}report({});</script>", read_file(folder / "r.html"),
                             read_file(source_folder() / "tests/cli/page_driver.js"), function));
    // Chromium keeps its sandbox only for a user who is not root.
    const char* user = geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : "";
    const Outcome outcome = shell(fmt::format(R"(chmod a+x . && chmod -R a+rwX page && cd page &&
        HOME=$PWD timeout 120 {} chromium --headless --disable-gpu --disable-background-networking \
          '--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=profile --window-size=1300,900 \
          --virtual-time-budget=600000 --dump-dom "file://$PWD/driven.html")",
                                              user));
    EXPECT_THAT(outcome, exits(0));
    const std::size_t start = outcome.out.rfind("<output>");
    return start == std::string::npos ? outcome.err : outcome.out.substr(start);
  }
};

TEST_F(SlowPage, ShowsExactValuesInEveryView) {
  std::vector<std::uint32_t> words(32, rgba(10, 20, 30, 255));
  write_png(folder / "a.png", Texture::from_words(Format::Rgba8, 8, 4, words));
  words[8 + 5] = rgba(200, 100, 50, 0);
  write_png(folder / "b.png", Texture::from_words(Format::Rgba8, 8, 4, words));
  ASSERT_THAT(shell("ingot diff a.png b.png --report r.html"), exits(1));
  EXPECT_THAT(browse("useViewer"),
              AllOf(HasSubstr("wrong pixel: (5, 2) from the top left, texel (5, 1)   expected "
                              "[10, 20, 30, 255]   actual [200, 100, 50, 0]   different\n"),
                    HasSubstr("pointer: (6, 2) from the top left"),
                    HasSubstr("expected: 10,20,30\nactual: 200,100,50\nverdicts: 255,40,40\n"),
                    HasSubstr("slider: 200,100,50 then 10,20,30\n"),
                    HasSubstr("flicker: 10,20,30 and 200,100,50\n"), HasSubstr("alpha: 0,0,0\n"),
                    HasSubstr("errors: 0\n")));
}

TEST_F(SlowPage, ListsFailuresFirstAndKeepsNamesAsText) {
  write_scenario("a.json");
  write_scenario("z<img src=x onerror=document.title=1></script><!--.json",
                 R"("goldens": [{"target": "main:depth"}, {}])");
  ASSERT_THAT(shell("ingot test --update"), exits(0));
  write_counter_pack(folder, "pack", "if (count == 1) fragColor.b = 1.0;");
  ASSERT_THAT(shell("cd out && ingot test --report ../r.html"), exits(1));
  EXPECT_THAT(
      browse("useLists"),
      AllOf(HasSubstr("title: Ingot: 1 failed, 1 passed\n"),
            HasSubstr("scenarios: FAIL./z&lt;img src=x onerror=document.title=1&gt;&lt;/script"
                      "&gt;&lt;!--.json, PASS./a.json\n"),
            HasSubstr("strips: Goldens, Frame 0, each pass\n"),
            HasSubstr("opened: --.main.0.png\n"), HasSubstr("depth: actual [1]\n"),
            HasSubstr("filtered: PASS./a.json\n"), HasSubstr("outside: 0\nerrors: 0\n")));
}

}  // namespace
}  // namespace ingot
