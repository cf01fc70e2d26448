// The example of docs/library.md: a native program, a frame, and a golden.
#include <gtest/gtest.h>

#include "passes/frame.hpp"
#include "raster/program/native.hpp"
#include "reference/backends.hpp"
#include "reference/golden/golden.hpp"

namespace ingot {
namespace {

/// One triangle that covers the target, from the vertex numbers alone.
struct CoverVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;

  template <Lanes L>
  struct Varyings {
    Vec2<Float<L>> uv;

    void visit(auto& field) { field(uv); }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Vec2<Float<L>> uv{select(vertex.id == 1, 2.0F, 0.0F), select(vertex.id == 2, 2.0F, 0.0F)};
    vertex.position = {uv.x * 2.0F - 1.0F, uv.y * 2.0F - 1.0F, 0.0F, 1.0F};
    return {uv};
  }
};

/// A disc that fades from its centre to its rim.
struct GlowFragment {
  static constexpr bool discards = true;
  Vec3<float> tint;

  explicit GlowFragment(const Resources& resources)
      : tint(read_uniform<Vec3<float>>(resources, "Glow", 0)) {}

  template <Lanes L>
  void operator()(const CoverVertex::Varyings<L>& in, Fragment<L>& out) const {
    const Float<L> radius = length(in.uv - 0.5F);
    out.discard_if(radius > 0.5F);
    out.color = vec4(tint * (1.0F - smoothstep(0.0F, 0.5F, radius)), 1.0F);
  }
};

Frame glow_frame() {
  const auto word = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  const Draw glow{.shaders = std::make_shared<Shaders>(
                      Shaders{.native = make_native_program<CoverVertex, GlowFragment>()}),
                  .mesh = std::make_shared<Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}}),
                  .uniforms = {{"Glow", {word(1.0F), word(0.6F), word(0.2F)}}}};
  Frame frame;
  const TargetId main =
      frame.add_target({.name = "main", .width = 65, .height = 65, .clear_value = {0, 0, 1, 1}});
  frame.passes.push_back({.name = "glow", .work = DrawPass{.colors = {main}, .draws = {glow}}});
  return frame;
}

TEST(LibraryExample, MatchesItsGoldenOnBothRasterizers) {
  for (const BackendKind kind : {BackendKind::Cpu, BackendKind::Reference}) {
    const std::unique_ptr<Backend> backend = make_backend({.kind = kind});
    backend->run(glow_frame());
    const Texture picture = backend->read("main");

    const GoldenResult golden = check_golden(picture, INGOT_SOURCE_DIR "/tests/library/glow.png");
    EXPECT_TRUE(golden.passed()) << golden.message;
    EXPECT_EQ(picture.texel(32, 32).y, 0.6F) << "the centre has the tint";
    EXPECT_EQ(picture.texel(0, 0).z, 1.0F) << "the corner is discarded";
  }
}

}  // namespace
}  // namespace ingot
