// Game 26.3's GLSL, uniforms and post effects.
#include <fmt/format.h>

#include "tests/core/core_fixture.hpp"

namespace ingot {
namespace {

testing::Matcher<std::string> mentions(const char* first, const char* second) {
  return testing::AllOf(testing::HasSubstr(first), testing::HasSubstr(second));
}

class Dialect : public CoreTest {
 protected:
  Dialect() { game = parse_game_version("26.3"); }

  /// The middle pixel after a pass of `head` and then `body`. `pass` is further members of it.
  Bytes run(std::string_view head, std::string_view body, std::string_view pass = R"("inputs": [])",
            std::string_view vertex = "core/screenquad") {
    write("shaders/post/test.fsh",
          fmt::format(
              "#version 330\n{}\nlayout(location = 0) out vec4 color;\nvoid main() {{ {} }}\n",
              head, body));
    write(
        "post_effect/test.json",
        fmt::format(
            R"({{"passes": [{{"vertex_shader": "{}", "fragment_shader": "post/test", "output": "main", {}}}]}})",
            vertex, pass));
    const Frame frame = build({.effects = {{{.path = "test"}}}});
    const Bytes seen = bytes_at(render_every_way(frame));
    try {
      const std::unique_ptr<Backend> gl = make_backend({.kind = BackendKind::Gl});
      gl->run(frame);
      EXPECT_EQ(bytes_at(gl->read("main")), seen) << "on OpenGL";
    } catch (const BackendUnavailable& error) {
      RecordProperty("not run on OpenGL", error.what());
    }
    return seen;
  }

  std::string error(std::string_view head, std::string_view body = "color = vec4(1);") {
    return error_from([&] { return run(head, body); });
  }
};

TEST_F(Dialect, IncludesFollowGuardsAndBranches) {
  write("shaders/include/a.glsl",
        "#ifndef A\n#define A\n#include <b.glsl>\nconst float a = 0.2;\n#endif");
  write("shaders/include/b.glsl",
        "#if !defined(B)\n#define B\n#include \"a.glsl\"\nconst float b = 0.4;\n#endif");
  write("shaders/include/step.glsl", "sum += 0.2;");
  const char* head = R"(#if 2 < 1
#include <a.glsl>
#include <missing.glsl>
#endif
#if defined(OIT) && !defined(A) || 0
#include <missing.glsl>
#include <minecraft:fog.glsl>
#endif
/*
#include <missing.glsl>
*/
#include <minecraft:a.glsl> // a > b
#include <b.glsl>)";
  EXPECT_EQ(run(head,
                "float sum = 0.2;\n#include <step.glsl>\n#include <step.glsl>\ncolor = vec4(a, b, "
                "sum, 1);"),
            (Bytes{51, 102, 153, 255}));
}

TEST_F(Dialect, MistakesWithIncludesAreNamed) {
  write("shaders/include/bare.glsl", "\nfloat f() { return 1.0; }");
  write("shaders/include/self.glsl", "#include <self.glsl>");
  write("shaders/include/old.glsl", "#version 330\n");
  EXPECT_THAT(error("#include <bare.glsl>\n#include <bare.glsl>"),
              mentions("bare.glsl:2", "error"));
  EXPECT_THAT(error("#include <self.glsl>"), mentions("self.glsl:1", "limit of 32"));
  EXPECT_THAT(error("#include <old.glsl>"), mentions("old.glsl:1", "no #version"));
  EXPECT_THAT(error("#include <bear.glsl>"), mentions("test.fsh:2", "bear.glsl"));
  EXPECT_THAT(error("#if 1 < 2\n#include <bear.glsl>\n#endif"), mentions("test.fsh:3", "#include"));
}

TEST_F(Dialect, TheOtherDialectsWordsAreRefusedWithTheirSpelling) {
  EXPECT_THAT(error("#moj_import <globals.glsl>"), mentions("test.fsh:2", "write #include"));
  write("shaders/core/screenquad.vsh",
        "#version 330\nvoid main() {\ngl_Position = vec4(gl_VertexID);\n}");
  EXPECT_THAT(error(""), mentions("screenquad.vsh:3", "write gl_VertexIndex"));

  game = parse_game_version("1.21.10");
  EXPECT_THAT(error("#include <globals.glsl>"), mentions("test.fsh:2", "write #moj_import"));
  write("shaders/core/screenquad.vsh",
        "#version 330\nvoid main() {\ngl_Position = vec4(gl_VertexIndex);\n}");
  EXPECT_THAT(error(""), mentions("screenquad.vsh:3", "write gl_VertexID"));
}

TEST_F(Dialect, VaryingsMatchByLocationWhateverTheirNames) {
  write("shaders/post/test.vsh", R"(#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) out float first;
flat layout(location = 1) out float second;
void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(corner * 4.0 - 1.0, 0.0, 1.0);
    first = 0.2;
    second = 0.4;
})");
  const auto run_with = [&](const char* inputs) {
    return run(inputs, "color = vec4(first, second, 0, 1);", R"("inputs": [])", "post/test");
  };
  EXPECT_EQ(
      run_with("layout(location = 1) flat in float first;\nlayout(location = 0) in float second;"),
      (Bytes{102, 51, 0, 255}));
  EXPECT_THAT(error_from([&] {
                return run_with(
                    "layout(location = 0) in float first;\nlayout(location = 2) in float second;");
              }),
              mentions("'second' is at location 2", "test.vsh"));
  EXPECT_THAT(error_from([&] { return run_with("in float first, second;"); }),
              mentions("test.fsh", "'first' has no location"));
}

TEST_F(Dialect, AUniformThatThePipelineLacksIsAnError) {
  EXPECT_THAT(error("\nuniform sampler2D InSampler;"),
              mentions("test.fsh:3", "no uniform 'InSampler'"));
  EXPECT_THAT(error("#include <projection.glsl>"),
              mentions("test.json:1", "no uniform 'Projection'"));
  EXPECT_THAT(error("uniform float Time;"), mentions("test.fsh:2", "no uniform 'Time'"));
  EXPECT_EQ(error("#ifdef OIT\nuniform sampler2D InSampler;\n#endif"), "no error");

  write("shaders/core/gui.fsh",
        "#version 330\n#include <fog.glsl>\nlayout(location = 0) out vec4 c;\nvoid main() { c = "
        "FogColor; }");
  EXPECT_THAT(error_from([&] { return build({.batches = {square(CorePipeline::Gui, 1)}}); }),
              mentions("core/gui", "no uniform 'Fog'"));
}

TEST_F(Dialect, GlobalsLeadWithTheCameraAndAVec3TakesTwelveBytes) {
  state.camera_position = {3.2F, 70.6F, -0.4F};
  state.clock.ticks = 4800;
  const char* globals = R"(layout(std140) uniform Globals {
    ivec3 block; float glint; vec3 offset; float time; vec2 size; int blur; int rgss;
};)";
  EXPECT_EQ(run(globals, "color = vec4(block + 1, blur + rgss) / 255.0;"), (Bytes{4, 71, 0, 5}));
  EXPECT_EQ(run(globals, "color = vec4(-offset, time);"), (Bytes{51, 153, 153, 51}));
  EXPECT_EQ(
      run("#include <globals.glsl>", "color = vec4(ScreenSize / 255.0, GlintAlpha, GameTime);"),
      (Bytes{test_width, test_height, 191, 51}));

  const char* block = "layout(std140) uniform Config { vec3 rgb; float alpha; };";
  const char* values =
      R"("uniforms": {"Config": [{"type": "vec3", "value": [0, 0, 1]}, {"type": "float", "value": 0.2}]})";
  EXPECT_EQ(run(block, "color = vec4(rgb, alpha);", values), (Bytes{0, 0, 255, 51}));
  game = parse_game_version("1.21.10");
  EXPECT_EQ(run(block, "color = vec4(rgb, alpha);", values), (Bytes{0, 0, 255, 0}));
}

TEST_F(Dialect, ClipDepthRunsFromZeroToOne) {
  const char* body =
      "\n#ifdef RENDERPEARL_DEPTH_IS_ZERO_TO_ONE\ncolor = vec4(gl_FragCoord.z, 0, 0, 1);\n#endif\n";
  const auto run_at = [&](float z) {
    write("shaders/post/test.vsh", fmt::format(R"(#version 330
void main() {{ gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, {}, 1); }})",
                                               z));
    return run("", body, R"("inputs": [])", "post/test");
  };
  EXPECT_EQ(run_at(0.2F), (Bytes{51, 0, 0, 255}));
  EXPECT_EQ(run_at(-0.2F), (Bytes{192, 216, 255, 255}));
}

TEST_F(Dialect, TextureInputsClamp) {
  Assets base({.game = game}, ignore_warning);
  const ResourceId stone{.path = "textures/block/stone.png"};
  write("textures/effect/image.png", base.packs().read(stone, {}).bytes);
  const Texture& image = *base.texture({stone}).texture;
  const char* input =
      R"("inputs": [{"sampler_name": "In", "location": "image", "width": 1, "height": 1}])";
  const auto past_the_corner = [&] {
    return run("uniform sampler2D InSampler;", "color = texture(InSampler, vec2(1.01));", input);
  };
  EXPECT_EQ(past_the_corner(), bytes_at(image, image.width() - 1, image.height() - 1));
  game = parse_game_version("1.21.10");
  EXPECT_EQ(past_the_corner(), bytes_at(image, 0, 0));
}

TEST_F(Dialect, ThereAreNoLayers) {
  const char* input = R"("inputs": [{"sampler_name": "In", "target": "translucent"}])";
  EXPECT_THAT(error_from([&] { return run("", "color = vec4(1);", input); }),
              mentions("does not give the target 'translucent'", "'main'"));
  EXPECT_THAT(error_from([&] { return build({.effects = {{{.path = "transparency"}}}}); }),
              mentions("no effect is named 'transparency'", "end_of_frame"));
}

TEST_F(Dialect, TheGamesOwnEffectsGiveThePicturesThatTheyDidBefore) {
  std::vector<Bytes> texels;
  texels.reserve(test_width * test_height);
  for (int i = 0; i < test_width * test_height; ++i)
    texels.push_back({i * 7 % 256, i * 29 % 256, i % 256, 255});
  FrameContent content{.background = texture_of(test_width, test_height, texels)};
  for (const char* effect : {"blur", "creeper", "invert", "spider"}) {
    content.effects = {{{.path = effect}}};
    game = parse_game_version("1.21.10");
    const Texture before = render(content);
    game = parse_game_version("26.3");
    EXPECT_TRUE(render_every_way(build(content)).to_words() == before.to_words()) << effect;
  }
}

TEST_F(Dialect, APacksTerrainShaderGetsItsSectionsPlaceInTheWorld) {
  write("shaders/core/terrain.fsh", R"(#version 330
#include <minecraft:chunksection.glsl>
#include <minecraft:terrainglobals.glsl>
#include <minecraft:texture_sampling.glsl>
#include <minecraft:oit.glsl>
layout(location = 4) in float chunkVisibility;
layout(location = 0) out vec4 color;
void main() { color = vec4(vec3(ChunkPosition.xy, TextureSize.x) / 255.0, chunkVisibility); })");
  state.camera_position = {32.25F, 64.5F, 0};
  Batch section = square(CorePipeline::TerrainSolid, 10);
  section.model_offset = {-0.25F, -0.5F, 0};
  EXPECT_EQ(bytes_at(render({.batches = {section}})), (Bytes{32, 64, 1, 255}));
}

TEST_F(Dialect, AFrameForAnotherVersionIsRefused) {
  Assets assets({.game = game}, ignore_warning);
  GameFrame frame(state);
  EXPECT_THAT(error_from([&] { GameRenderer(assets).add_passes(frame, {}); }),
              mentions("different versions", "GameState::game"));
}

class GameChoice : public testing::Test {
 protected:
  std::string game_for(std::string_view formats) {
    pack.write("assets/minecraft/.keep", "");
    pack.write("pack.mcmeta", fmt::format(R"({{"pack": {{"description": ""{}}}}})", formats));
    warnings = 0;
    const PackStack packs({.packs = {pack.path()}},
                          [&](const Warning& /*warning*/) { ++warnings; });
    return std::string(packs.game().name);
  }

  TemporaryFolder pack;
  int warnings = 0;
};

TEST_F(GameChoice, MinorFormatsCount) {
  EXPECT_EQ(parse_game_version("97.1").name, "26.3");
  for (const char* formats :
       {R"(, "min_format": [97, 1], "max_format": [97, 1])",
        R"(, "min_format": 97.1, "max_format": 97.1)", R"(, "min_format": 89, "max_format": 97)"}) {
    EXPECT_EQ(game_for(formats), "26.3") << formats;
    EXPECT_EQ(warnings, 0) << formats;
  }
  EXPECT_EQ(game_for(R"(, "min_format": 97, "max_format": [97, 0])"), "26.3");
  EXPECT_EQ(warnings, 1);
}

TEST_F(GameChoice, APackBetweenTwoReleasesRunsInTheOneThatItsFilesSuit) {
  const char* format_89 = R"(, "min_format": 89, "max_format": 9999)";
  EXPECT_EQ(game_for(""), "1.21.10");
  pack.write("assets/minecraft/shaders/core/sky.fsh", "#version 330\r\n#moj_import <fog.glsl>\r\n");
  EXPECT_EQ(game_for(format_89), "89");
  EXPECT_EQ(game_for(R"(, "min_format": 97)"), "26.3");
  pack.write("assets/minecraft/shaders/core/sky.fsh", "#version 330\n#include <fog.glsl>\n");
  EXPECT_EQ(game_for(format_89), "26.3");
  EXPECT_EQ(game_for(""), "26.3");
  pack.write("assets/minecraft/shaders/core/sky.fsh", "#version 330\nout vec4 color;\n");
  EXPECT_EQ(game_for(format_89), "89");
  pack.write("assets/minecraft/shaders/core/sky.fsh", "#version 330\n");
  pack.write("assets/minecraft/post_effect/transparency.json", "{}");
  EXPECT_EQ(game_for(format_89), "89");
}

}  // namespace
}  // namespace ingot
