// The atlas, light and fog: shading.glsl.
#pragma once

#include "passes/raycaster/canvas.hpp"
#include "passes/raycaster/memory.hpp"

namespace ingot::raycaster {

template <Lanes L>
using Rgb = Vec3<Float<L>>;

template <Lanes L>
Rgb<L> rgb_of(const UInt<L>& texel) {
  return unpack_rgba8(texel).xyz();
}

/// A texel of the atlas is clear, glowing or plain, by its alpha.
template <Lanes L>
Mask<L> is_clear(const UInt<L>& texel) {
  return as_int(texel >> 24) < 64;
}

template <Lanes L>
Mask<L> glows(const UInt<L>& texel) {
  return as_int(texel >> 24) < 192;
}

/// `tint()` is called only if some texel glows.
template <Lanes L>
Rgb<L> lit(const UInt<L>& texel, const auto& tint, const auto& light) {
  const Rgb<L> color = rgb_of(texel);
  if (!any_lane(glows(texel))) return color * light;
  return select(glows(texel), tint() * color.x + color.y, color * light);
}

template <Lanes L>
Rgb<L> fogged(const Rgb<L>& color, const Float<L>& depth) {
  const Float<L> clearness = at_least(1.0F - depth / view_range, 0.0F);
  return mix(Vec3<float>{0.03F, 0.035F, 0.07F}, color, clearness * sqrt(clearness));
}

/// What the passes that draw on the canvas all read.
struct Scenery {
  explicit Scenery(const Resources& resources)
      : memory(resources),
        canvas(resources),
        atlas(resources, "AtlasSampler"),
        lamps(bind_sampler(resources, "MemorySampler")) {}

  Memory memory;
  Canvas canvas;
  Image atlas;
  BoundSampler lamps;

  template <Lanes L>
  [[nodiscard]] Rgb<L> light_at(const Vec2<Float<L>>& place, const Float<L>& depth) const {
    const Vec2<Float<L>> texel =
        at_most(at_least(place, 0.5F), 255.5F) + Vec2<float>{0, Row::level};
    const Rgb<L> glow = texture(lamps, texel * (1.0F / memory_size)).xyz();
    const Float<L> lantern = 1.0F / (1.0F + depth * depth * 0.3F);
    return Vec3<float>{0.2F, 0.22F, 0.32F} + glow * 1.9F + Vec3<float>{0.5F, 0.42F, 0.3F} * lantern;
  }
};

}  // namespace ingot::raycaster
