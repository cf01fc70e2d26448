#include <algorithm>
#include <cstdlib>
#include <random>

#include "reference/oracle/geometry.hpp"
#include "tests/profile/counting.hpp"

namespace ingot {
namespace {

using testing::ElementsAre;

Counters on_line(const PassCounts& counts, int line) {
  const auto found = std::ranges::find_if(counts.lines, [&](const LineCost& each) {
    return each.location.file == "test.fsh" && each.location.line == line;
  });
  return found == counts.lines.end() ? Counters{} : found->counters;
}

Input input_of(const std::string& name, Format format, SamplerState state = {}) {
  return {name, share(Texture(format, 4, 4)), state};
}

TEST(Counters, AFullScreenPassHasEveryCounterRight) {
  Draw shade =
      screen_draw("color = texture(image, value.xy) * 0.5 + 0.25;", "uniform sampler2D image;");
  shade.inputs = {input_of("image", Format::Rgba8, {Filter::Linear, Filter::Linear})};
  // 5x3 pixels lie in 3x2 quads. Each fragment does 2 + 4 + 4 operations and reads 4 texels.
  EXPECT_EQ(count_draws(5, 3, {shade}).counters, (Counters{.vertices = 3,
                                                           .triangles = 1,
                                                           .triangles_drawn = 1,
                                                           .fragments_covered = 15,
                                                           .fragments_shaded = 15,
                                                           .fragments = 15,
                                                           .helper_lanes = 24 - 15,
                                                           .pixels = 15,
                                                           .pixels_changed = 15,
                                                           .operations = 15 * 10,
                                                           .texel_fetches = 15,
                                                           .bytes_read = 15 * 16 + 3 * 32 + 3 * 4,
                                                           .bytes_written = 15 * 4,
                                                           .target_bytes = 15 * 4}));
}

TEST(Counters, OperationsAreThoseOfTheSourceWhateverIsHoistedOrDead) {
  const PassCounts counts = count_draws(4, 2,
                                        {screen_draw(R"(vec4 a = m * value;
      float b = dot(a.xyz, value.xyz);
      vec2 same = sin(u) + u;
      float unused = length(a) * 2.0;
      color = vec4(same, b, a.w).wzyx;)",
                                                     "uniform mat4 m; uniform vec2 u;")});
  std::vector<std::uint64_t> each;
  for (int line = 3; line <= 7; ++line) each.push_back(on_line(counts, line).operations / 8);
  EXPECT_THAT(each, ElementsAre(16, 3, 4, 5, 0));
  EXPECT_EQ(counts.lines.front().text, "vec4 a = m * value;");
}

TEST(Counters, LoopTripsAreCountedUnrolledOrNot) {
  const PassCounts counts =
      count_draws(40, 2, {screen_draw(R"(for (int i = 0; i < 5; i++) color += value;
      for (int i = 0; i < x; i++) color += value;
      int n = 0; do { n++; } while (n < y * 3);
      for (;;) { if (++n > 6) break; }
      for (int i = 0; i < 100 && value.w > 0.0; i++) { if (i == 9) return; })")});
  EXPECT_EQ(on_line(counts, 3).loop_trips, 80 * 5);
  // Six tests, five sums of four, and five steps.
  EXPECT_EQ(on_line(counts, 3).operations, 80 * (6 + 5 * 4 + 5));
  EXPECT_EQ(on_line(counts, 4).loop_trips, 2 * (39 * 40 / 2));
  EXPECT_EQ(on_line(counts, 5).loop_trips, 40 * (1 + 3));
  EXPECT_EQ(on_line(counts, 6).loop_trips, 40 * (6 + 4));
  EXPECT_EQ(on_line(counts, 7).loop_trips, 80 * 10);
}

TEST(Counters, DivergenceIsWithinQuadsOnly) {
  const PassCounts counts = count_draws(70, 4, {screen_draw(R"(if (x < 34) color += value;
      if (x < 35)
        color += value;
      switch (x) { case 2: case 3: color.x = 1.0; break; case 66: color.y = 1.0; }
      if (x == 69 && y == 0) discard;
      color *= value;)")});
  EXPECT_EQ(on_line(counts, 3).divergent_branches, 0);
  EXPECT_EQ(on_line(counts, 4).divergent_branches, 2);
  EXPECT_EQ(on_line(counts, 5).operations, 35 * 4 * 4);
  EXPECT_EQ(on_line(counts, 5).idle_operations, 4 * 4);
  EXPECT_EQ(on_line(counts, 6).divergent_branches, 2);
  EXPECT_EQ(on_line(counts, 8).operations, (280 - 1) * 4);
  EXPECT_EQ(on_line(counts, 8).idle_operations, 4);
  EXPECT_EQ(counts.counters.fragments_discarded, 1);
  EXPECT_EQ(counts.counters.fragments, 279);
}

TEST(Counters, AFetchReadsTheTexelsOfItsOwnSampler) {
  Draw shade = screen_draw(R"(color = read(small) + read(wide);
      color += texelFetch(wide, ivec2(0), 0);
      color += textureGather(small, value.xy) + dFdx(value);)",
                           "uniform sampler2D small, wide;"
                           "vec4 read(sampler2D image) { return texture(image, vec2(0.5)); }");
  shade.inputs = {input_of("small", Format::R16f),
                  input_of("wide", Format::Rgba32f, {Filter::Linear, Filter::Linear})};
  // One pixel, so its three helpers must not count.
  const PassCounts counts = count_draws(1, 1, {shade});
  EXPECT_EQ(counts.counters.texel_fetches, 4);
  EXPECT_EQ(on_line(counts, 2).bytes_read, 2 + 4 * 16);
  EXPECT_EQ(on_line(counts, 4).bytes_read, 16);
  EXPECT_EQ(on_line(counts, 5).bytes_read, 4 * 2);
}

TEST(Counters, EachUsedVertexIsShadedOnceAndEachTriangleIsCulledOrDrawn) {
  Mesh mesh = *triangles({{{-1, -1, 0, 1}},
                          {{1, -1, 0, 1}},
                          {{-1, 1, 0, 1}},
                          {{9, 9, 9, 9}},
                          {{2, 0, 0, 1}},
                          {{3, 0, 0, 1}},
                          {{2, 1, 0, 1}},
                          {{0, 0, -3, 1}}});
  // Front, back, flat, off the screen, and through the near plane: over more than one batch.
  mesh.indices.clear();
  for (int i = 0; i < 1000; ++i) {
    mesh.indices.insert(mesh.indices.end(), {0, 1, 2, 0, 2, 1, 0, 1, 1, 4, 5, 6, 0, 1, 7});
  }
  const Draw shade{
      .shaders = glsl("out vec4 color; void main() { color = vec4(1); }",
                      "in vec4 Position; void main() { gl_Position = Position * 2.0; }"),
      .mesh = std::make_shared<Mesh>(mesh),
      .state = {.cull = Cull::Back}};
  const Counters counters = count_draws(4, 4, {shade}).counters;
  EXPECT_EQ(counters.vertices, 7);
  EXPECT_EQ(counters.operations, 7 * 4);
  EXPECT_EQ(counters.triangles_drawn, 2000);
  EXPECT_EQ(counters.triangles_culled, 3000);
}

TEST(Counters, OverdrawFollowsTheOrderOfTheDraws) {
  const auto layers = [](std::initializer_list<float> depths, const std::string& body) {
    std::vector<Draw> draws;
    Draw layer = screen_draw(body);
    layer.state = {.depth_compare = Compare::Less, .depth_write = true};
    for (const float z : depths) draws.emplace_back(layer).mesh = screen(z);
    const Frame frame = frame_of({.width = 4, .height = 4}, draws);
    return count_frame(with_depth(frame, Format::Depth16)).front().counters;
  };
  const Counters near_first = layers({-0.5F, 0, 0.5F}, "color = value;");
  EXPECT_EQ(near_first.fragments_covered, 48);
  EXPECT_EQ(near_first.overdraw(), 1);
  EXPECT_EQ(near_first.bytes_read, 48 * 2 + 3 * (3 * 32 + 3 * 4));
  EXPECT_EQ(near_first.bytes_written, 16 * (4 + 2));
  EXPECT_EQ(near_first.target_bytes, 16 * (4 + 2));
  EXPECT_EQ(layers({0.5F, 0, -0.5F}, "color = value;").overdraw(), 3);

  const Counters moved = layers({-0.5F, 0, 0.5F}, "gl_FragDepth = gl_FragCoord.z;");
  EXPECT_EQ(moved.fragments_shaded, 48);
  EXPECT_EQ(moved.fragments, 16);
}

TEST(Counters, ClearsAndCopiesMoveTheirTargetsBytes) {
  Frame frame;
  const TargetId a = frame.add_target({"a", 3, 2, Format::Rgba16f});
  const TargetId b = frame.add_target({"b", 3, 2, Format::Rgba16f});
  frame.passes = {{"clear", ClearPass{a}}, {"copy", CopyPass{a, b}}};
  const std::vector<PassCounts> counts = count_frame(frame);
  EXPECT_EQ(counts[0].counters, (Counters{.bytes_written = 48, .target_bytes = 48}));
  EXPECT_EQ(counts[1].counters,
            (Counters{.bytes_read = 48, .bytes_written = 48, .target_bytes = 48}));
}

/// Overlapping triangles over several tiles, whose fragments loop x % 5 times or are discarded.
class Foliage : public testing::Test {
 public:
  static constexpr int width = 300;
  static constexpr int height = 150;

  Foliage() {
    std::mt19937 random(8);  // NOLINT(cert-*): the test must repeat.
    const auto share_of = [&](float reach) {
      return reach * (static_cast<float>(random() % 2001) / 1000 - 1);
    };
    for (int i = 0; i < 600; ++i) {
      const Vec3<float> centre{share_of(1), share_of(1), share_of(0.9F)};
      const float reach = i % 50 == 0 ? 1.0F : 0.1F;
      for (int corner = 0; corner < 3; ++corner) {
        vertices.push_back({{centre.x + share_of(reach), centre.y + share_of(reach), centre.z, 1}});
      }
    }
    Draw leaves = screen_draw(R"(if ((x + y + gl_PrimitiveID) % 3 == 0) discard;
        for (int i = 0; i < x % 5; i++) color += 0.1;)");
    leaves.mesh = triangles(vertices);
    leaves.state = {.depth_compare = Compare::Less, .depth_write = true};
    frame = with_depth(frame_of({.width = width, .height = height}, {leaves}), Format::Depth32f);
  }

  /// One fragment at a time, as the definitions read.
  [[nodiscard]] Counters count_by_definition() const {
    Counters expected;
    std::vector<float> depths(std::size_t{width} * height, 1);
    for (std::size_t id = 0; id < vertices.size() / 3; ++id) {
      const auto corner = [&](std::size_t i) {
        const auto [x, y, z, w] = vertices[3 * id + i].position;
        return oracle::Vertex{{x, y, z, w}};
      };
      const auto triangle = oracle::Triangle::set_up({corner(0), corner(1), corner(2)},
                                                     {0, 0, width, height}, {}, Format::Depth32f);
      if (!triangle) continue;
      const Rect box = triangle->bounds();
      for (int i = 0; i < box.width * box.height; ++i) {
        const int x = box.x + i % box.width;
        const int y = box.y + i / box.width;
        if (x < 0 || y < 0 || x >= width || y >= height || !triangle->covers(x, y)) continue;
        ++expected.fragments_covered;
        const float z = triangle->frag_coord(x, y)[2];
        if (z >= depths[y * width + x]) continue;
        ++expected.fragments_shaded;
        if ((x + y + id) % 3 == 0) continue;
        depths[y * width + x] = z;
        ++expected.fragments;
        expected.loop_trips += x % 5;
      }
    }
    return expected;
  }

  std::vector<Vertex> vertices;
  Frame frame;
};

TEST_F(Foliage, MatchesACountMadeOneFragmentAtATime) {
  const Counters expected = count_by_definition();
  const Counters counters = count_frame(frame).front().counters;
  ASSERT_GT(expected.fragments_covered, expected.fragments_shaded);
  EXPECT_EQ(counters.fragments_covered, expected.fragments_covered);
  EXPECT_EQ(counters.fragments_shaded, expected.fragments_shaded);
  EXPECT_EQ(counters.fragments, expected.fragments);
  EXPECT_EQ(counters.loop_trips, expected.loop_trips);
  EXPECT_EQ(counters.fragments, make_backend()->run(frame).front().counters->fragments);
}

TEST_F(Foliage, CountsTheSameAtAnyThreadCountAndVectorWidth) {
  const auto count_with = [&](int threads, const char* vector_bits) {
    setenv("INGOT_VECTOR_BITS", vector_bits, 1);
    std::vector<std::uint64_t> costs;
    const auto keep = [&](std::size_t /*pass*/, const CostMap& map) { costs = map.costs; };
    const Counters counters =
        count_frame(frame, {}, {.threads = threads, .on_cost_map = keep}).front().counters;
    unsetenv("INGOT_VECTOR_BITS");
    return std::pair(counters, costs);
  };
  const auto first = count_with(1, "512");
  ASSERT_GT(first.first.idle_operations, 0);
  EXPECT_EQ(count_with(2, "256"), first);
  EXPECT_EQ(count_with(7, "128"), first);
}

TEST(CostMaps, HoldTheCostOfEveryFragmentAtAPixel) {
  const Draw shade = screen_draw("if (x == 2) color = texelFetch(image, ivec2(0), 0);",
                                 "uniform sampler2D image;");
  std::vector<std::uint64_t> costs;
  count_frame(
      frame_of({.width = 3, .height = 2}, {shade, shade}), {},
      {.on_cost_map = [&](std::size_t /*pass*/, const CostMap& map) { costs = map.costs; }});
  EXPECT_THAT(costs, ElementsAre(6, 6, 6 + 16, 6, 6, 6 + 16));
}

}  // namespace
}  // namespace ingot
