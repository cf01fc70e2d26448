// Faults that involve more than one fragment stage: vertices, targets, frames and packs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reference/backends.hpp"
#include "tests/oracle/random_shader.hpp"
#include "tests/sanitize/screen.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> summaries_in(const ScreenStages& stages) {
  return summaries_of(findings_in(screen_frame(stages)));
}

TEST(Varyings, AreTrackedByComponent) {
  const auto reading = [](const std::string& component) {
    return ScreenStages{"in vec2 q; void main() {\ncolor = vec4(q." + component + "); }",
                        "out vec2 q;", "q.x = 1.0;"};
  };
  EXPECT_THAT(summaries_in(reading("y")),
              ElementsAre("test.fsh:2 uninitialised-varying q (0, 0) 32"));
  EXPECT_THAT(summaries_in(reading("x")), IsEmpty());
}

TEST(Varyings, ThatNoLineSetsAreFoundWhereTheyMatter) {
  EXPECT_THAT(summaries_in(
                  {"in float q; void main() {\ncolor = vec4(y == 2 ? q : 0.0); }", "out float q;"}),
              ElementsAre("test.fsh:2 uninitialised-varying q (0, 2) 8"));
}

TEST(Varyings, TakeFaultsFromEveryVertexUnlessFlat) {
  const auto with = [](const std::string& mode) {
    return ScreenStages{mode + " in float q; void main() { color = vec4(q); }",
                        mode + " out float q;", "float k = float(gl_VertexID);\nq = log(k);"};
  };
  EXPECT_THAT(summaries_in(with("smooth")), ElementsAre("test.vsh:3 domain-error k (0, 0) 32"));
  EXPECT_THAT(summaries_in(with("flat")), IsEmpty());
}

TEST(Varyings, ReachOnlyTheTrianglesOfTheFaultyVertex) {
  // Vertices 3 to 5 cover the right half again, as a range of their own.
  Frame frame = screen_frame({"in float q; void main() {\ncolor = vec4(q); }", "out float q;",
                              "if (gl_VertexID != 4) q = 1.0;"
                              "vec2 corners[3] = vec2[](vec2(0, -1), vec2(9, -1), vec2(0, 9));"
                              "if (gl_VertexID >= 3) gl_Position.xy = corners[gl_VertexID - 3];"});
  Draw& draw = only_draw(frame);
  draw.mesh = std::make_shared<const Mesh>(Mesh{.vertex_count = 6, .indices = {0, 1, 2, 3, 4, 5}});
  draw.ranges = {{0, 3}, {3, 3}};
  EXPECT_THAT(summaries_of(findings_in(frame)),
              ElementsAre("test.fsh:2 uninitialised-varying q (4, 0) 16"));
}

TEST(Positions, NameTheirFirstVertex) {
  EXPECT_THAT(summaries_in({"void main() { color = vec4(1); }", "",
                            "float lift;\nif (gl_VertexID > 0) gl_Position.z = lift;"}),
              ElementsAre("test.vsh:3 uninitialised-variable lift vertex 1 2"));
}

TEST(Positions, MustBeFinite) {
  EXPECT_THAT(summaries_in({"void main() { color = vec4(1); }", "", "gl_Position.z = one / uv.y;"}),
              ElementsAre("test.vsh:1 infinite-position gl_Position vertex 0 2"));
}

TEST(Targets, ThatAPassBothReadsAndWritesAreAFeedbackLoop) {
  const auto reading_main = [](const std::string& expression) {
    Frame frame =
        screen_frame({"uniform sampler2D Own; void main() {\ncolor = " + expression + "; }"});
    only_draw(frame).inputs.push_back({"Own", TargetId{0}});
    return summaries_of(findings_in(frame));
  };
  EXPECT_THAT(reading_main("texture(Own, uv)"),
              ElementsAre("test.fsh:2 feedback-loop Own (0, 0) 32"));
  EXPECT_THAT(reading_main("vec4(textureSize(Own, 0), 0, 0)"), IsEmpty());
}

TEST(Targets, HideWhatIsMaskedOrBlendedAway) {
  Frame frame = screen_frame({"void main() { float u;\ncolor = vec4(0, u, 0, x); }"});
  ColorState& state = only_draw(frame).state.colors[0];
  state.blend = Blend{.rgb = {BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha}};
  EXPECT_THAT(summaries_of(findings_in(frame)),
              ElementsAre("test.fsh:2 uninitialised-variable u (1, 0) 28"));
  state.write_mask[1] = false;
  EXPECT_THAT(findings_in(frame), IsEmpty());
}

TEST(SanitizedFrames, BlendOnceThoughAPassIsRepeated) {
  Frame frame = screen_frame({"void main() { vec4 c; c += 0.25; color = c; }"});
  const BlendFunction add{BlendFactor::One, BlendFactor::One};
  only_draw(frame).state.colors[0].blend = Blend{add, add};
  frame.targets[0].persistent = true;
  Sanitizer sanitizer;
  for (int i = 0; i < 3; ++i) sanitizer.backend().run(frame);
  EXPECT_EQ(sanitizer.backend().read("main").to_words()[0], 3 * 0x40404040U);
  const Finding finding = sanitizer.report().findings.at(0);
  EXPECT_EQ(detail_of<std::string>(finding, "pass"), "paint");
  EXPECT_EQ(detail_of<std::int64_t>(finding, "frames"), 3);
  EXPECT_EQ(detail_of<std::int64_t>(finding, "count"), 3 * screen_width * screen_height);
}

TEST(SanitizedFrames, GiveOneReportAtAnyThreadCount) {
  const Frame frame = screen_frame({"void main() { color = vec4(sqrt(float((x - 400) * (x - 400) + "
                                    "(y - 300) * (y - 300) - 9999))); }"},
                                   801, 601);
  int inside = 0;
  for (int x = -100; x <= 100; ++x) {
    for (int y = -100; y <= 100; ++y) inside += x * x + y * y < 9999 ? 1 : 0;
  }
  const std::vector<Finding> found = findings_in(frame, 1);
  EXPECT_THAT(summaries_of(found),
              ElementsAre(fmt::format("test.fsh:1 domain-error x (386, 201) {}", inside)));
  EXPECT_EQ(findings_json(findings_in(frame, 5)), findings_json(found));
}

void expect_plain_bits(std::uint32_t first_seed, std::uint32_t count) {
  for (std::uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
    Frame frame = screen_frame({}, 37, 5);
    frame.targets[0].format = Format::Rgba32f;
    Draw& draw = only_draw(frame);
    Shaders shaders = *draw.shaders;
    shaders.glsl->fragment.text = random_fragment_shader(seed);
    draw.shaders = std::make_shared<const Shaders>(shaders);
    const Resources resources = random_shader_resources(seed);
    draw.uniforms = resources.uniforms;
    draw.inputs.clear();
    for (const auto& [name, sampler] : resources.samplers) {
      draw.inputs.push_back(
          {name, std::make_shared<const Texture>(sampler.texture), sampler.state});
    }
    Sanitizer sanitizer;
    const auto plain = make_backend();
    sanitizer.backend().run(frame);
    plain->run(frame);
    EXPECT_TRUE(sanitizer.backend().read("main").to_words() == plain->read("main").to_words())
        << "seed " << seed;
  }
}

TEST(SanitizedFrames, HaveThePlainBits) { expect_plain_bits(0, 2); }
TEST(SlowSanitizedFrames, HaveThePlainBits) { expect_plain_bits(2, 30); }

TEST(SanitizedPacks, KeepTheBasePackApart) {
  TemporaryFolder folder;
  const auto add_effect = [&](const std::string& pack, const std::string& name) {
    folder.write(pack + "/pack.mcmeta", R"({"pack": {"pack_format": 64, "description": ""}})");
    folder.write(pack + "/assets/t/shaders/post/" + name + ".fsh",
                 "#version 150\nout vec4 color;\nvoid main() {\n  float " + name +
                     ";\n  color = vec4(" + name + ");\n}\n");
    folder.write(pack + "/assets/t/post_effect/" + name + ".json",
                 R"({"passes": [{"vertex_shader": "t:post/screen", "fragment_shader": "t:post/)" +
                     name + R"(", "output": "minecraft:main"}]})");
  };
  add_effect("pack", "mine");
  add_effect("base", "theirs");
  folder.write("base/assets/t/shaders/post/screen.vsh",
               "#version 150\nin vec4 Position;\n"
               "void main() { gl_Position = vec4(Position.xy * 2.0 - 1.0, 0, 1); }");
  const auto file = folder.write("scenario.json", R"({"packs": ["pack"], "game": "1.21.8",
      "world": false, "size": [16, 16], "effects": ["t:mine", "t:theirs"]})");

  const SanitizerReport report = sanitize(Player(load_scenario(file, {.base = folder / "base"})));
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings[0].location.line, 5);
  EXPECT_EQ(report.findings[0].excerpt, "color = vec4(mine);");
  ASSERT_EQ(report.base_findings.size(), 1U);
  EXPECT_EQ(detail_of<std::string>(report.base_findings[0], "variable"), "theirs");
}

class SlowExamples : public testing::TestWithParam<const char*> {};

TEST_P(SlowExamples, AreClean) {
  const std::string file = fmt::format("{}/data/scenarios/{}.json", INGOT_SOURCE_DIR, GetParam());
  const SanitizerReport report = sanitize(Player(load_scenario(file)));
  EXPECT_EQ(findings_text(report.findings), "");
  EXPECT_EQ(findings_text(report.base_findings), "");
  EXPECT_THAT(report.unchecked_passes, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Slow, SlowExamples, testing::Values("keydisplay", "raycaster", "voxel"));

}  // namespace
}  // namespace ingot
