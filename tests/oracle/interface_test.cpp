// Uniforms, textures, varyings and dialects, through each compiler.
#include <gmock/gmock.h>

#include <cstring>
#include <numeric>

#include "reference/oracle/rasterizer.hpp"
#include "tests/oracle/shading.hpp"

namespace ingot {
namespace {

using Reds = std::vector<float>;

/// Texel (x, y) of level l has red x + 10*y + 100*l. The other channels are 1, 2 and 3.
Texture numbered(int width, int height, int levels = 1) {
  Texture texture(Format::Rgba32f, width, height, levels);
  for (int level = 0; level < levels; ++level) {
    for (int y = 0; y < texture.height(level); ++y) {
      for (int x = 0; x < texture.width(level); ++x) {
        texture.set_texel(x, y, {static_cast<float>(x + 10 * y + 100 * level), 1, 2, 3}, level);
      }
    }
  }
  return texture;
}

TEST_P(Language, BlocksFollowStd140) {
  std::vector<float> word_numbers(48);
  std::iota(word_numbers.begin(), word_numbers.end(), 0.0F);
  resources.uniforms["Block"] = float_words(word_numbers);
  constexpr std::string_view block = R"(
    struct Pair { float a; vec2 b; };
    layout(std140) uniform Block {
      vec3 v; float f;              // Words 0 and 3.
      float list[3];                // 4, 8 and 12.
      mat2 m;                       // 16 and 20.
      layout(row_major) mat2x3 r;   // 24, 28 and 32.
      Pair pairs[2];                // 36 and 40.
      bool flag; vec4 past_the_end; // 44 and 48.
    };
    uniform Missing { float absent; } missing;)";
  EXPECT_EQ(value("f, list[I(2)], m[1].y, r[1].z", block), (Color{3, 12, 21, 33}));
  EXPECT_EQ(value("pairs[I(1)].b.y, flag, past_the_end.x + missing.absent, list[I(3)]", block),
            (Color{43, 1, 0, 0}));
}

TEST_P(Language, LooseUniformsArePackedAndKeepTheirInitialisers) {
  resources.uniforms = {
      {"m", float_words({1, 2, 3, 4, 5, 6, 7, 8, 9})}, {"partly", float_words({5})}, {"flag", {8}}};
  EXPECT_EQ(value("m[2].x, partly, flag == (zero == 0)",
                  "uniform mat3 m; uniform vec2 partly = vec2(1, 2); uniform bool flag;"),
            (Color{7, 5, 2, 1}));
}

TEST_P(Language, FetchesAndQueries) {
  resources.samplers.emplace("image", Sampler2D{numbered(8, 4, 3)});
  constexpr std::string_view samplers = "uniform sampler2D image, unbound;";
  EXPECT_EQ(value("textureSize(image, I(1)), textureQueryLevels(image), "
                  "texelFetchOffset(image, I(ivec2(1, 0)), 1, ivec2(2, 1)).r",
                  samplers),
            (Color{4, 2, 3, 113}));
  EXPECT_EQ(
      value("texelFetch(image, I(ivec2(8, 0)), 0) + texelFetch(image, ivec2(0), I(3))", samplers),
      (Color{0, 0, 0, 0}));
  EXPECT_EQ(value("texture(unbound, uv)", samplers), (Color{0, 0, 0, 1}));
}

TEST_P(Language, SamplingFindsItsLevelAndTexel) {
  resources.samplers.emplace("image",
                             Sampler2D{numbered(8, 8, 4), {.mip_filter = MipFilter::Nearest}});
  constexpr std::string_view image = "uniform sampler2D image; vec2 p = uv / 4.0 + 0.5;";
  // One pixel spans two texels, so the level is 1; p is (0.625, 0.625).
  EXPECT_EQ(value("texture(image, p).r, texture(image, p, 1.0).r, textureLod(image, p, 0.0).r, "
                  "textureOffset(image, p, ivec2(1, -1)).r",
                  image),
            (Color{122, 211, 55, 113}));
  EXPECT_EQ(value("textureProj(image, vec4(p * 2.0, 9, 2)).r, textureQueryLod(image, p / 8.0), "
                  "textureGradOffset(image, p, vec2(0), vec2(0, 0.5), ivec2(-1, 0)).r",
                  image),
            (Color{122, 0, -2, 210}));
  EXPECT_EQ(value("textureGather(image, F(vec2(0.25, 0.5)))", image), (Color{41, 42, 32, 31}));
  EXPECT_EQ(value("textureGatherOffsets(image, F(vec2(0.25, 0.5)), "
                  "ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 2), ivec2(-1)))",
                  image),
            (Color{31, 32, 51, 20}));
}

TEST_P(Language, ShadowCubeAndBufferSamplers) {
  resources.samplers = {
      {"shadow", {Texture::from_words(Format::Depth32f, 1, 1, float_words({0.5F}))}},
      {"cube", {numbered(1, 6)}},
      {"words", {Texture::from_words(Format::R32i, 2, 2, std::array{1U, 2U, ~2U, 4U})}}};
  constexpr std::string_view samplers =
      "uniform sampler2DShadow shadow; uniform samplerCube cube; uniform isamplerBuffer words;";
  EXPECT_EQ(value("texture(shadow, vec3(uv, 0.6)), textureProj(shadow, vec4(uv, 0.6, 2)), "
                  "texture(cube, vec3(uv.x, -2, 1)).r, textureSize(cube, 0).y",
                  samplers),
            (Color{0, 1, 30, 1}));
  EXPECT_EQ(
      value("texelFetch(words, I(2)).xw, texelFetch(words, I(4)).x, textureSize(words)", samplers),
      (Color{-3, 1, 0, 4}));
}

TEST_P(Language, SamplersAreArgumentsElementsAndMembers) {
  resources.samplers = {{"list[0]", {numbered(2, 1)}},
                        {"list[1]", {numbered(3, 1)}},
                        {"layer.image", {numbered(4, 1)}}};
  resources.uniforms["layer"] = float_words({0.5F});
  EXPECT_EQ(run(R"(
    uniform sampler2D list[2];
    struct Layer { sampler2D image; float weight; };
    uniform Layer layer;
    int width(sampler2D s) { return textureSize(s, 0).x; })",
                R"(
    color.xyz = vec3(width(list[1]), width(list[x]), width(layer.image) + layer.weight);
    for (int i = 0; i < 2; ++i) color.w += textureLod(list[i], vec2(1), 0.0).r;)",
                3),
            (Colors{{3, 2, 4.5F, 3}, {3, 3, 4.5F, 3}, {3, 0, 4.5F, 3}}));
}

TEST_P(Language, VaryingsLinkByNameWhateverTheirOrderAndType) {
  resources.samplers.emplace("image",
                             Sampler2D{numbered(4, 4, 2), {.mip_filter = MipFilter::Nearest}});
  constexpr std::string_view vertex = R"(#version 150
    struct Pair { float a; vec2 b; };
    uniform sampler2D image;
    out float unread, never_set;
    out mat3 m; out Pair pair; out float list[2]; flat out int id;
    out Block { noperspective float across; flat ivec2 sampled; } sent;
    void main() {
      vec2 p = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
      gl_Position = vec4(p * 2.0 - 1.0, 0, 1) * float(gl_VertexID + 1);
      gl_PointSize = 3.0;
      unread = 9.0; m = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9); pair = Pair(1.0, vec2(2, 3));
      list[1] = 20.0; id = gl_VertexID + gl_InstanceID; sent.across = p.x;
      sent.sampled = ivec2(texture(image, vec2(0.3)).r, texelFetch(image, ivec2(2, 3), 0).r);
    })";
  constexpr std::string_view fragment = R"(#version 330
    struct Pair { float a; vec2 b; };
    in Block { noperspective float across; flat ivec2 sampled; } got;
    in vec3 unmatched_but_unused;
    flat in int id; in float list[2]; in Pair pair; in mat3 m; in float never_set;
    out vec4 color;
    void main() {
      color = vec4(m[2].y + list[1] + never_set, pair.b.y * 10.0 + id, got.across,
                   got.sampled.x * 100 + got.sampled.y);
    })";
  EXPECT_EQ(run(program_of(fragment, vertex), 2),
            (Colors{{28, 32, 0.25F, 1132}, {28, 32, 0.75F, 1132}}));
}

TEST_P(Language, AttributesOutputsAndBuiltInsReachTheirChannels) {
  const auto program = GetParam().compile(program_of(R"(#version 330
    out vec4 unused; out vec2 second; layout(location = 0) out vec4 first; out float third;
    flat in ivec2 tag;
    void main() {
      third = gl_FragCoord.z; second = vec2(tag);
      first = vec4(gl_FrontFacing, gl_PrimitiveID, gl_FragCoord.xw);
      gl_FragDepth = 0.125;
    })",
                                                     R"(#version 330
    in ivec2 Absent; in vec2 Position; flat out ivec2 tag;
    void main() { gl_Position = vec4(Position * 2.0, 1, 2); tag = Absent + ivec2(Position); })"));
  const std::array<float, 6> positions{-1, -1, 3, -1, -1, 3};
  Mesh mesh{.attributes = {{.name = "Position", .components = 2}},
            .stride_bytes = 8,
            .vertex_count = 3,
            .vertex_data = std::vector<std::byte>(sizeof positions),
            .indices = {0, 1, 2, 0, 2, 1}};
  std::memcpy(mesh.vertex_data.data(), positions.data(), sizeof positions);
  std::vector<Texture> colors(4, blank_target(1, 1));
  Texture depth(Format::Depth32f, 1, 1);
  reference_draw({{colors.data(), &colors[1], &colors[2], &colors[3]}, &depth},
                 std::array{DrawCall{program.get(), &mesh, {}, {.depth_write = true}}});
  EXPECT_EQ(colors_of(colors[0]), (Colors{{0, 1, 0.5F, 0.5F}}));
  EXPECT_EQ(colors_of(colors[1]), (Colors{{3, -1, 0, 0}}));
  EXPECT_EQ(colors_of(colors[2]), (Colors{{0.75F, 0, 0, 0}}));
  EXPECT_EQ(colors_of(colors[3]), (Colors{{-1, -1, -1, -1}}));
  EXPECT_EQ(depth.texel(0, 0).x, 0.125F);
}

TEST_P(Language, PackedColorsAreOneWord) {
  const auto program = GetParam().compile(
      program_of("#version 150\nout vec4 c; void main() { c = vec4(0.2, 2, -1, 0.5); }"));
  std::vector<Channel> inputs(fragment_input::varyings);
  std::vector<Channel> outputs(fragment_output::colors + 4);
  Channel live{};
  live.rows[1][0] = ~0U;
  const RunResult result = program->bind_fragment(resources, {.packed_colors = 1})
                               ->shade({2, &live, inputs.data(), outputs.data()});
  EXPECT_EQ(result.iterations, 0);
  EXPECT_EQ(outputs[fragment_output::colors].rows[1][0], 0x8000ff33U);
}

TEST_P(Language, LegacyGlslRuns) {
  resources.samplers.emplace("texture", Sampler2D{numbered(4, 4)});
  EXPECT_EQ(run(program_of(R"(#version 110
    uniform sampler2D texture;
    varying vec2 uv;
    float round(float flat) { return flat + 0.25; }
    void main() {
      vec4 sample = texture2D(texture, uv);
      gl_FragColor = vec4(sample.r, round(1.0), __VERSION__, 1);
    })")),
            (Colors{{22, 1.25F, 110, 1}}));
}

TEST_P(Language, GlobalsAreInitialisedInOrderBeforeMain) {
  EXPECT_EQ(run(program_of(R"(#version 150
    in vec2 uv; out vec4 color; uniform float scale = 4.0;
    const int count = 2; const mat2 half_size = inverse(mat2(2)); const float a = half_size[0].x;
    const float two = uintBitsToFloat(0x40000000u), scaled = scale * two;
    float list[count] = float[](uv.x * scaled, transpose(mat2(1, 2, 3, 4))[0].y);
    int fma(int a, int b, int c) { return a + b + c; }
    void main() { const float local = list[0]; color = vec4(a, local, list[1], fma(2, 3, 4)); })")),
            (Colors{{0.5F, 4, 3, 9}}));
}

}  // namespace
}  // namespace ingot
