#include <nlohmann/json.hpp>

#include "tests/cli/command.hpp"

namespace ingot {
namespace {

class SanitizeCommand : public Command {
 public:
  /// Runs a pack whose one pass has a `main` that begins so, on line 4.
  Outcome sanitize(const std::string& declaration, const std::string& options) {
    folder.write("sum/pack.mcmeta", R"({"pack": {"pack_format": 69, "description": ""}})");
    folder.write("sum/assets/t/post_effect/sum.json",
                 R"({"passes": [{"vertex_shader": "minecraft:core/screenquad",
                     "fragment_shader": "t:post/sum", "output": "minecraft:main"}]})");
    folder.write("sum/assets/t/shaders/post/sum.fsh",
                 "#version 330\nout vec4 color;\nvoid main() {\n" + declaration +
                     "\nc += 0.25;\nc += 0.25;\nc += 0.25;\ncolor = c;\n}\n");
    folder.write("sum.json",
                 R"({"packs": ["sum"], "effects": ["t:sum"], "world": false, "size": [4, 3]})");
    return shell("ingot sanitize sum.json " + options);
  }
};

TEST_F(SanitizeCommand, ExitsOneAndNamesTheFault) {
  const Outcome outcome = sanitize("vec4 c;", "--json");
  ASSERT_THAT(outcome, exits(1));
  const nlohmann::json report = nlohmann::json::parse(outcome.out);
  ASSERT_EQ(report["findings"].size(), 1U);
  const nlohmann::json& finding = report["findings"][0];
  EXPECT_EQ(finding["file"], "sum/assets/t/shaders/post/sum.fsh");
  EXPECT_EQ(finding["line"], 5);
  EXPECT_EQ(finding["variable"], "c");
  EXPECT_EQ(finding["pixel"], nlohmann::json::array({0, 0}));
  EXPECT_EQ(finding["count"], 12);
  EXPECT_TRUE(report["base_findings"].empty());
  EXPECT_THAT(sanitize("vec4 c;", "--github"), prints("::error title=uninitialised-variable"));
}

TEST_F(SanitizeCommand, ExitsZeroForTheCorrectedTwin) {
  EXPECT_THAT(sanitize("vec4 c = vec4(0);", ""), testing::AllOf(exits(0), prints("no findings")));
}

}  // namespace
}  // namespace ingot
