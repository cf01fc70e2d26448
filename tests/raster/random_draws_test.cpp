// Holds the tiled rasterizer to the oracle, on random triangles and states.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cfenv>
#include <cmath>
#include <limits>
#include <random>

#include "tests/raster/test_stages.hpp"

namespace ingot::test {
namespace {

struct Scene {
  std::vector<Texture> colors;
  std::optional<Texture> depth;
  std::vector<TestDraw> draws;
  DrawCounters counters;
};

class SceneGenerator {
 public:
  explicit SceneGenerator(std::uint32_t seed) : random_(seed) {}

  Scene scene() {
    width_ = between(1, chance(0.3F) ? 420 : 70);
    height_ = between(1, chance(0.3F) ? 150 : 40);
    Scene made;
    for (int i = between(1, 2); i > 0; --i) {
      made.colors.push_back(target(pick({Format::Rgba8, Format::Rgba8, Format::Rgba8, Format::R16f,
                                         Format::Rgba16f, Format::R32f, Format::Rgba32f})));
    }
    if (chance(0.7F))
      made.depth = target(pick({Format::Depth16, Format::Depth24, Format::Depth32f}));
    if (made.depth && chance(0.15F)) made.colors.clear();
    for (int i = between(1, 4); i > 0; --i) {
      made.draws.push_back({mesh(), any<Shown>(shown_count), state()});
    }
    return made;
  }

  /// Opaque triangles that lie deep, which tiles draw in two phases and bound by depth.
  Scene pile() {
    Scene made = scene();
    made.depth = target(pick({Format::Depth16, Format::Depth32f}));
    const Compare compare = pick({Compare::LessEqual, Compare::GreaterEqual, Compare::Less});
    for (int i = between(2, 9); i > 0; --i) {
      std::vector<TestVertex> vertices(12);
      for (TestVertex& each : vertices) each = vertex({}, 3, false);
      const TestDraw layer{make_mesh(vertices),
                           any<Shown>(shown_count),
                           {.depth_compare = compare, .depth_write = true}};
      made.draws.insert(made.draws.begin(), layer);
      // The same depths in another colour, for the ties.
      if (chance(0.3F))
        made.draws.insert(made.draws.begin(), {layer.mesh, any<Shown>(shown_count), layer.state});
    }
    return made;
  }

 private:
  // The standard distributions differ between libraries.
  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  float real(float low, float high) {
    return low + (high - low) * static_cast<float>(random_() >> 8U) * 0x1p-24F;
  }
  bool chance(float probability) { return real(0, 1) < probability; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  template <class Enum>
  Enum any(int count) {
    return static_cast<Enum>(between(0, count - 1));
  }
  Vec4<float> color() {
    return make_vec<4>([&](int /*i*/) { return real(-0.2F, 1.2F); });
  }

  Texture target(Format format) {
    Texture texture(format, width_, height_);
    texture.clear(color());
    for (int i = pick({0, 40}); i > 0; --i) {
      const int x = between(0, width_ - 1);
      const int y = between(0, height_ - 1);
      texture.set_texel(x, y, color());
    }
    return texture;
  }

  Rect rect() {
    return {between(-20, width_), between(-20, height_), between(0, 2 * width_),
            between(0, 2 * height_)};
  }

  DrawState state() {
    DrawState made{.cull = pick({Cull::None, Cull::None, Cull::Back, Cull::Front})};
    if (chance(0.2F)) made.viewport = rect();
    if (chance(0.2F)) made.scissor = rect();
    if (chance(0.7F)) {
      made.depth_compare = any<Compare>(8);
      made.depth_write = chance(0.7F);
    }
    made.depth_zero_to_one = chance(0.2F);
    if (chance(0.2F)) made.polygon_offset = {real(-2, 2), real(-10, 10)};
    const auto function = [&] {
      return BlendFunction{any<BlendFactor>(15), any<BlendFactor>(15), any<BlendEquation>(5)};
    };
    for (ColorState& output : std::span(made.colors).first(2)) {
      if (chance(0.4F)) output.blend = Blend{function(), function()};
      if (chance(0.15F)) {
        output.blend = Blend{{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
                             {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};
      }
      if (chance(0.15F))
        output.write_mask = {chance(0.5F), chance(0.5F), chance(0.5F), chance(0.5F)};
    }
    made.blend_constant = std::bit_cast<std::array<float, 4>>(color());
    return made;
  }

  float wild() {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    return pick(
        {0.0F, -0.0F, 1e-40F, 1e-20F, 1e20F, -3e38F, 3e38F, infinity, -infinity, std::nanf("")});
  }

  TestVertex vertex(const Vec2<float>& centre, float spread, bool in_perspective) {
    Vec3<float> ndc{centre.x + real(-spread, spread), centre.y + real(-spread, spread),
                    real(-1.1F, 1.1F)};
    if (chance(0.3F)) {  // On pixel centres and corners, where the fill rule decides.
      ndc.x = std::round(ndc.x * static_cast<float>(width_)) / static_cast<float>(width_);
      ndc.y = std::round(ndc.y * static_cast<float>(height_)) / static_cast<float>(height_);
    }
    const float w = in_perspective ? real(-0.5F, 8) : 1;
    TestVertex made{vec4(ndc * w, w), color()};
    if (chance(0.5F)) made.value.z = 0.75F;
    if (chance(0.01F)) made.position[between(0, 3)] = wild();
    if (chance(0.01F)) made.value[between(0, 3)] = wild();
    return made;
  }

  Mesh mesh() {
    if (chance(0.15F)) {
      return make_mesh({{{-1, -1, 0, 1}, color()},
                        {{1, -1, 0, 1}, color()},
                        {{1, 1, 0, 1}, color()},
                        {{-1, 1, 0, 1}, color()}},
                       {0, 1, 2, 2, 3, 0});
    }
    const bool is_dense = chance(0.25F);
    const bool in_perspective = chance(0.6F);
    const bool is_opaque = chance(0.3F);
    std::vector<TestVertex> vertices;
    for (int i = is_dense ? pick({100, 700, 5000}) : between(1, 8); i > 0; --i) {
      const Vec2<float> centre{real(-1, 1), real(-1, 1)};
      const float spread = is_dense ? pick({0.01F, 0.05F}) : pick({0.1F, 1.0F, 3.0F, 50.0F});
      for (int corner = 0; corner < 3; ++corner) {
        vertices.push_back(vertex(centre, spread, in_perspective && (!is_dense || i % 50 == 0)));
        if (is_opaque) vertices.back().value.w = 1;
      }
    }
    Mesh made = make_mesh(vertices);
    if (is_dense && chance(0.4F)) scatter(made.indices);
    return made;
  }

  /// Repeats some triangles and drops others, in an order that no range of vertices covers.
  void scatter(std::vector<std::uint32_t>& indices) {
    const int last_triangle = static_cast<int>(indices.size() / 3) - 1;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      const int triangle = between(0, last_triangle);
      for (int corner = 0; corner < 3; ++corner) indices[first + corner] = 3 * triangle + corner;
    }
  }

  std::mt19937 random_;
  int width_ = 0;
  int height_ = 0;
};

Scene drawn(Scene scene, Rasterizer rasterizer) {
  Framebuffer framebuffer{.depth = scene.depth ? &*scene.depth : nullptr};
  for (Texture& color : scene.colors) framebuffer.colors.push_back(&color);
  scene.counters = draw_with(rasterizer, framebuffer, scene.draws);
  return scene;
}

void expect_same(const Scene& expected, const Scene& actual) {
  for (std::size_t i = 0; i < expected.colors.size(); ++i) {
    EXPECT_TRUE(same_bits(expected.colors[i], actual.colors[i])) << "colour " << i;
  }
  if (expected.depth && actual.depth) {
    EXPECT_TRUE(same_bits(*expected.depth, *actual.depth)) << "depth";
  }
  EXPECT_EQ(expected.counters.triangles, actual.counters.triangles);
  EXPECT_EQ(expected.counters.fragments, actual.counters.fragments);
}

void expect_oracles_bits(std::uint32_t first_seed, std::uint32_t count) {
  std::uint64_t fragments = 0;
  for (std::uint32_t seed = first_seed; seed < first_seed + count && !testing::Test::HasFailure();
       ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    SceneGenerator generator(seed);
    const Scene scene = seed % 8 == 7 ? generator.pile() : generator.scene();
    const Scene expected = drawn(scene, Rasterizer::Oracle);
    expect_same(expected, drawn(scene, Rasterizer::Fast));
    fragments += expected.counters.fragments;
  }
  EXPECT_GT(fragments, count * 1000) << "the scenes draw too little to prove anything";
}

TEST(RandomDraws, GiveTheOraclesBits) { expect_oracles_bits(0, 600); }

TEST(SlowRandomDraws, GiveTheOraclesBits) { expect_oracles_bits(1000, 30000); }

TEST(RandomDraws, GiveTheSameBitsOnAnyNumberOfThreads) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const auto on_threads = [](int threads, const Scene& scene) {
    return tbb::task_arena(threads).execute([&] { return drawn(scene, Rasterizer::Fast); });
  };
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Scene scene = SceneGenerator(seed).scene();
    const Scene expected = on_threads(1, scene);
    for (const int threads : {2, 7}) expect_same(expected, on_threads(threads, scene));
  }
}

TEST(RandomDraws, IgnoreAndKeepTheCallersRoundingMode) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const Scene scene = SceneGenerator(seed).scene();
    std::fesetround(FE_UPWARD);
    const Scene actual = drawn(scene, Rasterizer::Fast);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    expect_same(drawn(scene, Rasterizer::Fast), actual);
  }
}

}  // namespace
}  // namespace ingot::test
