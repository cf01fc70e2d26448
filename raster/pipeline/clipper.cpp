#include "raster/pipeline/clipper.hpp"

#include <algorithm>
#include <bit>

namespace ingot::pipeline {
namespace {

float between(float from, float to, float t) {
  if (std::bit_cast<std::uint32_t>(from) == std::bit_cast<std::uint32_t>(to)) return from;
  return from + t * (to - from);
}

WindowVertex cut(const PreparedDraw& draw, int plane, const WindowVertex& inside,
                 const WindowVertex& outside) {
  const bool zero_to_one = draw.state().depth_zero_to_one;
  const float depth_inside = plane_distance(plane, inside.clip, zero_to_one);
  const float t = depth_inside / (depth_inside - plane_distance(plane, outside.clip, zero_to_one));
  const auto place =
      make_vec<4>([&](int i) { return between(inside.clip[i], outside.clip[i], t); });
  const float window_t = t * outside.clip.w / place.w;

  const auto window = project(broadcast<Scalar>(place), draw.viewport, zero_to_one);
  WindowVertex made{value_of(window.flags), place, inside.words};
  made.words[vertex_word::x_subpixels] = value_of(as_uint(window.x_subpixels));
  made.words[vertex_word::y_subpixels] = value_of(as_uint(window.y_subpixels));
  made.words[vertex_word::z] = value_of(raw_bits(window.z));
  made.words[vertex_word::inverse_w] = value_of(raw_bits(window.inverse_w));
  std::size_t word = vertex_word::varyings;
  for (const Interpolation mode : draw.interface->varyings) {
    made.words[word] = std::bit_cast<std::uint32_t>(
        between(std::bit_cast<float>(inside.words[word]), std::bit_cast<float>(outside.words[word]),
                mode == Interpolation::NoPerspective ? window_t : t));
    ++word;
  }
  return made;
}

}  // namespace

std::vector<WindowVertex> clip(const PreparedDraw& draw, std::vector<WindowVertex> polygon) {
  for (int plane = 0; plane < clip_plane_count; ++plane) {
    const auto is_inside = [&](const WindowVertex& v) { return (v.flags >> plane & 1U) == 0; };
    if (std::ranges::all_of(polygon, is_inside)) continue;
    std::vector<WindowVertex> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const WindowVertex& from = polygon[i];
      const WindowVertex& to = polygon[(i + 1) % polygon.size()];
      if (is_inside(from)) kept.push_back(from);
      if (is_inside(from) == is_inside(to)) continue;
      // Always from the inside, so that two triangles cut their shared edge at the same point.
      kept.push_back(is_inside(from) ? cut(draw, plane, from, to) : cut(draw, plane, to, from));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

}  // namespace ingot::pipeline
