// A shaded vertex, and the step from clip space to the window.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "raster/math/basic.hpp"
#include "raster/numerics.hpp"
#include "raster/pipeline/state.hpp"

namespace ingot::pipeline {

inline constexpr int pixel_subpixels = 1 << subpixel_bits;
inline constexpr int half_pixel_subpixels = pixel_subpixels / 2;

/// x and y are clipped this many half-viewports from the centre. That spares a full-screen
/// triangle, and keeps subpixel coordinates within 2^24 and edge products exact in a double.
inline constexpr float guard_band = 4;
inline constexpr int clip_plane_count = 6;

/// Set in `WindowVertex::flags`, above a bit for each clip plane that the vertex is outside.
inline constexpr std::uint32_t outside_any_plane = (1U << clip_plane_count) - 1;
inline constexpr std::uint32_t position_not_finite = 1U << clip_plane_count;
inline constexpr std::uint32_t cannot_project = 2U << clip_plane_count;

template <class F, class I, class U>
struct WindowPosition {
  I x_subpixels;
  I y_subpixels;
  F z;
  F inverse_w;
  U flags;
};

/// The order in which a shaded vertex is kept for the tiles.
namespace vertex_word {
inline constexpr int x_subpixels = 0;
inline constexpr int y_subpixels = 1;
inline constexpr int z = 2;
inline constexpr int inverse_w = 3;
inline constexpr int varyings = 4;
}  // namespace vertex_word

/// All that clipping needs.
struct WindowVertex {
  std::uint32_t flags = 0;
  Vec4<float> clip;
  std::vector<std::uint32_t> words;
};

/// Not negative inside the plane.
template <class F>
F plane_distance(int plane, const Vec4<F>& clip, bool depth_zero_to_one) {
  if (plane == 0 && depth_zero_to_one) return clip.z;
  const F extent = plane < 2 ? clip.w : clip.w * guard_band;
  const F coordinate = plane < 2 ? clip.z : clip[plane / 2 - 1];
  return plane % 2 == 0 ? extent + coordinate : extent - coordinate;
}

template <Lanes L>
WindowPosition<Float<L>, Int<L>, UInt<L>> project(const Vec4<Float<L>>& clip, const Rect& viewport,
                                                  bool depth_zero_to_one) {
  const Float<L> inverse_w = 1.0F / clip.w;
  const auto snap = [&](const Float<L>& coordinate, int origin, int size) {
    const float half = static_cast<float>(size) * 0.5F;
    const Float<L> ndc = at_most(at_least(coordinate * inverse_w, -guard_band), guard_band);
    return round_to_int((ndc * half + (static_cast<float>(origin) + half)) *
                        float{pixel_subpixels});
  };
  const auto is_finite = [](const Float<L>& x) {
    return abs(x) <= std::numeric_limits<float>::max();
  };

  UInt<L> flags = select((inverse_w > 0.0F) & is_finite(inverse_w), 0U, cannot_project);
  flags |= select(is_finite(clip.x) & is_finite(clip.y) & is_finite(clip.z) & is_finite(clip.w), 0U,
                  position_not_finite);
#pragma GCC unroll 6
  for (int plane = 0; plane < clip_plane_count; ++plane) {
    flags |= select(plane_distance(plane, clip, depth_zero_to_one) >= 0.0F, 0U, 1U << plane);
  }
  const Float<L> z = clip.z * inverse_w;
  return {snap(clip.x, viewport.x, viewport.width), snap(clip.y, viewport.y, viewport.height),
          depth_zero_to_one ? z : z * 0.5F + 0.5F, inverse_w, flags};
}

}  // namespace ingot::pipeline
