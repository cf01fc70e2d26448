#include "orb.hpp"

#include <ingot/stage.hpp>

using namespace ingot;

namespace {

// A stage is a struct, built from the draw's resources, whose call operator is a template on the
// lane type `L`. A `Float<L>` holds the values of many invocations.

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

}  // namespace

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
