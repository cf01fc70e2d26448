#include "tests/oracle/shading.hpp"

#include <bit>

#include "glsl/jit/jit.hpp"
#include "reference/oracle/interpreter.hpp"
#include "reference/oracle/rasterizer.hpp"

namespace ingot {

ProgramSource program_of(std::string_view fragment, std::string_view vertex) {
  return {.vertex = {std::string(vertex), {"test.vsh"}},
          .fragment = {std::string(fragment), {"test.fsh"}}};
}

const Mesh& one_triangle() {
  static const Mesh mesh{.vertex_count = 3, .indices = {0, 1, 2}};
  return mesh;
}

Texture blank_target(int width, int height) {
  Texture target(Format::Rgba32f, width, height);
  target.clear({-1, -1, -1, -1});
  return target;
}

Colors colors_of(const Texture& texture) {
  Colors colors;
  for (int y = 0; y < texture.height(); ++y) {
    for (int x = 0; x < texture.width(); ++x) {
      const Vec4<float> texel = texture.texel(x, y);
      colors.push_back({texel.x, texel.y, texel.z, texel.w});
    }
  }
  return colors;
}

Texture draw_screen(const Program& program, const Resources& resources, int width, int height) {
  Texture target = blank_target(width, height);
  const std::array calls{DrawCall{&program, &one_triangle(), resources}};
  reference_draw({.colors = {&target}}, calls);
  return target;
}

std::vector<std::uint32_t> float_words(const std::vector<float>& values) {
  std::vector<std::uint32_t> words;
  words.reserve(values.size());
  for (const float value : values) words.push_back(std::bit_cast<std::uint32_t>(value));
  return words;
}

std::vector<float> reds(const Colors& colors) {
  std::vector<float> values;
  for (const Color& color : colors) values.push_back(color[0]);
  return values;
}

Colors Language::run(const ProgramSource& source, int width, int height) const {
  return colors_of(draw_screen(*GetParam().compile(source), resources, width, height));
}

Colors Language::run(std::string_view declarations, std::string_view body, int width,
                     int height) const {
  constexpr std::string_view frame = R"(#version 450
uniform int zero = 0;
uniform float one = 1.0;
#define I(v) ((v) + zero)
#define U(v) ((v) + uint(zero))
#define F(v) ((v) * one)
in vec2 uv;
out vec4 color;
int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
{}
void main() {{
#line 1
{}
}})";
  return run(program_of(fmt::format(frame, declarations, body)), width, height);
}

Color Language::value(std::string_view arguments, std::string_view declarations) const {
  return run(declarations, fmt::format("color = vec4({});", arguments)).front();
}

INSTANTIATE_TEST_SUITE_P(, Language,
                         testing::Values(NamedCompiler{"Interpreter", interpret_glsl},
                                         NamedCompiler{"Jit",
                                                       [](const ProgramSource& source) {
                                                         return compile_glsl_with(source, {});
                                                       }}),
                         [](const auto& compiler) { return compiler.param.name; });

}  // namespace ingot
