#include "tests/core/core_fixture.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "passes/core/clouds.hpp"

namespace ingot {

INSTANTIATE_TEST_SUITE_P(Core, EveryGame, testing::Values("1.21.6", "1.21.10", "26.3"));

constexpr std::array core_set_games{"1.16.5",  "1.17",   "1.18.2", "1.19.4", "1.20.1", "1.20.6",
                                    "1.21",    "1.21.2", "1.21.4", "1.21.5", "1.21.6", "1.21.10",
                                    "1.21.11", "26.1",   "26.2",   "91",     "26.3"};
INSTANTIATE_TEST_SUITE_P(Core, EveryCoreSet, testing::ValuesIn(core_set_games));
INSTANTIATE_TEST_SUITE_P(SlowCore, SlowEveryCoreSet, testing::ValuesIn(core_set_games));

Bytes bytes_at(const Texture& image, int x, int y) {
  const Vec4<float> texel = image.texel(x, y);
  const auto byte = [&](int i) { return static_cast<int>(std::lround(texel[i] * 255)); };
  return {byte(0), byte(1), byte(2), byte(3)};
}

std::shared_ptr<const Texture> texture_of(int width, int height, const std::vector<Bytes>& texels) {
  std::vector<std::uint32_t> words;
  words.reserve(texels.size());
  for (const auto& [r, g, b, a] : texels) {
    words.push_back(static_cast<std::uint32_t>(r | g << 8 | b << 16) | static_cast<std::uint32_t>(a)
                                                                           << 24);
  }
  return std::make_shared<const Texture>(Texture::from_words(Format::Rgba8, width, height, words));
}

std::shared_ptr<const Texture> plain_texture(const Bytes& texel, int width, int height) {
  return texture_of(width, height, std::vector<Bytes>(width * height, texel));
}

std::shared_ptr<const Mesh> mesh_in(VertexFormat format,
                                    const std::vector<EntityVertex>& vertices) {
  std::vector<std::byte> bytes;
  const auto add = [&](const auto& vertex) {
    const auto own = std::as_bytes(std::span(&vertex, 1));
    bytes.insert(bytes.end(), own.begin(), own.end());
  };
  for (const EntityVertex& v : vertices) {
    using enum VertexFormat;
    if (format == Position) add(PositionVertex{v.position});
    if (format == PositionColor) add(PositionColorVertex{v.position, v.color});
    if (format == PositionTexColor) add(PositionTexColorVertex{v.position, v.uv, v.color});
    if (format == TextBackground) add(TextBackgroundVertex{v.position, v.color, v.light});
    if (format == Text) add(TextVertex{v.position, v.color, v.uv, v.light});
    if (format == Particle) add(ParticleVertex{v.position, v.uv, v.color, v.light});
    if (format == Terrain) add(TerrainVertex{v.position, v.color, v.uv, v.light, v.normal});
    if (format == Entity) add(v);
  }
  return quad_mesh(format, bytes);
}

std::vector<EntityVertex> square_at(float distance, const VertexColor& color) {
  std::vector<EntityVertex> vertices;
  for (const auto& [u, v] : {Vec2<float>{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
    vertices.push_back({.position = Vec3<float>{u - 0.5F, 0.5F - v, -1} * distance,
                        .color = color,
                        .uv = {u, v},
                        .light = full_bright,
                        .normal = {0, 127, 0, 0}});
  }
  return vertices;
}

std::vector<std::string> pass_names_of(const Frame& frame) {
  std::vector<std::string> names;
  for (const Pass& pass : frame.passes) {
    // A chain's passes count as one.
    const std::string name = pass.name.substr(0, pass.name.find('/'));
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return names;
}

void CoreTest::write(const std::string& path, std::string_view text) {
  pack_.write("assets/minecraft/" + path, text);
}

void CoreTest::write_effect(const std::string& name, std::string_view body) {
  const bool is_new = game.dialect == GlslDialect::Vulkan;
  write(fmt::format("shaders/post/{}.fsh", name),
        fmt::format("#version 330\n#{} <minecraft:globals.glsl>\nuniform sampler2D DepthSampler;\n"
                    "layout(location = 0) out vec4 color;\nvoid main() {{ {} }}\n",
                    is_new ? "include" : "moj_import", body));
  write(fmt::format("post_effect/{}.json", name),
        fmt::format(R"({{"passes": [{{"vertex_shader": "{}", "fragment_shader": "post/{}",
            "inputs": [{{"sampler_name": "Depth", "target": "main", "use_depth_buffer": true}}],
            "output": "main"}}]}})",
                    game.post_geometry == PostGeometry::Quad ? "post/blit" : "core/screenquad",
                    name));
}

Batch CoreTest::square(CorePipeline pipeline, float distance, const VertexColor& color) const {
  const CorePipelineInfo info = CorePipelines(game)[pipeline];
  if (pipeline == CorePipeline::Clouds) {
    const CloudFace south{.side = 3};
    return cloud_batch({{&south, 1}, {-6, -2, -12 - distance}, plain_texture({255, 255, 255, 255})},
                       core_rules(game));
  }
  std::vector<EntityVertex> vertices = square_at(distance, color);
  if (info.stage == FrameStage::Gui) {
    for (EntityVertex& v : vertices) v.position = {v.uv.x * test_width, v.uv.y * test_height, 0};
  }
  return {pipeline, mesh_in(info.format, vertices), plain_texture({255, 255, 255, 255})};
}

Frame CoreTest::build(FrameContent content) {
  pack_.write("assets/minecraft/.keep", "");
  Assets assets({.packs = {pack_.path()}, .game = game}, ignore_warning);
  state.game = game;
  content.camera = facing;
  GameFrame frame(state);
  GameRenderer(assets).add_passes(frame, content);
  return std::move(frame).finish();
}

Texture CoreTest::render(const FrameContent& content, std::string_view target) {
  const std::unique_ptr<Backend> backend = make_backend();
  backend->run(build(content));
  return backend->read(target);
}

Texture CoreTest::render_every_way(const Frame& frame) {
  const std::unique_ptr<Backend> oracle = make_backend({.kind = BackendKind::Reference});
  oracle->run(frame);
  for (const auto& [kind, form] : {std::pair(BackendKind::Cpu, ShaderForm::Native),
                                   {BackendKind::Cpu, ShaderForm::Glsl},
                                   {BackendKind::Reference, ShaderForm::Native}}) {
    const std::unique_ptr<Backend> backend = make_backend({.kind = kind, .shaders = form});
    backend->run(frame);
    for (const Target& target : frame.targets) {
      EXPECT_TRUE(backend->read(target.name).to_words() == oracle->read(target.name).to_words())
          << target.name << " differs on " << backend->description()
          << (form == ShaderForm::Native ? " with native stages" : " with GLSL");
    }
  }
  return oracle->read("main");
}

}  // namespace ingot
