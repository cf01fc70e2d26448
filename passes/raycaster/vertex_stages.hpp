// The vertex shaders of data/raycaster, bit for bit. Each covers a corner of its target.
#pragma once

#include "passes/raycaster/canvas.hpp"
#include "passes/raycaster/layout.hpp"
#include "raster/program/native.hpp"

namespace ingot::raycaster {

/// cover.glsl.
struct CoverVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;
  template <Lanes L>
  using Varyings = NoFields<L>;

  Vec2<int> texels;
  Vec2<int> target_size;

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Vec2<Float<L>> side{select(vertex.id == 1, -1.0F, 1.0F),
                              select(vertex.id == 2, -1.0F, 1.0F)};
    const Vec2<Float<L>> clip = side * to_float(texels) / to_float(target_size) * 2.0F - 1.0F;
    vertex.position = {clip.x, clip.y, 0.0F, 1.0F};
    return {};
  }
};

template <int columns, int rows, int target_side = memory_size>
struct FixedCoverVertex : CoverVertex {
  explicit FixedCoverVertex(const Resources& /*resources*/)
      : CoverVertex{{columns, rows}, {target_side, target_side}} {}
};

using StateVertex = FixedCoverVertex<64, Row::ray_depth>;
using RaysVertex = FixedCoverVertex<memory_size, Row::level>;
using LevelVertex = FixedCoverVertex<level_size, Row::level + level_size>;
using ScreenVertex = FixedCoverVertex<1, 1, 1>;

struct CanvasVertex : CoverVertex {
  explicit CanvasVertex(const Resources& resources)
      : CoverVertex{Canvas(resources).size, canvas_limit} {}
};

}  // namespace ingot::raycaster
