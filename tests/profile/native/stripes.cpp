#include "tests/profile/native/stripes.hpp"

#include "raster/program/native.hpp"

namespace ingot {
namespace {

struct StripesVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;
  template <Lanes L>
  using Varyings = NoFields<L>;

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    vertex.position = {select(vertex.id == 1, 3.0F, -1.0F), select(vertex.id == 2, 3.0F, -1.0F),
                       0.0F, 1.0F};
    return {};
  }
};

struct StripesFragment {
  BoundSampler image;

  explicit StripesFragment(const Resources& resources) : image(bind_sampler(resources, "image")) {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const Vec2<Float<L>>& xy) const {
    out.color = texture(image, xy) * 0.5F + texture_fetch(image, Vec2<Int<L>>{});
    if (any_lane(xy.x < 3.0F)) out.color = out.color * xy.y;
  }
};

}  // namespace

Draw draw_stripes() {
  return {.shaders = std::make_shared<Shaders>(
              Shaders{.native = make_native_program<StripesVertex, StripesFragment>()}),
          .mesh = std::make_shared<Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}})};
}

}  // namespace ingot
