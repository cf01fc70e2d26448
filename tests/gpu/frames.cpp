#include "tests/gpu/frames.hpp"

#include <bit>
#include <cstdlib>
#include <numeric>
#include <span>

#include "reference/gl/gl_backend.hpp"
#include "reference/vulkan/vulkan_backend.hpp"

namespace ingot {

std::unique_ptr<Backend> make_test_backend(BackendKind kind) {
  const char* device = std::getenv("INGOT_TEST_DEVICE");
  const GpuOptions options{.software = device == nullptr,
                           .device = device != nullptr ? device : ""};
  if (kind == BackendKind::Gl) return make_gl_backend(options);
  return make_vulkan_backend(options, [](std::string_view message) { ADD_FAILURE() << message; });
}

void WithGpu::SetUp() {
  try {
    gpu = make_test_backend(GetParam());
  } catch (const BackendUnavailable& error) {
    GTEST_SKIP() << error.what();
  }
}

Floats WithGpu::pixel(Draw draw) {
  if (!draw.mesh) draw.mesh = screen();
  return channels_of(render(*gpu, frame_of(float_target(1), {std::move(draw)})));
}

Target float_target(int width, int height) {
  return {.width = width, .height = height, .format = Format::Rgba32f};
}

std::shared_ptr<const Texture> row_of(const Words& words, Format format) {
  return share(Texture::from_words(format, static_cast<int>(words.size()), 1, words));
}

std::shared_ptr<const Mesh> triangles(const std::vector<Vertex>& vertices) {
  const auto bytes = std::as_bytes(std::span(vertices));
  Mesh mesh{.attributes = {{.name = "Position"}, {.name = "Value", .offset_bytes = 16}},
            .stride_bytes = sizeof(Vertex),
            .vertex_count = static_cast<int>(vertices.size()),
            .vertex_data = {bytes.begin(), bytes.end()},
            .indices = std::vector<std::uint32_t>(vertices.size())};
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  return std::make_shared<const Mesh>(std::move(mesh));
}

std::shared_ptr<const Mesh> screen(float z) {
  return triangles({{{-1, -1, z, 1}, {0, 0, 0, 1}},
                    {{3, -1, z, 1}, {2, 0, 0, 1}},
                    {{-1, 3, z, 1}, {0, 2, 0, 1}}});
}

std::shared_ptr<const Shaders> glsl(const std::string& fragment, const std::string& vertex) {
  const std::string version = "#version 400\n";
  const std::string pass_on =
      "in vec4 Position, Value; out vec4 value;"
      "void main() { gl_Position = Position; value = Value; }";
  return std::make_shared<const Shaders>(Shaders{
      .glsl = ProgramSource{{version + (vertex.empty() ? pass_on : vertex) + "\n", {"test.vsh"}},
                            {version + fragment + "\n", {"test.fsh"}}}});
}

std::shared_ptr<const Shaders> color_of(const std::string& expression,
                                        const std::string& declarations) {
  return glsl(declarations + "in vec4 value; out vec4 color; void main() { color = vec4(" +
              expression + "); }");
}

Frame frame_of(Target target, std::vector<Draw> draws) {
  Frame frame;
  target.name = "out";
  const TargetId out = frame.add_target(std::move(target));
  frame.passes.push_back({"draw", DrawPass{.colors = {out}, .draws = std::move(draws)}});
  return frame;
}

Frame with_depth(Frame frame, Format format, float clear_value) {
  const Target color = frame.targets.front();
  std::get<DrawPass>(frame.passes.back().work).depth =
      frame.add_target({"depth", color.width, color.height, format, {clear_value}});
  return frame;
}

Texture render(Backend& backend, const Frame& frame, const std::string& target) {
  backend.run(frame);
  return backend.read(target);
}

std::shared_ptr<const Texture> share(Texture texture) {
  return std::make_shared<const Texture>(std::move(texture));
}

std::vector<std::uint32_t> float_words(std::initializer_list<float> values) {
  std::vector<std::uint32_t> words;
  for (const float value : values) words.push_back(std::bit_cast<std::uint32_t>(value));
  return words;
}

std::vector<float> channels_of(const Texture& texture) {
  std::vector<float> channels;
  for (int y = 0; y < texture.height(); ++y) {
    for (int x = 0; x < texture.width(); ++x) {
      const auto [red, green, blue, alpha] = texture.texel(x, y);
      channels.insert(channels.end(), {red, green, blue, alpha});
    }
  }
  return channels;
}

}  // namespace ingot
