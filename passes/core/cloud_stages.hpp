// The clouds of 1.21.6 and later. They match core/clouds.vsh and .fsh in data/base, bit for bit.
#pragma once

#include "passes/core/clouds.hpp"
#include "passes/core/stage_inputs.hpp"

namespace ingot::core {

template <Lanes L>
struct CloudVaryings {
  Float<L> reach;
  Vec4<Float<L>> color;

  void visit(auto& field) {
    field(reach);
    field(color);
  }
};

class CloudVertexStage {
 public:
  template <Lanes L>
  using Attributes = NoFields<L>;
  template <Lanes L>
  using Varyings = CloudVaryings<L>;

  CloudVertexStage(const Resources& resources, const StageOptions& options)
      : project_(resources, options),
        faces_(bind_sampler(resources, "CloudFaces")),
        row_texels_(value_of(faces_.size.x)),
        color_(read_uniform<Vec4<float>>(resources, "CloudInfo", 0)),
        offset_(read_uniform<Vec3<float>>(resources, "CloudInfo", 16)),
        cell_size_(read_uniform<Vec3<float>>(resources, "CloudInfo", 32)),
        face_alpha_(options.rules.cloud_color_has_alpha ? 1 : cloud_alpha) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& /*in*/, Vertex<L>& vertex) const {
    const Int<L> first = (vertex.id >> 2) * 3;
    const Int<L> flags = byte_at<L>(first + 2);
    Int<L> corners = cloud_corners.back();
    Float<L> shade = cloud_shades.back();
    for (int side = 0; side < std::ssize(cloud_corners) - 1; ++side) {
      corners = select((flags & 7) == side, cloud_corners[side], corners);
      shade = select((flags & 7) == side, cloud_shades[side], shade);
    }
    shade = select((flags & 32) != 0, 1.0F, shade);
    const Int<L> corner = corners >> (((vertex.id & 3) ^ ((flags >> 4 & 1) * 3)) * 3);
    const Vec3<Int<L>> cell{byte_at<L>(first) * 2 + (flags >> 7 & 1) + (corner & 1),
                            corner >> 1 & 1,
                            byte_at<L>(first + 1) * 2 + (flags >> 6 & 1) + (corner >> 2 & 1)};
    const Vec3<Float<L>> position = to_float(cell) * cell_size_ + offset_;
    vertex.position = project_(position);
    return {length(position), Vec4<Float<L>>{shade, shade, shade, face_alpha_} * color_};
  }

 private:
  template <Lanes L>
  [[nodiscard]] Int<L> byte_at(const Int<L>& index) const {
    const Int<L> row = index / row_texels_;
    return as_int(raw_bits(texture_fetch<L>(faces_, {index - row * row_texels_, row}).x));
  }

  Projector project_;
  BoundSampler faces_;
  int row_texels_;
  Vec4<float> color_;
  Vec3<float> offset_;
  Vec3<float> cell_size_;
  float face_alpha_;
};

struct CloudFragmentStage {
  Vec2<float> fade;

  explicit CloudFragmentStage(const Resources& resources)
      : fade{0, read_uniform<float>(resources, "Fog", 36)} {}

  template <Lanes L>
  void operator()(const CloudVaryings<L>& in, Fragment<L>& out) const {
    out.color = vec4(in.color.xyz(), in.color.w * (1.0F - Fog::ramp(in.reach, fade)));
  }
};

}  // namespace ingot::core
