// The corners of OpenGL's GLSL that a driver refuses or Vulkan lacks, with results worked out
// beforehand.
#include <gmock/gmock.h>

#include <set>

#include "tests/gpu/frames.hpp"
#include "tests/oracle/random_shader.hpp"
#include "tests/support/input_error.hpp"

namespace ingot {
namespace {

using GpuShaders = WithGpu;

TEST_P(GpuShaders, LooseStructsArePackedWithTheirUnusedMembers) {
  const auto shaders = color_of(
      "lights[1].color.y, lights[i].gain[1] * texture(lights[0].map, vec2(0)).r, lights[1].on,"
      "grid[1][0] + grid[1][i]",
      "#extension GL_ARB_arrays_of_arrays : enable\n"
      "struct Light { mat2 unused; vec3 color; sampler2D map; float gain[2]; bool on; };"
      "uniform Light lights[2]; uniform float grid[2][2]; uniform int i;");
  const Uniforms given{{"lights", float_words({0, 0, 0, 0, 1, 2, 3, 4, 5,  0,  //
                                               0, 0, 0, 0, 6, 7, 8, 9, 10, 11})},
                       {"grid", float_words({1, 2, 3})},
                       {"i", {1}}};
  EXPECT_EQ(pixel({shaders, {}, {{"lights[0].map", row_of(float_words({4}))}}, given}),
            (Floats{7, 40, 1, 3}));
}

TEST_P(GpuShaders, BlocksKeepTheirLayoutUnderComputedIndices) {
  const auto shaders = color_of(
      "b.list[i].y, b.m[i].x, b.pairs[i].flag ? b.pairs[i].n : 0, c[1].f",
      "struct Pair { bool flag; int n; }; uniform int i;"
      "layout(std140) uniform B { vec2 list[2]; layout(row_major) mat2 m; Pair pairs[2]; } b;"
      "layout(std140) uniform C { float f; } c[2];");
  Words block = float_words({0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 9, 9, 0, 0, 0, 0, 0, 0});
  block.insert(block.end(), {1, 3});
  EXPECT_EQ(pixel({.shaders = shaders,
                   .uniforms = {{"B", block}, {"C[1]", float_words({4})}, {"i", {1}}}}),
            (Floats{1, 2, 3, 4}));
}

TEST_P(GpuShaders, SamplersPassThroughFunctionsArraysAndStructs) {
  const auto shaders =
      color_of("twice(Plain), twice(List[i]), held(Holder), texelFetch(Unsigned, ivec2(0), 0).r",
               "struct S { float k; sampler2D map; }; uniform S Holder; uniform int i;"
               "uniform sampler2D Plain, List[2]; uniform usampler2D Unsigned;"
               "float once(sampler2D s, vec2 at) { return textureOffset(s, at, ivec2(1, 0)).r; }"
               "float twice(sampler2D s) { return once(s, vec2(0.25)) * textureSize(s, 0).x; }"
               "float held(S s) { return s.k * texelFetch(s.map, ivec2(0), 0).r; }");
  EXPECT_EQ(pixel({.shaders = shaders,
                   .inputs = {{"Plain", row_of(float_words({0, 1}))},
                              {"List[0]", row_of(float_words({0, 2}))},
                              {"List[1]", row_of(float_words({0, 3}))},
                              {"Holder.map", row_of(float_words({4}))},
                              {"Unsigned", row_of({1U << 31}, Format::R32i)}},
                   .uniforms = {{"Holder", float_words({5})}, {"i", {1}}}}),
            (Floats{2, 6, 20, 0x1p31F}));
}

TEST_P(GpuShaders, VaryingsOfAnyTypeMatchByNameAndFlatOnesComeFromTheLastVertex) {
  const auto shaders = glsl(
      "in Block { flat ivec2 n; mat2 m; } b; in float list[3]; flat in int id; out vec4 color;"
      "void main() { color = vec4(id, b.n.y, round(b.m[1].x), round(list[2])); }",
      "in vec4 Position; out vec4 unread; flat out int id; out float list[3];"
      "out Block { flat ivec2 n; mat2 m; } a;"
      "void main() { gl_Position = Position; unread = Position; id = gl_VertexID;"
      "list = float[](1, 2, 3); a.n = ivec2(0, -gl_VertexID); a.m = mat2(5, 6, 7, 8); }");
  Mesh turned = *screen();
  turned.indices = {2, 0, 1};
  EXPECT_EQ(pixel({shaders, std::make_shared<const Mesh>(turned)}), (Floats{1, -1, 7, 3}));
}

TEST_P(GpuShaders, AMatrixTakesAnAttributeForEachColumn) {
  Mesh mesh = *screen();
  mesh.attributes = {{"M[1]"}, {.name = "M[0]", .offset_bytes = 16}};
  const auto shaders = glsl("flat in vec4 value; out vec4 color; void main() { color = value; }",
                            "in mat2x4 M; flat out vec4 value;"
                            "void main() { gl_Position = M[1]; value = M[0]; }");
  EXPECT_EQ(pixel({shaders, std::make_shared<const Mesh>(mesh)}), (Floats{0, 2, 0, 1}));
}

TEST_P(GpuShaders, EachRangeCountsItsTrianglesFromZeroAndKeepsItsVertexIds) {
  Mesh mesh = *screen();
  mesh.indices = {0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1};
  const auto shaders = glsl(
      "flat in int id; out vec4 color; void main() { color = vec4(gl_PrimitiveID, id, 0, 0); }",
      "in vec4 Position; flat out int id;"
      "void main() { gl_Position = Position; id = gl_VertexID; }");
  EXPECT_EQ(pixel({.shaders = shaders,
                   .mesh = std::make_shared<const Mesh>(mesh),
                   .ranges = {{0, 3}, {3, 9}}}),
            (Floats{2, 1, 0, 0}));
}

TEST_P(GpuShaders, ClipDepthHasEitherRange) {
  const auto depth = color_of("gl_FragCoord.z, 1, 0, 0");
  EXPECT_EQ(pixel({depth, screen(-0.5)}), (Floats{0.25, 1, 0, 0}));
  EXPECT_EQ(pixel({depth, screen(-1.5)}), (Floats{0, 0, 0, 0}));
  EXPECT_EQ(pixel({depth, screen(0.5), {}, {}, {.depth_zero_to_one = true}}),
            (Floats{0.5, 1, 0, 0}));
  EXPECT_EQ(pixel({depth, screen(-0.5), {}, {}, {.depth_zero_to_one = true}}),
            (Floats{0, 0, 0, 0}));
}

TEST_P(GpuShaders, LegacyFormsTablesAndControlFlowRun) {
  const auto shaders = std::make_shared<const Shaders>(Shaders{ProgramSource{
      {"#version 120\nattribute vec4 Position; varying float v;"
       "void main() { v = 2.0; gl_Position = Position; }",
       {"old.vsh"}},
      {"#version 120\nvarying float v; uniform sampler2D In; float total = 1.0;"
       "const float table[4] = float[](1.0, 10.0, 100.0, 1000.0);"
       "bool add(int i, inout float last) { if (i == 1) return false;"
       "  total += table[i]; last = float(i); return true; }"
       "void main() { float last = 0.0;"
       "  for (int i = 0; ; ++i) { if (!add(i, last) || i == 0) continue; if (i >= int(v)) break; }"
       "  gl_FragColor = vec4(total, last, texture2D(In, vec2(0)).ra); }",
       {"old.fsh"}}}});
  EXPECT_EQ(pixel({shaders, {}, {{"In", row_of(float_words({7}))}}}), (Floats{102, 2, 7, 1}));
}

TEST_P(GpuShaders, AnExtensionMayFollowCode) {
  const auto with_body = [](const std::string& body) {
    Shaders shaders = *color_of("1");
    shaders.glsl->fragment.text =
        "#version 150\r\n"
        "out vec4 color;\r\n"
        "  # extension GL_ARB_shader_bit_encoding : require /* late,\r\n"
        "#extension GL_in_a_comment : require */\r\n"
        "#if 0\r\n#extension GL_in_a_dead_branch : require\r\n#endif\r\n"
        "void main() { color = vec4(" +
        body + "); }";
    return Draw{std::make_shared<const Shaders>(shaders)};
  };
  EXPECT_EQ(pixel(with_body("intBitsToFloat(0x40000000)")), (Floats{2, 2, 2, 2}));
  EXPECT_THAT(error_from([&] { return pixel(with_body("oops")); }),
              testing::StartsWith("test.fsh:8:"));
}

TEST_P(GpuShaders, WhatOnlyLenientDriversAcceptStillRuns) {
  Shaders shaders = *color_of("1");
  shaders.glsl->fragment.text = R"(#version 150
      uniform float filter;
      out vec4 color;
      float three() { return 3; }
      void main() { color = vec4(filter, three(), 'A', intBitsToFloat(0x40000000)); })";
  const Draw draw{.shaders = std::make_shared<const Shaders>(shaders),
                  .uniforms = {{"filter", {0x3f000000}}}};
  EXPECT_EQ(pixel(draw), (Floats{0.5, 3, 65, 2}));
}

INGOT_ON_BOTH_APIS(GpuShaders);

using SlowTranslation = WithGpu;

// They hash what GLSL leaves undefined, so the check is the validation layer's and not the pixels'.
TEST_P(SlowTranslation, RandomShadersAreValid) {
  const std::string vertex =
      "#version 400\nin vec4 Position, Value; out vec2 uv;"
      "void main() { gl_Position = Position; uv = Value.xy; }";
  constexpr int shaders = 12;
  int varied = 0;
  for (std::uint32_t seed = 0; seed < shaders; ++seed) {
    SCOPED_TRACE(seed);
    const Resources resources = random_shader_resources(seed);
    const ProgramSource source{{vertex, {"test.vsh"}},
                               {random_fragment_shader(seed), {"test.fsh"}}};
    Draw draw{std::make_shared<const Shaders>(Shaders{source}), screen(), {}, resources.uniforms};
    for (const auto& [name, sampler] : resources.samplers) {
      draw.inputs.push_back({name, share(sampler.texture), sampler.state});
    }
    const Words words = render(*gpu, frame_of(float_target(16, 4), {draw})).to_words();
    if (std::set(words.begin(), words.end()).size() > 16) ++varied;
  }
  EXPECT_GT(varied, shaders / 2);
}

INSTANTIATE_TEST_SUITE_P(Vulkan, SlowTranslation, testing::Values(BackendKind::Vulkan));

}  // namespace
}  // namespace ingot
