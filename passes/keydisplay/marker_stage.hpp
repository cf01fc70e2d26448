// core/rendertype_item_entity_translucent_cull.vsh of data/keydisplay, bit for bit.
#pragma once

#include "passes/core/lit_stages.hpp"
#include "passes/keydisplay/keys.hpp"

namespace ingot::keydisplay {

/// Moves each marker's quad onto its key's pixel. Other items are drawn as usual.
class MarkerVertex {
 public:
  template <Lanes L>
  using Attributes = core::EntityAttributes<L>;
  template <Lanes L>
  using Varyings = core::LitVaryings<L>;

  MarkerVertex(const Resources& resources, const core::StageOptions& options)
      : place_item_(resources, options),
        atlas_(bind_sampler(resources, "Sampler0")),
        screen_size_(read_uniform<Vec2<float>>(resources, "Globals", 0)) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    const Varyings<L> item = place_item_(in, vertex);
    const Vec4<Int<L>> texel = bytes_of(texture_lod<L>(atlas_, {.uv = in.uv}, 0.0F));
    const Mask<L> is_marker =
        has_bytes(texel, held_rgb, marker_alpha) | has_bytes(texel, released_rgb, marker_alpha);

    const Int<L> corner = vertex.id & 3;
    const Vec2<Int<L>> pixel{bytes_of(in.color).z + (corner >> 1),
                             select((corner == 0) | (corner == 3), 1, 0)};
    const Vec2<Float<L>> clip = to_float(pixel) * 2.0F / screen_size_ - 1.0F;
    vertex.position =
        select(is_marker, Vec4<Float<L>>{clip.x, clip.y, -1.0F, 1.0F}, vertex.position);
    return {select(is_marker, before_any_fog, item.fog_distances),
            select(is_marker, opaque_tint, item.color), item.uv};
  }

 private:
  /// The GLSL gives the reasons.
  static constexpr float before_any_fog = -4096;
  static constexpr Vec4<float> opaque_tint{1, 1, 1, 2};

  core::ItemVertexStage place_item_;
  BoundSampler atlas_;
  Vec2<float> screen_size_;
};

}  // namespace ingot::keydisplay
