// The vertex stages of post passes. Each matches the file that it names in data/base, bit for bit.
#pragma once

#include "passes/post/sampler_info.hpp"
#include "raster/program/native.hpp"
#include "raster/program/uniform_block.hpp"

namespace ingot::post {

/// Varyings that are the same at every vertex, such as oneTexel, are left out. They would arrive
/// unchanged, so the fragment stages work them out from the uniforms.
template <Lanes L>
struct ScreenVaryings {
  Vec2<Float<L>> tex_coord;

  void visit(auto& field) { field(tex_coord); }
};

template <Lanes L>
struct RotScaleVaryings {
  Vec2<Float<L>> tex_coord;
  Vec2<Float<L>> scaled_coord;

  void visit(auto& field) {
    field(tex_coord);
    field(scaled_coord);
  }
};

/// post/blit.vsh, screenquad.vsh, sobel.vsh and blur.vsh.
struct QuadVertex {
  template <Lanes L>
  struct Attributes {
    Vec2<Float<L>> position;

    void visit(auto& field) { field("Position", position); }
  };
  template <Lanes L>
  using Varyings = ScreenVaryings<L>;

  SamplerInfo sizes;
  Mat4<float> projection;

  explicit QuadVertex(const Resources& resources)
      : sizes(resources), projection(read_block<Mat4<float>>(resources, "Projection")) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    const Vec2<Float<L>> pixel = in.position * sizes.out_size;
    const Vec4<Float<L>> clip = projection * Vec4<Float<L>>{pixel.x, pixel.y, 0.0F, 1.0F};
    vertex.position = {clip.x, clip.y, 0.2F, 1.0F};
    return {in.position};
  }
};

/// post/invert.vsh: upside down, at one texel to a pixel.
struct FlippedQuadVertex : QuadVertex {
  using QuadVertex::QuadVertex;

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    const Vec2<Float<L>> corner = QuadVertex::operator()(in, vertex).tex_coord;
    return {Vec2<Float<L>>{corner.x, 1.0F - corner.y} * (sizes.out_size / sizes.in_size)};
  }
};

/// core/screenquad.vsh.
struct TriangleVertex {
  template <Lanes L>
  using Attributes = NoFields<L>;
  template <Lanes L>
  using Varyings = ScreenVaryings<L>;

  explicit TriangleVertex(const Resources& /*resources*/) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Vec2<Float<L>> corner{select(vertex.id == 1, 2.0F, 0.0F),
                                select(vertex.id == 2, 2.0F, 0.0F)};
    const Vec2<Float<L>> clip = corner * 2.0F - 1.0F;
    vertex.position = {clip.x, clip.y, 0.0F, 1.0F};
    return {corner};
  }
};

/// post/rotscale.vsh, on `QuadVertex` or `TriangleVertex`.
template <class Geometry>
struct RotScaleVertex {
  template <Lanes L>
  using Attributes = typename Geometry::template Attributes<L>;
  template <Lanes L>
  using Varyings = RotScaleVaryings<L>;

  Geometry place_vertex;
  Vec2<float> scale;
  Vec2<float> offset;
  float angle_radians;

  explicit RotScaleVertex(const Resources& resources)
      : place_vertex(resources),
        scale(read_uniform<Vec2<float>>(resources, "RotScaleConfig", 0)),
        offset(read_uniform<Vec2<float>>(resources, "RotScaleConfig", 8)),
        angle_radians(radians(read_uniform<float>(resources, "RotScaleConfig", 16))) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    const Vec2<Float<L>> point = place_vertex(in, vertex).tex_coord;
    const Vec2<Float<L>> turned =
        point * cos(angle_radians) + Vec2<Float<L>>{-point.y, point.x} * sin(angle_radians);
    return {point, turned * scale + offset};
  }
};

}  // namespace ingot::post
