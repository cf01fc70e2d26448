// The game's vertex formats, byte for byte, and meshes of quads made from them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raster/lanes/vec.hpp"
#include "raster/pipeline/mesh.hpp"

namespace ingot {

/// Red, green, blue and alpha.
using VertexColor = std::array<std::uint8_t, 4>;
/// UV1 or UV2.
using ShortPair = std::array<std::int16_t, 2>;
/// x, y and z, and a byte of padding.
using PackedNormal = std::array<std::int8_t, 4>;

inline constexpr VertexColor opaque_white{255, 255, 255, 255};
/// The UV1 of an entity that is neither hurt nor flashing.
inline constexpr ShortPair no_overlay{0, 10};

/// UV2, from light levels of 0 to 15.
constexpr ShortPair light_coordinates(int block, int sky) {
  return {static_cast<std::int16_t>(16 * block), static_cast<std::int16_t>(16 * sky)};
}
inline constexpr ShortPair open_sky_light = light_coordinates(0, 15);
inline constexpr ShortPair full_bright = light_coordinates(15, 15);

/// Each component is clamped to 1 either way, multiplied by 127 and truncated.
PackedNormal pack_normal(const Vec3<float>& normal);

enum class VertexFormat : std::uint8_t {
  Position,
  PositionColor,
  PositionTexColor,
  TextBackground,
  Text,
  Particle,
  Terrain,
  Entity,
  Cloud,
  Line,
  None,
};

struct PositionVertex {
  static constexpr VertexFormat format = VertexFormat::Position;
  Vec3<float> position;
};

struct PositionColorVertex {
  static constexpr VertexFormat format = VertexFormat::PositionColor;
  Vec3<float> position;
  VertexColor color = opaque_white;
};

struct PositionTexColorVertex {
  static constexpr VertexFormat format = VertexFormat::PositionTexColor;
  Vec3<float> position;
  Vec2<float> uv;
  VertexColor color = opaque_white;
};

struct TextBackgroundVertex {
  static constexpr VertexFormat format = VertexFormat::TextBackground;
  Vec3<float> position;
  VertexColor color = opaque_white;
  ShortPair light = open_sky_light;
};

struct TextVertex {
  static constexpr VertexFormat format = VertexFormat::Text;
  Vec3<float> position;
  VertexColor color = opaque_white;
  Vec2<float> uv;
  ShortPair light = open_sky_light;
};

struct ParticleVertex {
  static constexpr VertexFormat format = VertexFormat::Particle;
  Vec3<float> position;
  Vec2<float> uv;
  VertexColor color = opaque_white;
  ShortPair light = open_sky_light;
};

struct TerrainVertex {
  static constexpr VertexFormat format = VertexFormat::Terrain;
  Vec3<float> position;
  /// Holds the face's shade and ambient occlusion too: the shader ignores the normal.
  VertexColor color = opaque_white;
  Vec2<float> uv;
  ShortPair light = open_sky_light;
  PackedNormal normal{};
};

/// Items too.
struct EntityVertex {
  static constexpr VertexFormat format = VertexFormat::Entity;
  Vec3<float> position;
  VertexColor color = opaque_white;
  Vec2<float> uv;
  ShortPair overlay = no_overlay;
  ShortPair light = open_sky_light;
  /// Along the world's axes.
  PackedNormal normal{};
};

/// Up to 1.21.1.
struct CloudVertex {
  static constexpr VertexFormat format = VertexFormat::Cloud;
  Vec3<float> position;
  Vec2<float> uv;
  VertexColor color = opaque_white;
  PackedNormal normal{};
};

inline constexpr float line_width_pixels = 2.5F;

struct LineVertex {
  static constexpr VertexFormat format = VertexFormat::Line;
  Vec3<float> position;
  VertexColor color = opaque_white;
  /// Along the line.
  PackedNormal normal{};
  /// Before 1.21.11 it is a uniform.
  float width = line_width_pixels;
};

/// A mesh with this format's attributes and stride, and no vertices.
const Mesh& vertex_layout(VertexFormat format);

/// The two triangles of a quad.
inline constexpr std::array<std::uint32_t, 6> quad_corners{0, 1, 2, 2, 3, 0};

/// Four vertices to a quad, anticlockwise from its front.
std::shared_ptr<const Mesh> quad_mesh(VertexFormat format, std::span<const std::byte> vertices);

/// For `VertexFormat::None`.
std::shared_ptr<const Mesh> quads_without_attributes(int quads);

/// Two ends to a line. Each end becomes two vertices, which the vertex shader moves apart.
std::shared_ptr<const Mesh> line_mesh(std::span<const LineVertex> ends);

template <class CoreVertex>
std::shared_ptr<const Mesh> quad_mesh(const std::vector<CoreVertex>& vertices) {
  return quad_mesh(CoreVertex::format, std::as_bytes(std::span(vertices)));
}

}  // namespace ingot
