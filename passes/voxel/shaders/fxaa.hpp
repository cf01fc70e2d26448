// Timothy Lottes's FXAA 3, with the search steps of its quality preset 29, as include/fxaa.glsl has
// it.
#pragma once

#include <array>

#include "raster/program/native.hpp"

namespace ingot::voxel {

class Fxaa {
 public:
  explicit Fxaa(const Resources& resources)
      : luma_(bind_sampler(resources, "Luma")),
        smooth_luma_(bind_sampler(resources, "SmoothLuma")) {}

  /// How far to move a bilinear read of the pixel at `uv`, so that it blends across an edge.
  template <Lanes L>
  Vec2<Float<L>> shift(const Vec2<Float<L>>& uv, const Vec2<float>& texel) const {
    const auto luma_at = [&](float x, float y) {
      return texture(luma_, uv + texel * Vec2<float>{x, y}).x;
    };
    const Float<L> centre = luma_at(0, 0);
    const Float<L> west = luma_at(-1, 0);
    const Float<L> east = luma_at(1, 0);
    const Float<L> south = luma_at(0, -1);
    const Float<L> north = luma_at(0, 1);
    const Float<L> brightest = max(max(max(west, east), max(south, north)), centre);
    const Float<L> contrast = brightest - min(min(min(west, east), min(south, north)), centre);
    const Mask<L> on_edge = !(contrast < max(brightest * 0.166F, 0.0833F));
    if (!any_lane(on_edge)) return {};

    const Float<L> south_west = luma_at(-1, -1);
    const Float<L> south_east = luma_at(1, -1);
    const Float<L> north_west = luma_at(-1, 1);
    const Float<L> north_east = luma_at(1, 1);
    const Float<L> bend_y = abs(south_west + north_west - west * 2.0F) +
                            abs(south + north - centre * 2.0F) * 2.0F +
                            abs(south_east + north_east - east * 2.0F);
    const Float<L> bend_x = abs(south_west + south_east - south * 2.0F) +
                            abs(west + east - centre * 2.0F) * 2.0F +
                            abs(north_west + north_east - north * 2.0F);
    const Mask<L> horizontal = bend_y >= bend_x;
    const Float<L> low = select(horizontal, south, west) - centre;
    const Float<L> high = select(horizontal, north, east) - centre;
    const Mask<L> toward_low = abs(low) >= abs(high);
    const Float<L> rise = select(toward_low, low, high);
    const Vec2<float> right{texel.x, 0};
    const Vec2<float> up{0, texel.y};
    const Vec2<Float<L>> across = select(horizontal, up, right) * select(toward_low, -1.0F, 1.0F);

    const Edge<L> edge{uv + across * 0.5F, select(horizontal, right, up), centre + rise * 0.5F,
                       select(on_edge, abs(rise) * 0.25F, 0.0F)};
    const Vec2<Float<L>> back = edge_end(edge, -1);
    const Vec2<Float<L>> ahead = edge_end(edge, 1);
    const Vec2<Float<L>> nearer = select(back.x < ahead.x, back, ahead);
    const Float<L> stair =
        select(nearer.y * rise > 0.0F, 0.5F - nearer.x / (back.x + ahead.x), 0.0F);

    const Float<L> around = ((west + east + south + north) * 2.0F +
                             (south_west + south_east + north_west + north_east)) /
                            12.0F;
    const Float<L> speck = smoothstep(0.0F, 1.0F, abs(around - centre) / contrast);
    return select(on_edge, across * max(stair, speck * speck * 0.5F), 0.0F);
  }

 private:
  template <Lanes L>
  struct Edge {
    /// On the border between the two sides, and the step of one pixel along it.
    Vec2<Float<L>> uv;
    Vec2<Float<L>> along;
    Float<L> luma;
    /// 0 in a lane that has no edge to follow.
    Float<L> tolerance;
  };

  /// The distance in pixels to where the edge ends, and how the luma differs there.
  template <Lanes L>
  Vec2<Float<L>> edge_end(const Edge<L>& edge, float side) const {
    static constexpr std::array<float, 12> search_steps{1, 1.5F, 2, 2, 2, 2, 2, 2, 2, 2, 4, 8};
    Vec2<Float<L>> end;
    float pixels = 0;
    for (const float step : search_steps) {
      const Mask<L> searching = abs(end.y) < edge.tolerance;
      if (!any_lane(searching)) break;
      pixels += step;
      const Float<L> luma = texture(smooth_luma_, edge.uv + edge.along * (pixels * side)).x;
      end = select(searching, Vec2<Float<L>>{pixels, luma - edge.luma}, end);
    }
    return end;
  }

  BoundSampler luma_;
  BoundSampler smooth_luma_;
};

}  // namespace ingot::voxel
