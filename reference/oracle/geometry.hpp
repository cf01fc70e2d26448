// The oracle's triangles: "Triangles" and "Interpolation" of docs/numerics.md, step by step.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "raster/pipeline/state.hpp"
#include "raster/program/program.hpp"

namespace ingot::oracle {

struct Vertex {
  /// In clip space.
  std::array<float, 4> position{};
  /// Bits, since flat varyings may be integers.
  std::vector<std::uint32_t> varyings;
};

/// The polygon that is left of a triangle, perhaps empty. All its vertices have the flat varyings
/// of the triangle's last.
std::vector<Vertex> clip(const std::array<const Vertex*, 3>& triangle,
                         std::span<const Interpolation> modes, const DrawState& state);

/// A clipped triangle in window space.
class Triangle {
 public:
  /// Nothing if it is dropped or culled. `depth_format` sets the unit of polygon offset.
  static std::optional<Triangle> set_up(std::array<Vertex, 3> vertices, const Rect& viewport,
                                        const DrawState& state, Format depth_format);

  [[nodiscard]] bool faces_front() const { return area_ > 0; }
  /// Holds every covered pixel.
  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] bool covers(int x, int y) const;
  [[nodiscard]] std::array<float, 4> frag_coord(int x, int y) const;
  [[nodiscard]] std::uint32_t varying(std::size_t index, Interpolation mode, int x, int y) const;

 private:
  using Values = std::array<float, 3>;

  [[nodiscard]] float slope(float d1, float d2, int x, int y) const;
  [[nodiscard]] float linear(const Values& a, int x, int y) const;
  [[nodiscard]] float depth_offset(const PolygonOffset& offset, Format depth_format) const;

  std::array<Vertex, 3> vertices_;
  std::array<std::int64_t, 3> x_subpixels_{};
  std::array<std::int64_t, 3> y_subpixels_{};
  std::int64_t area_ = 0;
  Values q_{};
  Values z_{};
  /// z at vertex 0, with the polygon offset.
  float first_z_ = 0;
  float b1x_ = 0;
  float b1y_ = 0;
  float b2x_ = 0;
  float b2y_ = 0;
};

/// clamp(value, low, high), and `low` for a NaN.
inline float clamped(float value, float low, float high) {
  if (value >= high) return high;
  return value > low ? value : low;
}

}  // namespace ingot::oracle
