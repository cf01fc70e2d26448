#include "passes/pack/json.hpp"
#include "tests/check/fixtures.hpp"

namespace ingot {
namespace {

Finding sample_finding() {
  return {.code = "some-code",
          .location = {"a, b/c.fsh", 12, 3},
          .message = "100% wrong",
          .hint = "mend it",
          .excerpt = "x = y;",
          .excerpt_column = 3,
          .details = {{"pixel", std::vector<std::int64_t>{4, 5}}}};
}

TEST(Findings, TextIsLikeACompilers) {
  EXPECT_EQ(findings_text(std::vector{sample_finding()}),
            "a, b/c.fsh:12:3: error: 100% wrong [some-code]\n"
            "    12 | x = y;\n"
            "       |   ^\n"
            "  pixel: (4, 5)\n"
            "  hint: mend it\n");
}

TEST(Findings, AnAnnotationIsOneEscapedLine) {
  EXPECT_EQ(findings_github(std::vector{sample_finding()}),
            "::error title=some-code,file=a%2C b/c.fsh,line=12,col=3::"
            "100%25 wrong%0Apixel: (4, 5)%0Ahint: mend it\n");
}

TEST(Findings, JsonHasTheFixedKeysAndTheDetails) {
  const Json root = parse_json(findings_json(std::vector{sample_finding()}), "out");
  const Json finding = root.at("findings").items(1).front();
  EXPECT_EQ(finding.at("severity").as_string(), "error");
  EXPECT_EQ(finding.at("code").as_string(), "some-code");
  EXPECT_EQ(finding.at("file").as_string(), "a, b/c.fsh");
  EXPECT_EQ(finding.at("line").as_int(), 12);
  EXPECT_EQ(finding.at("message").as_string(), "100% wrong");
  EXPECT_EQ(finding.at("pixel").items(2).back().as_int(), 5);
  EXPECT_THAT(parse_json(findings_json({}), "out").at("findings").items(), IsEmpty());
}

TEST(Findings, AnExcerptIsAShortPrintableWindowOnTheColumn) {
  TemporaryFolder folder;
  const std::string file =
      folder.write("f", "\t  caf\xe9;\n" + std::string(5000, 'a') + "X" + std::string(5000, 'b'));
  std::vector<Finding> found{{.location = {file, 1}},
                             {.location = {file, 2, 5001}},
                             {.location = {file, 3}},
                             {.location = {file + "/no/such", 1}}};
  add_excerpts(found);
  EXPECT_EQ(found[0].excerpt, "caf\\xE9;");
  EXPECT_LT(found[1].excerpt.size(), 130U);
  EXPECT_EQ(found[1].excerpt.at(found[1].excerpt_column - 1), 'X');
  EXPECT_EQ(found[2].excerpt, "");
  EXPECT_EQ(found[3].excerpt, "");
}

}  // namespace
}  // namespace ingot
