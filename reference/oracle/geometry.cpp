#include "reference/oracle/geometry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ingot::oracle {
namespace {

constexpr std::int64_t subpixels = 1 << subpixel_bits;
/// How far clip space reaches past the viewport's half width.
constexpr float guard_band = 4;

std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
float float_of(std::uint32_t bits) { return std::bit_cast<float>(bits); }

std::int64_t centre(int pixel) { return subpixels * pixel + subpixels / 2; }

float distance_to_plane(const Vertex& vertex, std::size_t plane, const DrawState& state) {
  const auto [x, y, z, w] = vertex.position;
  const float edge = guard_band * w;
  return std::array{
      state.depth_zero_to_one ? z : w + z, w - z, edge + x, edge - x, edge + y, edge - y}[plane];
}

float between(float inside, float outside, float t) {
  return bits_of(inside) == bits_of(outside) ? inside : inside + t * (outside - inside);
}

Vertex crossing(const Vertex& inside, const Vertex& outside, std::size_t plane,
                std::span<const Interpolation> modes, const DrawState& state) {
  const float distance = distance_to_plane(inside, plane, state);
  const float t = distance / (distance - distance_to_plane(outside, plane, state));
  Vertex result = inside;
  for (std::size_t i = 0; i < 4; ++i) {
    result.position[i] = between(inside.position[i], outside.position[i], t);
  }
  const float screen_t = t * outside.position[3] / result.position[3];
  for (std::size_t i = 0; i < modes.size(); ++i) {
    if (modes[i] == Interpolation::Flat) continue;
    result.varyings[i] =
        bits_of(between(float_of(inside.varyings[i]), float_of(outside.varyings[i]),
                        modes[i] == Interpolation::Smooth ? t : screen_t));
  }
  return result;
}

std::int64_t snap(float normalized, int origin, int extent) {
  const float half = static_cast<float>(extent) * 0.5F;
  const float n = clamped(normalized, -guard_band, guard_band);
  return std::llrint((n * half + (static_cast<float>(origin) + half)) * float{subpixels});
}

}  // namespace

std::vector<Vertex> clip(const std::array<const Vertex*, 3>& triangle,
                         std::span<const Interpolation> modes, const DrawState& state) {
  std::vector<Vertex> polygon;
  for (const Vertex* vertex : triangle) {
    if (!std::ranges::all_of(vertex->position, [](float v) { return std::isfinite(v); })) return {};
    polygon.push_back(*vertex);
    for (std::size_t i = 0; i < modes.size(); ++i) {
      if (modes[i] == Interpolation::Flat) polygon.back().varyings[i] = triangle[2]->varyings[i];
    }
  }
  for (std::size_t plane = 0; plane < 6; ++plane) {
    const auto is_inside = [&](const Vertex& v) { return distance_to_plane(v, plane, state) >= 0; };
    if (std::ranges::all_of(polygon, is_inside)) continue;
    std::vector<Vertex> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vertex& from = polygon[i];
      const Vertex& to = polygon[(i + 1) % polygon.size()];
      if (is_inside(from)) kept.push_back(from);
      if (is_inside(from) && !is_inside(to))
        kept.push_back(crossing(from, to, plane, modes, state));
      if (!is_inside(from) && is_inside(to))
        kept.push_back(crossing(to, from, plane, modes, state));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

std::optional<Triangle> Triangle::set_up(std::array<Vertex, 3> vertices, const Rect& viewport,
                                         const DrawState& state, Format depth_format) {
  Triangle t;
  auto& xs = t.x_subpixels_;
  auto& ys = t.y_subpixels_;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [x, y, z, w] = vertices[i].position;
    const float q = 1 / w;
    if (!std::isfinite(q) || q <= 0) return std::nullopt;
    xs[i] = snap(x * q, viewport.x, viewport.width);
    ys[i] = snap(y * q, viewport.y, viewport.height);
    t.z_[i] = state.depth_zero_to_one ? z * q : z * q * 0.5F + 0.5F;
    t.q_[i] = q;
  }
  t.area_ = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]);
  if (t.area_ == 0 || state.cull == (t.faces_front() ? Cull::Front : Cull::Back))
    return std::nullopt;

  const float k = float{subpixels} / static_cast<float>(t.area_);
  t.b1x_ = static_cast<float>(ys[2] - ys[0]) * k;
  t.b1y_ = static_cast<float>(xs[0] - xs[2]) * k;
  t.b2x_ = static_cast<float>(ys[0] - ys[1]) * k;
  t.b2y_ = static_cast<float>(xs[1] - xs[0]) * k;
  t.first_z_ = t.z_[0];
  if (state.polygon_offset.factor != 0 || state.polygon_offset.units != 0) {
    t.first_z_ += t.depth_offset(state.polygon_offset, depth_format);
  }
  t.vertices_ = std::move(vertices);
  return t;
}

float Triangle::depth_offset(const PolygonOffset& offset, Format depth_format) const {
  const float d1 = z_[1] - z_[0];
  const float d2 = z_[2] - z_[0];
  const float m = std::fmax(std::abs(d1 * b1x_ + d2 * b2x_), std::abs(d1 * b1y_ + d2 * b2y_));
  const float largest = std::fmax(std::fmax(std::abs(z_[0]), std::abs(z_[1])), std::abs(z_[2]));
  float r = float_of(bits_of(largest) & 0x7f800000U) * 0x1p-23F;
  if (depth_format == Format::Depth16) r = 0x1p-16F;
  if (depth_format == Format::Depth24) r = 0x1p-24F;
  return offset.factor * m + offset.units * r;
}

Rect Triangle::bounds() const {
  const auto pixel = [](std::int64_t position) {
    return static_cast<int>(position >> subpixel_bits);
  };
  const auto [left, right] = std::ranges::minmax(x_subpixels_);
  const auto [bottom, top] = std::ranges::minmax(y_subpixels_);
  return {pixel(left), pixel(bottom), pixel(right) - pixel(left) + 1,
          pixel(top) - pixel(bottom) + 1};
}

bool Triangle::covers(int x, int y) const {
  for (std::size_t from = 0; from < 3; ++from) {
    // Walking anticlockwise, the inside is on the left hand.
    const std::size_t to = (from + (faces_front() ? 1 : 2)) % 3;
    const std::int64_t dx = x_subpixels_[to] - x_subpixels_[from];
    const std::int64_t dy = y_subpixels_[to] - y_subpixels_[from];
    const std::int64_t side =
        dx * (centre(y) - y_subpixels_[from]) - dy * (centre(x) - x_subpixels_[from]);
    const bool is_left_edge = dy < 0;
    const bool is_bottom_edge = dy == 0 && dx > 0;
    if (side < 0 || (side == 0 && !is_left_edge && !is_bottom_edge)) return false;
  }
  return true;
}

float Triangle::slope(float d1, float d2, int x, int y) const {
  const float dx = static_cast<float>(centre(x) - x_subpixels_[0]) / float{subpixels};
  const float dy = static_cast<float>(centre(y) - y_subpixels_[0]) / float{subpixels};
  return std::fma(d1 * b1x_ + d2 * b2x_, dx, (d1 * b1y_ + d2 * b2y_) * dy);
}

float Triangle::linear(const Values& a, int x, int y) const {
  return slope(a[1] - a[0], a[2] - a[0], x, y) + a[0];
}

std::array<float, 4> Triangle::frag_coord(int x, int y) const {
  const float z = slope(z_[1] - z_[0], z_[2] - z_[0], x, y) + first_z_;
  return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, clamped(z, 0, 1),
          linear(q_, x, y)};
}

std::uint32_t Triangle::varying(std::size_t index, Interpolation mode, int x, int y) const {
  const auto at = [&](std::size_t vertex) { return vertices_[vertex].varyings[index]; };
  if (at(0) == at(1) && at(0) == at(2)) return at(0);
  const Values a{float_of(at(0)), float_of(at(1)), float_of(at(2))};
  if (mode == Interpolation::NoPerspective) return bits_of(linear(a, x, y));
  const float numerator = slope((a[1] - a[0]) * q_[1], (a[2] - a[0]) * q_[2], x, y);
  return bits_of(std::fma(numerator, 1 / linear(q_, x, y), a[0]));
}

}  // namespace ingot::oracle
