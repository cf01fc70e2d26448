// The vertex stage of every post step: the twin of post/screen.vsh.
#pragma once

#include "raster/program/native.hpp"

namespace ingot::voxel {

template <Lanes L>
struct ScreenVaryings {
  Vec2<Float<L>> uv;

  void visit(auto& field) { field(uv); }
};

/// Covers the target with `screen_triangle`.
struct ScreenVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;
  template <Lanes L>
  using Varyings = ScreenVaryings<L>;

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Vec2<Float<L>> uv{select(vertex.id == 1, 2.0F, 0.0F), select(vertex.id == 2, 2.0F, 0.0F)};
    vertex.position = {uv.x * 2.0F - 1.0F, uv.y * 2.0F - 1.0F, 0.0F, 1.0F};
    return {uv};
  }
};

template <Lanes L>
Vec4<Float<L>> opaque_grey(const Float<L>& value) {
  return {value, value, value, 1.0F};
}

}  // namespace ingot::voxel
