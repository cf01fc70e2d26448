// The example of docs/library.md: a vertex and a fragment stage, a renderer that draws with them,
// and goldens of the frame.
#include <gtest/gtest.h>

#include <filesystem>

#include "passes/voxel/render_context.hpp"
#include "passes/voxel/renderers.hpp"
#include "raster/program/native.hpp"
#include "raster/program/uniform_block.hpp"
#include "reference/backends.hpp"
#include "reference/golden/golden.hpp"

namespace {

using namespace ingot;  // NOLINT(google-build-using-namespace)

/// The uniform block "Orb", in std140 layout.
struct Orb {
  Vec3<float> centre;
  float radius = 0;
  Vec3<float> color;
};

/// A square around the orb that faces the camera, from the vertex numbers alone.
struct OrbVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;

  template <Lanes L>
  struct Varyings {
    Vec2<Float<L>> corner;

    void visit(auto& field) { field(corner); }
  };

  voxel::SceneBlock scene;
  Orb orb;

  explicit OrbVertex(const Resources& resources)
      : scene(read_block<voxel::SceneBlock>(resources, "Scene")),
        orb(read_block<Orb>(resources, "Orb")) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Vec2<Float<L>> corner{select((vertex.id & 1) == 0, -1.0F, 1.0F),
                                select(vertex.id < 2, -1.0F, 1.0F)};
    const auto offset =
        normalize(scene.view_right) * corner.x + normalize(scene.view_up) * corner.y;
    vertex.position = scene.to_clip * vec4(orb.centre - scene.camera + offset * orb.radius, 1.0F);
    return {corner};
  }
};

/// A ball that is lit from above, and glows.
struct OrbFragment {
  static constexpr bool discards = true;
  static constexpr int color_outputs = 2;
  Orb orb;

  explicit OrbFragment(const Resources& resources) : orb(read_block<Orb>(resources, "Orb")) {}

  template <Lanes L>
  void operator()(const OrbVertex::Varyings<L>& in, Fragment<L>& out) const {
    out.discard_if(length(in.corner) > 1.0F);
    out.color = vec4(orb.color * (0.75F + 0.25F * in.corner.y), 1.0F);
    out.further_colors[0] = {0.3F, 0.0F, 0.0F, 1.0F};  // The glow target, whose red blooms.
  }
};

voxel::Renderer orb_renderer(const Orb& orb) {
  // Made once, since back ends cache by address.
  const Draw draw{
      .shaders = std::make_shared<Shaders>(
          Shaders{.native = make_native_program<OrbVertex, OrbFragment>()}),
      .mesh = std::make_shared<Mesh>(Mesh{.vertex_count = 4, .indices = {0, 1, 2, 2, 1, 3}}),
      .uniforms = {{"Orb", block_words(orb)}}};
  return {.name = "orb",
          .stage = voxel::Stage::Opaque,
          .order = 0.4,
          .render = [draw](voxel::RenderContext& context) {
            Draw placed = draw;
            placed.state = context.state();
            context.draw({placed});
          }};
}

TEST(LibraryExample, MatchesItsGoldens) {
  voxel::Pipeline pipeline({.shadow_quality = 0});
  voxel::add_sky_renderers(pipeline);
  pipeline.add(orb_renderer({.centre = {0, 0, 4}, .radius = 1, .color = {0.8F, 0.4F, 0.2F}}));
  const voxel::View view{.width = 129, .height = 81, .camera = {.fov_degrees = 90}};

  const std::unique_ptr<Backend> backend = make_backend();
  backend->run(pipeline.frame(view).frame);

  const std::filesystem::path folder = INGOT_SOURCE_DIR "/tests/library";
  const GoldenResult picture = check_golden(backend->read("main"), folder / "orb.png");
  EXPECT_TRUE(picture.passed()) << picture.message;
  const GoldenResult depth = check_golden(backend->read("scene_depth"), folder / "orb_depth.exr");
  EXPECT_TRUE(depth.passed()) << depth.message;

  // A golden shows only that nothing changed, so check what can be worked out too.
  EXPECT_FLOAT_EQ(backend->read("scene").texel(64, 40).x, 0.75F * 0.8F);
  EXPECT_LT(backend->read("scene_depth").texel(74, 40).x, 1) << "its radius is 81 / 8 pixels";
  EXPECT_EQ(backend->read("scene_depth").texel(72, 48).x, 1) << "the corner is discarded";
}

}  // namespace
