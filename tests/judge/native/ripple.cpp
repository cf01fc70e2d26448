#include "tests/judge/native/ripple.hpp"

#include "raster/program/varied_native.hpp"

namespace ingot {
namespace {

struct SlantVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;

  template <Lanes L>
  struct Varyings {
    Vec2<Float<L>> uv;

    void visit(auto& field) { field(uv); }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Vec2<Float<L>> uv{select(vertex.id == 1, 1.0F, 0.0F), select(vertex.id == 2, 1.0F, 0.0F)};
    vertex.position = {uv.x * 2.3F - 0.9F, uv.y * 3.1F - 0.8F, 0.0F, 1.0F + uv.y};
    return {uv};
  }
};

struct RippleFragment {
  BoundSampler image;

  explicit RippleFragment(const Resources& resources) : image(bind_sampler(resources, "image")) {}

  template <Lanes L>
  void operator()(const SlantVertex::Varyings<L>& in, Fragment<L>& out) const {
    const Vec2<Float<L>> uv = in.uv * 2.0F + sin(in.uv.y * 9.0F) / 30.0F;
    out.color = vec4(pow(texture(image, uv).xyz() + 0.01F, 1.3F), 1.0F);
  }
};

}  // namespace

NativeProgram varied_ripple() { return make_varied_native_program<SlantVertex, RippleFragment>(); }
NativeProgram fixed_ripple() { return make_native_program<SlantVertex, RippleFragment>(); }

}  // namespace ingot
