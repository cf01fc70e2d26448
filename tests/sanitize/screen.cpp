#include "tests/sanitize/screen.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

namespace ingot {

Frame screen_frame(const ScreenStages& stages, int width, int height) {
  const std::string head = "#version 450\nuniform float zero, one; uniform int izero;\n";
  const std::string vertex = head + "out vec2 uv;\n#line 1\n" + stages.vertex_declarations +
                             " void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;"
                             " gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);\n" +
                             stages.vertex_body + "\n}";
  const std::string fragment = head +
                               "uniform sampler2D Ramp, Mips; in vec2 uv; out vec4 color;\n"
                               "int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);\n#line 1\n" +
                               stages.fragment;

  std::vector<std::uint32_t> ramp(256);
  for (std::uint32_t k = 0; k < ramp.size(); ++k) ramp[k] = k * 0x01010101U;
  const Texture square = Texture::from_words(Format::Rgba8, 16, 16, ramp);
  Draw draw{.shaders = std::make_shared<const Shaders>(
                Shaders{ProgramSource{{vertex, {"test.vsh"}}, {fragment, {"test.fsh"}}}}),
            .mesh = std::make_shared<const Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}}),
            .inputs = {{"Ramp", std::make_shared<const Texture>(
                                    Texture::from_words(Format::Rgba8, 256, 1, ramp))},
                       {"Mips",
                        std::make_shared<const Texture>(square.with_mipmaps()),
                        {.mip_filter = MipFilter::Nearest}}},
            .uniforms = {{"one", {std::bit_cast<std::uint32_t>(1.0F)}}}};

  Frame frame;
  const TargetId main = frame.add_target({.name = "main", .width = width, .height = height});
  frame.passes.push_back({"paint", DrawPass{.colors = {main}, .draws = {std::move(draw)}}});
  return frame;
}

Draw& only_draw(Frame& frame) { return std::get<DrawPass>(frame.passes[0].work).draws[0]; }

std::vector<Finding> findings_in(const Frame& frame, int threads) {
  Sanitizer sanitizer({.threads = threads});
  sanitizer.backend().run(frame);
  return sanitizer.report().findings;
}

std::vector<std::string> summaries_of(const std::vector<Finding>& findings) {
  std::vector<std::string> summaries;
  for (const Finding& finding : findings) {
    const auto pixel = detail_of<std::vector<std::int64_t>>(finding, "pixel");
    const std::string place =
        pixel.empty() ? fmt::format("vertex {}", detail_of<std::int64_t>(finding, "vertex"))
                      : fmt::format("({})", fmt::join(pixel, ", "));
    summaries.push_back(fmt::format("{}:{} {} {} {} {}", finding.location.file,
                                    finding.location.line, finding.code,
                                    detail_of<std::string>(finding, "variable"), place,
                                    detail_of<std::int64_t>(finding, "count")));
  }
  return summaries;
}

}  // namespace ingot
