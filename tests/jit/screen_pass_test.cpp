// Holds the short cuts of a full-screen pass to the oracle: values worked out once a row, texels
// that are passed on unpacked, copies that are not drawn, and loop exits that run after the loop.
#include <gmock/gmock.h>

#include <random>

#include "glsl/jit/jit.hpp"
#include "raster/pipeline/draw.hpp"
#include "reference/oracle/interpreter.hpp"
#include "reference/oracle/rasterizer.hpp"

namespace ingot {
namespace {

/// Wide enough to be shaded by rows, and no whole number of batches or quads.
constexpr Vec2<int> screen{151, 5};

struct ScreenDraw {
  std::string body;
  /// From `corner`, which runs from (0, 0) to (1, 1) over the screen.
  std::string uv = "corner";
  bool is_quad = false;
  float gain = 1;
  Filter filter = Filter::Nearest;
};

struct ScreenResult {
  std::vector<std::uint32_t> words;
  std::uint64_t fragments = 0;
  bool shares_input = false;
};

ScreenResult draw_screen(const ScreenDraw& pass, bool by_oracle) {
  const std::string corner = pass.is_quad ? "vec2((gl_VertexID + 1) / 2 % 2, gl_VertexID / 2)"
                                          : "vec2(gl_VertexID == 1, gl_VertexID == 2) * 2.0";
  const ProgramSource source{
      {"#version 330\nout vec2 uv; void main() { vec2 corner = " + corner + "; uv = " + pass.uv +
           "; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }",
       {"screen.vsh"}},
      {"#version 330\nuniform float gain; uniform sampler2D s; in vec2 uv; out vec4 color;\n"
       "void main() { ivec2 pixel = ivec2(gl_FragCoord.xy);" +
           pass.body + "}",
       {"screen.fsh"}}};
  const auto program = by_oracle ? interpret_glsl(source) : compile_glsl_with(source, {});

  std::vector<std::uint32_t> noise(std::size_t{screen.x} * screen.y);
  std::ranges::generate(noise, std::mt19937(1));
  const Texture input = Texture::from_words(Format::Rgba8, screen.x, screen.y, noise);
  const Mesh mesh = pass.is_quad ? Mesh{.vertex_count = 4, .indices = {0, 1, 2, 2, 3, 0}}
                                 : Mesh{.vertex_count = 3, .indices = {0, 1, 2}};
  const std::array calls{
      DrawCall{program.get(),
               &mesh,
               {.uniforms = {{"gain", {std::bit_cast<std::uint32_t>(pass.gain)}}},
                .samplers = {{"s", {input, {pass.filter, pass.filter}}}}}}};
  Texture target(Format::Rgba8, screen.x, screen.y);
  const DrawCounters counters = (by_oracle ? reference_draw : draw)({.colors = {&target}}, calls);
  return {target.to_words(), counters.fragments, target.words().words == input.words().words};
}

/// Returns whether the target was given its input's texels, not drawn.
bool expect_oracles_result(const ScreenDraw& pass) {
  const ScreenResult expected = draw_screen(pass, true);
  const ScreenResult actual = draw_screen(pass, false);
  EXPECT_EQ(actual.words, expected.words) << pass.body << " at " << pass.uv;
  EXPECT_EQ(actual.fragments, expected.fragments) << pass.body;
  return actual.shares_input;
}

TEST(ScreenPass, AnExactCopySharesItsInput) {
  for (const bool is_quad : {false, true}) {
    for (const char* body : {"color = texture(s, uv);", "color = texture(s, uv) * gain;",
                             "color = texelFetch(s, pixel, 0);"}) {
      EXPECT_TRUE(expect_oracles_result({.body = body, .is_quad = is_quad})) << body;
    }
  }
}

TEST(ScreenPass, WhatIsNearlyACopyIsDrawn) {
  const std::string copy = "color = texture(s, uv);";
  for (const ScreenDraw& pass : std::vector<ScreenDraw>{
           {.body = copy, .uv = "vec2(corner.x, 1.0 - corner.y)"},
           {.body = copy, .uv = "corner * vec2(0.996, 1.0)"},
           {.body = copy, .uv = "corner + vec2(corner.y / 200.0, 0.0)", .is_quad = true},
           {.body = "color = texture(s, uv.yx);"},
           {.body = "color = texture(s, uv).bgra;"},
           {.body = "color = vec4(texture(s, uv).rgb, gain);", .gain = 0.5F},
           {.body = "color = texture(s, uv) * gain;", .gain = 0.99F},
           {.body = "color = texture(s, uv) * floor(uv.y + 0.95);"},
           {.body = "color = texelFetch(s, ivec2(uv), 0);"},
           {.body = copy + "if (pixel.x == 140) discard;"},
           {.body = copy + "if (pixel.x < 100) return; color = sin(9.0 * color);"}}) {
    EXPECT_FALSE(expect_oracles_result(pass)) << pass.body << " at " << pass.uv;
  }
}

TEST(ScreenPass, ValuesOfARowAreThoseOfItsPixels) {
  const std::string filters =
      "for (float i = -gain; i < 2.0; i++) color += texture(s, uv + vec2(i / 302.0, 0.0)) / 6.0;"
      "color += texture(s, uv + vec2(0.0, 0.1)) / 6.0 + texture(s, uv * 1.1 - 0.05) / 6.0;"
      "if (pixel.y % 2 == 1) color.g = texelFetch(s, ivec2(pixel.y, 1), 0).g * sin(uv.y);"
      "color.b += texelFetch(s, pixel + ivec2(1, -1), 0).b / 4.0;";
  for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
    expect_oracles_result({.body = filters, .filter = filter});
    expect_oracles_result({.body = filters, .is_quad = true, .filter = filter});
  }
  expect_oracles_result({.body = filters, .uv = "corner + corner.yx / 4.0"});
  expect_oracles_result({.body = "color = vec4(dFdy(uv.y * uv.y), dFdx(uv.y), uv);"});
}

TEST(ScreenPass, ALongExitSeesTheValuesOfItsOwnIteration) {
  const std::string shade = "color = vec4(sin(sum), cos(float(i)), exp(-sum * uv.y), texel.a);";
  const auto loop = [](const std::string& on_hit) {
    return "float sum = 0.0; for (int i = 0; i < int(9.0 * gain); i++) {"
           "vec4 texel = texelFetch(s, ivec2(pixel.x, i), 0); sum += texel.r;"
           "if (texel.g > 0.7) {" +
           on_hit + "} sum *= 1.5; } color.b += sum / 9.0;";
  };
  for (const std::string& on_hit :
       {shade + "break;", shade + "return;", shade + "if (texel.b > 0.5) break; discard;",
        "for (int k = 0; k < int(texel.b * 4.0); k++) { sum += 0.1; if (sum > 1.0) {" + shade +
            "return; } }",
        shade + "color.g = dFdx(sum); break;"}) {
    expect_oracles_result({.body = loop(on_hit)});
  }
}

TEST(ScreenPass, AnArrayInMemoryIsSortedAsOneInRegisters) {
  expect_oracles_result(
      {.body = "float a[6]; for (int i = 0; i < 6; i++) {"
               "float v = texelFetch(s, pixel + ivec2(i, 0), 0).r; int at = i;"
               "while (at > 0 && a[at - 1] > v) { a[at] = a[at - 1]; at--; } a[at] = v; }"
               "color = vec4(a[0], a[2], a[pixel.x % 8], a[5]);"});
}

}  // namespace
}  // namespace ingot
