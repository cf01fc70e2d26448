// Ingot's texture functions against the drivers'.
#include <array>

#include "tests/gpu/agreement.hpp"

namespace ingot {
namespace {

/// Weights may have as few as 8 bits on each axis, and bytes may be rounded after each.
constexpr float filter_error = 3 * unorm8_step;
/// llvmpipe's logarithm is linear between powers of two.
constexpr float lod_error = 0.1F;
/// Those whose coordinate is within rounding of a texel's edge.
constexpr float edge_share = 0.001F;

constexpr SamplerState bilinear{Filter::Linear, Filter::Linear};

class Sampling : public CpuAndGpu {
 protected:
  /// `expression` can use the sampler `In`, `value.xy`, which spans the target, and `uv`, a slanted
  /// coordinate that passes well outside [0, 1].
  static Frame sampled(const std::string& expression, std::shared_ptr<const Texture> texture,
                       const SamplerState& state = {}, const std::string& type = "sampler2D") {
    const std::string declarations =
        "#define uv (mat2(3.1, 0.37, -0.53, 2.9) * value.xy - 1.013)\n"
        "#define pixel ivec2(gl_FragCoord.xy)\n"
        "uniform " +
        type + " In;";
    return frame_of(
        {"", 64, 64, Format::Rgba32f},
        {{color_of(expression, declarations), screen(), {{"In", std::move(texture), state}}}});
  }

  /// Every texel holds its level's number.
  static std::shared_ptr<const Texture> numbered_levels() {
    Texture texture(Format::R32f, 64, 32, 7);
    for (int level = 0; level < texture.levels(); ++level) {
      for (int i = 0; i < texture.width(level) * texture.height(level); ++i) {
        texture.set_texel(i % texture.width(level), i / texture.width(level),
                          {static_cast<float>(level) / 8}, level);
      }
    }
    return share(std::move(texture));
  }
};

TEST_P(Sampling, EveryWrapUnderBothFilters) {
  const auto texture = random_texture(Format::Rgba8, 5, 8);
  for (int wrap = 0; wrap < 4; ++wrap) {
    SamplerState state{.wrap_s = static_cast<Wrap>(wrap),
                       .wrap_t = static_cast<Wrap>((wrap + 1) % 4),
                       .border_color = {0.2F, 0.4F, 1.5F, 0.8F}};
    EXPECT_TRUE(agree(sampled("texture(In, uv)", texture, state), {1e-6F, edge_share})) << wrap;
    state.min_filter = state.mag_filter = Filter::Linear;
    EXPECT_TRUE(agree(sampled("texture(In, uv)", texture, state), {filter_error})) << wrap;
  }
}

TEST_P(Sampling, EveryFormatIsFilteredWithItsBorder) {
  SamplerState state = bilinear;
  state.wrap_s = Wrap::ClampToBorder;
  state.border_color = {0.2F, 0.4F, 0.6F, 0.8F};
  for (const Format format : {Format::R16f, Format::Rgba16f, Format::R32f, Format::Rgba32f,
                              Format::Depth16, Format::Depth24, Format::Depth32f}) {
    EXPECT_TRUE(
        agree(sampled("texture(In, uv)", random_texture(format, 7, 4), state), {unorm8_step}))
        << static_cast<int>(format);
  }
}

TEST_P(Sampling, AnExplicitLevelChoosesFiltersAndLevels) {
  const auto texture = random_texture(Format::Rgba8, 24, 10, 5);
  const std::array<SamplerState, 4> states{{{Filter::Nearest, Filter::Linear, MipFilter::None},
                                            {Filter::Nearest, Filter::Nearest, MipFilter::Nearest},
                                            {Filter::Linear, Filter::Linear, MipFilter::Linear},
                                            {Filter::Nearest, Filter::Nearest, MipFilter::Linear}}};
  for (const SamplerState& state : states) {
    // The same level for a whole quad, as llvmpipe may assume.
    EXPECT_TRUE(agree(
        sampled("textureLod(In, uv * 0.4 + 0.3, float(pixel.y / 2) * 0.21 - 1.0)", texture, state),
        {filter_error, edge_share}))
        << &state - states.data();
  }
}

// Gradients lie along the axes, where OpenGL allows no approximation of their length.
TEST_P(Sampling, LevelOfDetailFollowsDerivativesBiasAndGradients) {
  const std::string zoom = "exp2(float(pixel.y / 2) * 0.25 - 1.1)";
  const std::string lookups = fmt::format(
      "texture(In, value.xy * {0}).r, texture(In, value.xy * vec2(0.1, {0}), 1.3).r,"
      "textureGrad(In, uv, vec2(0, {0} / 40), vec2(0.02, 0)).r,"
      "textureProj(In, vec3(value.yx * {0}, 3)).r",
      zoom);
  const SamplerState trilinear{Filter::Linear, Filter::Linear, MipFilter::Linear};
  EXPECT_TRUE(agree(sampled(lookups, numbered_levels(), trilinear), {lod_error / 8}));
  EXPECT_TRUE(agree(sampled("textureQueryLod(In, value.xy * " + zoom + ") / 8, 0, 0",
                            numbered_levels(), trilinear),
                    {lod_error / 8}));
}

TEST_P(Sampling, OffsetsProjectionAndGather) {
  const auto texture = random_texture(Format::Rgba32f, 9, 6);
  const SamplerState repeat{.wrap_s = Wrap::Repeat, .wrap_t = Wrap::Repeat};
  EXPECT_TRUE(agree(sampled("textureOffset(In, uv, ivec2(-3, 2)).r,"
                            "textureProj(In, vec3(uv, 1.5 + value.x)).g,"
                            "textureProjOffset(In, vec4(uv, 9, 0.7), ivec2(1, -1)).b,"
                            "textureLodOffset(In, uv, 0, ivec2(7, -8)).a",
                            texture, repeat),
                    {0, edge_share}));
  EXPECT_TRUE(
      agree(sampled("textureOffset(In, uv, ivec2(2, -1))", texture, bilinear), {unorm8_step}));
  // Ingot rounds to 1/256 of a texel before it picks the four.
  EXPECT_TRUE(agree(sampled("textureGather(In, uv, 2)", texture, repeat), {0, 2.0F / 256}));
}

TEST_P(Sampling, FetchesAndSizesAreExact) {
  const SamplerState mipmapped{.mip_filter = MipFilter::Nearest};
  EXPECT_TRUE(
      agree(sampled("texelFetch(In, pixel % 16 - 2, pixel.x / 16).rg,"
                    "textureSize(In, pixel.y / 16)",
                    random_texture(Format::Rgba16f, 13, 6, 4), mipmapped)));
  const auto words = random_texture(Format::R32i, 8, 4);
  EXPECT_TRUE(agree(sampled("texture(In, value.xy) % 1000", words, bilinear, "isampler2D")));
  EXPECT_TRUE(agree(sampled("texelFetch(In, pixel.x / 2).raa % 1000, textureSize(In)", words, {},
                            "isamplerBuffer")));
  EXPECT_TRUE(agree(sampled("texelFetch(In, pixel.y % 15)", random_texture(Format::Rgba32f, 5, 3),
                            {}, "samplerBuffer")));
}

TEST_P(Sampling, EveryDepthComparison) {
  Texture depths(Format::Depth32f, 5, 5);
  for (int i = 0; i < 25; ++i) depths.set_texel(i % 5, i / 5, {static_cast<float>(i % 4) / 4});
  // Beside the result, so that Never and Always leave a picture too.
  const std::string lookup = "texture(In, vec3(value.xy, float(pixel.x % 7 - 1) / 4)), value.xy, 0";
  for (int compare = 0; compare < 8; ++compare) {
    EXPECT_TRUE(agree(sampled(lookup, share(depths), {.compare = static_cast<Compare>(compare)},
                              "sampler2DShadow"),
                      {1e-6F}))
        << compare;
  }
  SamplerState filtered = bilinear;
  filtered.compare = Compare::Less;
  EXPECT_TRUE(agree(sampled("textureProj(In, vec4(uv, value.x * 3 - 0.5, 2))",
                            random_texture(Format::Depth16, 5, 5), filtered, "sampler2DShadow"),
                    {unorm8_step}));
}

TEST_P(Sampling, CubeFacesLieAsOpenGlHasThem) {
  const auto faces = random_texture(Format::Rgba32f, 4, 24);
  const std::string lookup =
      "texture(In, vec3(value.xy * 4.1 - 2.03, (pixel.x + pixel.y) % 2 * 2 - 1))";
  EXPECT_TRUE(agree(sampled(lookup, faces, {}, "samplerCube"), {0, edge_share}));
  EXPECT_TRUE(agree(sampled(lookup, faces, bilinear, "samplerCube"), {unorm8_step}));
}

TEST_P(Sampling, AVertexStageReadsLevelZero) {
  const auto shaders =
      glsl("in vec4 value; out vec4 color; void main() { color = value; }",
           "uniform sampler2D In; in vec4 Position, Value; out vec4 value;"
           "void main() { gl_Position = Position; value = texture(In, Value.xy * 0.4 + 0.1); }");
  const Input input{
      "In", random_texture(Format::Rgba8, 8, 8, 4), {.mip_filter = MipFilter::Linear}};
  EXPECT_TRUE(
      agree(frame_of({"", 16, 16, Format::Rgba32f}, {{shaders, screen(), {input}}}), {1e-5F}));
}

INGOT_ON_BOTH_APIS(Sampling);

}  // namespace
}  // namespace ingot
