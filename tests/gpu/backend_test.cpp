// Small frames through each GPU back end alone, against results worked out beforehand.
#include <gmock/gmock.h>

#include <array>
#include <numeric>
#include <thread>

#include "bench/images.hpp"
#include "tests/gpu/frames.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class GpuBackend : public WithGpu {
 protected:
  Words words(const Frame& frame, const std::string& target = "out") {
    return render(*gpu, frame, target).to_words();
  }
};

TEST_P(GpuBackend, RowZeroIsTheBottom) {
  const Frame frame =
      frame_of(float_target(1, 2), {{color_of("gl_FragCoord.xy, value.xy"), screen()}});
  EXPECT_EQ(channels_of(render(*gpu, frame)), (Floats{0.5, 0.5, 0.5, 0.25, 0.5, 1.5, 0.5, 0.75}));
}

// The centre of the sky's disc is such a vertex whenever the camera is level.
TEST_P(GpuBackend, AVertexMayLieInThePlaneOfTheEye) {
  const auto mesh = triangles({{{-2, -1, 0, 1}, {0}}, {{2, -1, 0, 1}, {0}}, {{0, 2, 0, 0}, {7}}});
  // Weights of 2, 2 and 3 give y / w = 0.5, the centre of the upper pixel.
  const float value =
      render(*gpu, frame_of(float_target(1, 2), {{color_of("value"), mesh}})).texel(0, 1).x;
  if (value > 3.1F && gpu->description().starts_with("SwiftShader")) {
    GTEST_SKIP() << "SwiftShader's known fault: " << value << " in place of 3";
  }
  EXPECT_NEAR(value, 3, 1e-3);
}

TEST_P(GpuBackend, EveryFormatIsCopiedAndClearedIntact) {
  const std::array formats{Format::Rgba8,   Format::R16f,    Format::Rgba16f,
                           Format::R32f,    Format::Rgba32f, Format::R32i,
                           Format::Depth16, Format::Depth24, Format::Depth32f};
  bench::Random random(1);
  for (const Format format : formats) {
    SCOPED_TRACE(static_cast<int>(format));
    // Wide enough for its rows to be padded.
    Texture source(format, 67, 3);
    for (int i = 0; i < 67 * 3; ++i) {
      source.set_texel(i % 67, i / 67, make_vec<4>([&](int) { return random.between(0, 1); }));
    }
    Texture cleared(format, 67, 3);
    cleared.clear({1, 0.25, 0.75, 0});

    Frame frame;
    const TargetId first = frame.add_target({"first", 67, 3, format});
    const TargetId second = frame.add_target({"second", 67, 3, format});
    const TargetId uniform = frame.add_target({"uniform", 67, 3, format});
    frame.passes = {{"in", CopyPass{share(source), first}},
                    {"across", CopyPass{first, second}},
                    {"clear", ClearPass{first, {1, 0.25, 0.75, 0}}},
                    {"one row", CopyPass{share(cleared), uniform}}};
    EXPECT_EQ(words(frame, "second"), source.to_words());
    EXPECT_EQ(gpu->read("first").to_words(), cleared.to_words());
    EXPECT_EQ(gpu->read("uniform").to_words(), cleared.to_words());
  }
}

TEST_P(GpuBackend, BlocksBindByNameAndArePaddedWithZeros) {
  const auto shaders = color_of("a, b.x, b.y, c",
                                "layout(std140) uniform First { float a; vec2 b; };"
                                "layout(std140) uniform Second { float c; };");
  const Uniforms whole{{"First", float_words({1, 9, 2, 3})},
                       {"Second", float_words({4, 9, 9, 9, 9})}};
  EXPECT_EQ(pixel({.shaders = shaders, .uniforms = whole}), (Floats{1, 2, 3, 4}));
  EXPECT_EQ(pixel({.shaders = shaders, .uniforms = {{"First", float_words({5, 9, 6})}}}),
            (Floats{5, 6, 0, 0}));
}

TEST_P(GpuBackend, EachDrawHasItsOwnUniforms) {
  const auto shaders = color_of("a + b", "layout(std140) uniform A { float a; }; uniform float b;");
  std::vector<Draw> draws;
  for (const float a : {1.0F, 1.0F, 2.0F, 1.0F}) {
    const int x = static_cast<int>(draws.size());
    draws.push_back({.shaders = shaders,
                     .mesh = screen(),
                     .uniforms = {{"A", float_words({a})}},
                     .state = {.scissor = Rect{x, 0, 1, 1}}});
  }
  draws[1].uniforms["b"] = float_words({10});
  EXPECT_EQ(words(frame_of({.width = 4, .height = 1, .format = Format::R32f}, draws)),
            float_words({1, 11, 2, 1}));
}

TEST_P(GpuBackend, LooseUniformsArePackedTightlyAndFallBackOnTheirInitialisers) {
  const auto shaders =
      color_of("m[1].z, list[1].x, on ? float(n.y) + float(u) : -1.0, v.x + v.y",
               "uniform mat2x3 m; uniform vec3 list[2]; uniform bool on;"
               "uniform ivec2 n; uniform uint u = 7u; uniform vec2 v = vec2(1, 2);");
  const Uniforms given{{"m", float_words({1, 2, 3, 4, 5, 6})},
                       {"list", float_words({1, 2, 3, 4})},
                       {"on", {1}},
                       {"n", {0, 20}},
                       {"v", float_words({10})}};
  EXPECT_EQ(pixel({.shaders = shaders, .uniforms = given}), (Floats{6, 4, 27, 12}));
  EXPECT_EQ(pixel({.shaders = shaders}), (Floats{0, 0, -1, 3}));
}

TEST_P(GpuBackend, AttributesBindByName) {
  struct Packed {
    std::array<std::uint8_t, 4> unorm{255, 0, 0, 0};
    std::array<std::int8_t, 4> snorm{-128, 0, 0, 0};
    std::array<std::int16_t, 2> shorts{-300, 7};
    std::int32_t integer = 70000;
  };
  const std::array<Packed, 3> vertices{};
  const auto bytes = std::as_bytes(std::span(vertices));
  const auto mesh = std::make_shared<const Mesh>(Mesh{{{"Unorm", AttributeType::Unorm8, 4, 0},
                                                       {"Snorm", AttributeType::Snorm8, 3, 4},
                                                       {"Shorts", AttributeType::Int16, 2, 8},
                                                       {"Integer", AttributeType::Int32, 1, 12}},
                                                      sizeof(Packed),
                                                      3,
                                                      {bytes.begin(), bytes.end()},
                                                      {0, 1, 2}});
  const auto seen = [&](const std::string& inputs, const std::string& expression) {
    return pixel({glsl("flat in vec4 value; out vec4 color; void main() { color = value; }",
                       inputs + "flat out vec4 value; void main() { value = vec4(" + expression +
                           "); gl_Position = vec4(gl_VertexID == 1 ? 3 : -1,"
                           "                      gl_VertexID == 2 ? 3 : -1, 0, 1); }"),
                  mesh});
  };
  EXPECT_EQ(seen("in float Integer, Snorm, Unorm, Shorts;", "Unorm, Snorm, Shorts, Integer"),
            (Floats{1, -1, -300, 70000}));
  EXPECT_EQ(seen("in ivec4 Shorts;", "Shorts"), (Floats{-300, 7, 0, 1}));
  EXPECT_EQ(seen("in ivec4 Absent;", "Absent"), (Floats{0, 0, 0, 1}));
  EXPECT_EQ(seen("in vec4 Absent;", "Absent"), (Floats{0, 0, 0, 1}));
}

TEST_P(GpuBackend, SamplersOfEveryShapeReadTheirLayouts) {
  Texture levels(Format::Rgba32f, 4, 2, 3);
  levels.set_texel(1, 0, {0, 0, 5, 0}, 1);
  levels.set_texel(0, 0, {0, 6, 0, 0}, 2);
  const auto faces =
      share(Texture::from_words(Format::R32f, 1, 6, float_words({1, 2, 3, 4, 5, 6})));
  const auto table = share(Texture::from_words(Format::R32i, 2, 2, Words{10, 11, 12, 13}));
  EXPECT_EQ(pixel({.shaders = color_of("textureLod(Mips, vec2(0.75, 0.5), 1).b,"
                                       "texelFetch(Mips, ivec2(0), 2).g,"
                                       "texture(Cube, vec3(0, -1, 0)).r, texelFetch(Table, 2).r",
                                       "uniform sampler2D Mips; uniform samplerCube Cube;"
                                       "uniform isamplerBuffer Table;"),
                   .inputs = {{"Table", table},
                              {"Cube", faces},
                              {"Mips", share(levels), {.mip_filter = MipFilter::Nearest}}}}),
            (Floats{5, 6, 4, 12}));

  const auto depth = row_of(float_words({0.5}), Format::Depth32f);
  EXPECT_EQ(pixel({.shaders = color_of("texture(Plain, vec2(0)).r, texture(Shadow, vec3(0.25)),"
                                       "texture(Shadow, vec3(0.75)), texture(Ints, vec2(0.9)).r",
                                       "uniform sampler2D Plain; uniform sampler2DShadow Shadow;"
                                       "uniform isampler2D Ints;"),
                   .inputs = {{"Plain", depth},
                              {"Shadow", depth},
                              {"Ints", table, {Filter::Linear, Filter::Linear}}}}),
            (Floats{0.5, 1, 0, 13}));
  EXPECT_EQ(pixel({color_of("texture(Unbound, vec2(0))", "uniform sampler2D Unbound;")}),
            (Floats{0, 0, 0, 1}));
}

TEST_P(GpuBackend, ATargetCanBeReadAsABuffer) {
  Frame frame =
      frame_of(float_target(1), {{color_of("texelFetch(In, 3)", "uniform samplerBuffer In;"),
                                  screen(),
                                  {{"In", TargetId{1}}}}});
  frame.add_target({"in", 2, 2, Format::R16f, {0.75}});
  EXPECT_EQ(channels_of(render(*gpu, frame)), (Floats{0.75, 0, 0, 1}));
}

TEST_P(GpuBackend, APassReadsItsOwnOutputAsItWasBeforeThePass) {
  const Draw shift{
      color_of("texelFetch(In, ivec2(int(gl_FragCoord.x + 1) % 3, 0), 0)", "uniform sampler2D In;"),
      screen(),
      {{"In", TargetId{0}}}};
  Frame frame = frame_of({.width = 3, .height = 1, .format = Format::R32f}, {shift, shift});
  frame.passes.insert(frame.passes.begin(),
                      {"fill", CopyPass{row_of(float_words({1, 2, 3})), TargetId{0}}});
  EXPECT_EQ(words(frame), float_words({2, 3, 1}));
  frame.passes.push_back(frame.passes.back());
  EXPECT_EQ(words(frame), float_words({3, 1, 2}));
}

TEST_P(GpuBackend, OnlyAPersistentTargetOfUnchangedShapeOutlastsAFrame) {
  Draw add_one{color_of("1"), screen()};
  add_one.state.colors[0].blend = Blend{.rgb = {BlendFactor::One, BlendFactor::One}};
  Frame frame = frame_of({"", 1, 1, Format::R32f, {10}, true}, {add_one});
  EXPECT_EQ(words(frame), float_words({11}));
  EXPECT_EQ(words(frame), float_words({12}));

  const Frame broken = frame_of({"", 2, 2}, {{glsl("nonsense"), screen()}});
  EXPECT_THROW(gpu->run(broken), InputError);
  EXPECT_EQ(words(frame), float_words({13}));

  frame.targets[0].width = 2;
  EXPECT_EQ(words(frame), float_words({11, 11}));
  gpu->reset_targets();
  EXPECT_EQ(words(frame), float_words({11, 11}));
  frame.targets[0].persistent = false;
  EXPECT_EQ(words(frame), float_words({11, 11}));
}

TEST_P(GpuBackend, ClearsIgnoreTheStateThatADrawLeft) {
  Draw draw{color_of("1"), screen()};
  draw.state = {.scissor = Rect{1, 0, 1, 1}, .depth_compare = Compare::Less};
  draw.state.colors[0].write_mask = {true, false, false, false};
  Frame frame = with_depth(frame_of({"", 2, 1}, {draw}), Format::Depth32f);
  EXPECT_EQ(words(frame), (Words{0, 0xff}));
  frame.targets[0].clear_value = {0, 1, 0, 0};
  frame.targets[1].clear_value = {0.75};
  EXPECT_EQ(words(frame), (Words{0xff00, 0xffff}));
  EXPECT_EQ(gpu->read("depth").to_words(), float_words({0.75, 0.75}));
}

TEST_P(GpuBackend, TargetsPastAShadersOutputsAreUntouched) {
  Frame frame;
  DrawPass pass{.draws = {{glsl("layout(location = 1) out vec4 b; layout(location = 0) out vec4 a;"
                                "void main() { a = vec4(1); b = vec4(2); }"),
                           screen()}}};
  for (const char* name : {"a", "b", "c"}) {
    pass.colors.push_back(frame.add_target({name, 1, 1, Format::R32f, {9}}));
  }
  frame.passes.push_back({"draw", pass});
  EXPECT_EQ(words(frame, "a"), float_words({1}));
  EXPECT_EQ(gpu->read("b").to_words(), float_words({2}));
  EXPECT_EQ(gpu->read("c").to_words(), float_words({9}));
}

TEST_P(GpuBackend, DrawsDepthAloneAndDrawsNothing) {
  Frame frame;
  const auto empty = glsl("void main() {}");
  frame.passes.push_back(
      {"shadow",
       DrawPass{.depth = frame.add_target({"out", 1, 1, Format::Depth32f}),
                .draws = {{empty, screen(0.5), {}, {}, {.depth_write = true}},
                          {empty, std::make_shared<const Mesh>()},
                          {color_of("1"), screen()},
                          {empty, screen(), {}, {}, {.viewport = Rect{}, .depth_write = true}}}}});
  EXPECT_EQ(words(frame), float_words({0.75}));
}

TEST_P(GpuBackend, ANewObjectAtAnOldAddressIsNotTakenForTheOld) {
  Texture slot(Format::R32f, 1, 1);
  const auto shaders = color_of("texture(In, vec2(0))", "uniform sampler2D In;");
  for (const float value : {1.0F, 2.0F}) {
    slot.clear({value});
    const std::shared_ptr<const Texture> texture(&slot, [](const Texture*) {});
    EXPECT_EQ(pixel({.shaders = shaders, .inputs = {{"In", texture}}}), (Floats{value, 0, 0, 1}));
  }
}

TEST_P(GpuBackend, AnObserverSeesEachPassAndMayUseAnotherBackend) {
  Frame frame = frame_of({"", 1, 1, Format::R32f}, {{color_of("1"), screen()}});
  frame.passes.push_back({"clear", ClearPass{TargetId{0}, {2}}});
  frame.passes.push_back(frame.passes.front());
  const auto other = make_test_backend(GetParam());
  const Frame others = frame_of({"", 1, 1, Format::R32f}, {{color_of("7"), screen()}});
  Floats seen;
  gpu->run(frame, [&](const Pass&) {
    seen.push_back(gpu->read("out").texel(0, 0).x);
    seen.push_back(render(*other, others).texel(0, 0).x);
  });
  EXPECT_EQ(seen, (Floats{1, 7, 2, 7, 1, 7}));

  std::vector<PassReport> reports;
  std::thread([&] { reports = gpu->run(frame); }).join();
  ASSERT_EQ(reports.size(), 3);
  EXPECT_EQ(reports[1].name, "clear");
  EXPECT_TRUE(reports[1].ms.has_value());
}

// Half of an odd byte lies on a tie or an ulp from one, so `bench:hud` shows any difference in how
// bytes are read or written.
TEST_P(GpuBackend, LlvmpipeHalvesEveryByteAsTheContractDoes) {
  Words bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  const auto input = row_of(bytes, Format::Rgba8);
  Texture expected = *input;
  for (int x = 0; x < 256; ++x) expected.set_texel(x, 0, input->texel(x, 0) * 0.5F);
  const auto halve = color_of("texture(In, value.xy) * 0.5", "uniform sampler2D In;");
  EXPECT_EQ(words(frame_of({"", 256, 1}, {{halve, screen(), {{"In", input}}}})),
            expected.to_words());
}

TEST_P(GpuBackend, ShaderErrorsNameTheAuthorsFileAndLine) {
  const auto error_in = [&](const std::string& text) {
    Shaders shaders = *color_of("1");
    shaders.glsl->fragment = {text, {"main.fsh", "common.glsl"}};
    return error_from([&] { return pixel({std::make_shared<const Shaders>(shaders)}); });
  };
  for (const std::string version : {"#version 150\n", "#version 330\n"}) {
    EXPECT_THAT(error_in(version + "#line 7 1\n\nfloat f() { return oops; }\n#line 3 0\n"),
                testing::AllOf(StartsWith("common.glsl:8: error:"), HasSubstr("oops")));
    EXPECT_THAT(error_in(version + "#line 7 1\n#line 3 0\nvoid main() { ) }\n"),
                StartsWith("main.fsh:3:"));
    EXPECT_THAT(error_in(version + "#line 7 1\n#error stop\n"),
                StartsWith("common.glsl:7: error:"));
  }
  EXPECT_THAT(error_in("#version 330\nin vec3 value; out vec3 c; void main() { c = value; }"),
              testing::AllOf(StartsWith("main.fsh:"), HasSubstr("test.vsh"), HasSubstr("value")));
}

TEST_P(GpuBackend, RefusesWhatItCannotRun) {
  const auto error_in = [&](const Draw& draw) { return error_from([&] { return pixel(draw); }); };
  EXPECT_THAT(error_in({std::make_shared<const Shaders>(Shaders{.native = NativeProgram{}})}),
              HasSubstr("only native stages"));
  EXPECT_THAT(error_in({color_of("texture(In, vec3(0))", "uniform sampler3D In;")}),
              testing::AllOf(StartsWith("test.fsh:"), HasSubstr("'In'")));
  EXPECT_THAT(error_in({.shaders = color_of("texture(In, vec3(1))", "uniform samplerCube In;"),
                        .inputs = {{"In", row_of({0, 0})}}}),
              HasSubstr("2x12"));
  Mesh past_the_end = *screen();
  past_the_end.indices[2] = 3;
  EXPECT_THAT(error_in({color_of("1"), std::make_shared<const Mesh>(past_the_end)}),
              HasSubstr("index 3"));
  EXPECT_THAT(error_in({.shaders = color_of("1"), .state = {.viewport = Rect{0, 0, -1, 1}}}),
              HasSubstr("viewport"));
  EXPECT_THAT(error_from([&] { return gpu->read("other"); }), HasSubstr("'other'"));
  EXPECT_EQ(pixel({color_of("1, 2, 3, 4")}), (Floats{1, 2, 3, 4}));
}

TEST_P(GpuBackend, TheHeavierPassTakesTheTime) {
  const auto heavy = glsl(
      "uniform int n; out vec4 color; void main() { color = gl_FragCoord;"
      "for (int i = 0; i < n; ++i) color = sin(color.yzwx * 3); }");
  const auto pass_of = [&](std::uint32_t iterations) -> Pass {
    return {"", DrawPass{{TargetId{0}}, {}, {{heavy, screen(), {}, {{"n", {iterations}}}}}}};
  };
  const Frame frame{{{"out", 64, 64}}, {pass_of(0), pass_of(3000), pass_of(0)}};
  // The least of a few runs, since a busy machine can stall any pass.
  std::array<double, 3> least{1e9, 1e9, 1e9};
  for (int run = 0; run < 4; ++run) {
    const std::vector<PassReport> reports = gpu->run(frame);
    for (int i = 0; i < 3; ++i) least[i] = std::min(least[i], reports[i].ms.value());
  }
  EXPECT_GT(least[1], 2 * std::max(least[0], least[2]));
}

INGOT_ON_BOTH_APIS(GpuBackend);

}  // namespace
}  // namespace ingot
