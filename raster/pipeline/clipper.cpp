#include "raster/pipeline/clipper.hpp"

#include <bit>

namespace ingot::pipeline {
namespace {

float between(float from, float to, float t) {
  if (std::bit_cast<std::uint32_t>(from) == std::bit_cast<std::uint32_t>(to)) return from;
  return from + t * (to - from);
}

}  // namespace

std::vector<const WindowVertex*> Clipper::clip(const PreparedDraw& draw,
                                               const std::array<const WindowVertex*, 3>& triangle) {
  std::vector<const WindowVertex*> polygon(triangle.begin(), triangle.end());
  std::vector<const WindowVertex*> kept;
  for (int plane = 0; plane < clip_plane_count; ++plane) {
    const auto is_inside = [&](const WindowVertex* v) { return (v->flags >> plane & 1U) == 0; };
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const WindowVertex* from = polygon[i];
      const WindowVertex* to = polygon[(i + 1) % polygon.size()];
      if (is_inside(from)) kept.push_back(from);
      if (is_inside(from) == is_inside(to)) continue;
      // Always from the inside, so that two triangles cut their shared edge at the same point.
      kept.push_back(is_inside(from) ? cut(draw, plane, *from, *to) : cut(draw, plane, *to, *from));
    }
    polygon.swap(kept);
  }
  return polygon;
}

const WindowVertex* Clipper::cut(const PreparedDraw& draw, int plane, const WindowVertex& inside,
                                 const WindowVertex& outside) {
  const bool zero_to_one = draw.state().depth_zero_to_one;
  const float depth_inside = plane_distance(plane, inside.clip, zero_to_one);
  const float t = depth_inside / (depth_inside - plane_distance(plane, outside.clip, zero_to_one));
  const auto clip = make_vec<4>([&](int i) { return between(inside.clip[i], outside.clip[i], t); });
  const float window_t = t * outside.clip.w / clip.w;

  NewVertex& made = vertices_.emplace_back();
  const std::vector<Interpolation>& modes = draw.interface->varyings;
  made.varyings.resize(modes.size());
  for (std::size_t i = 0; i < modes.size(); ++i) {
    made.varyings[i] = std::bit_cast<std::uint32_t>(
        between(std::bit_cast<float>(inside.varyings[i]), std::bit_cast<float>(outside.varyings[i]),
                modes[i] == Interpolation::NoPerspective ? window_t : t));
  }
  const auto window = project(broadcast<Scalar>(clip), draw.viewport, zero_to_one);
  made.vertex = {{value_of(window.x_subpixels), value_of(window.y_subpixels), value_of(window.z),
                  value_of(window.inverse_w), value_of(window.flags)},
                 clip,
                 made.varyings.data()};
  return &made.vertex;
}

}  // namespace ingot::pipeline
