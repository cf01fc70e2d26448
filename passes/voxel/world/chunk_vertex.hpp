// The one vertex format of every chunk pass.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "raster/pipeline/mesh.hpp"

namespace ingot::voxel {

inline constexpr int position_steps_per_block = 128;
inline constexpr int liquid_depth_steps_per_block = 4;

/// Each comment starts with the attribute as GLSL declares it.
struct ChunkVertex {
  /// `vec3 Position`: from the draw's origin, in steps.
  std::array<std::int16_t, 3> position{};
  /// `vec2 Climate`: temperature and rain, from 0 to 1.
  std::array<std::uint8_t, 2> climate{};
  /// `vec2 Uv`: in texels of the atlas.
  std::array<std::int16_t, 2> uv{};
  /// `vec2 Uv2`: for TopSoil, the grass to tint and mix over `Uv` by its alpha. For Liquid, the
  /// lowest corner of the tile, within which `Uv` may scroll.
  std::array<std::int16_t, 2> uv2{};
  /// `vec4 Light`: block light in rgb and sun in a, with corner occlusion multiplied in.
  std::array<std::uint8_t, 4> light{};
  /// `int Flags`: see `vertex_flags`.
  std::int32_t flags = 0;
};
static_assert(sizeof(ChunkVertex) == 24);

inline std::vector<VertexAttribute> chunk_vertex_attributes() {
  return {{"Position", AttributeType::Int16, 3, offsetof(ChunkVertex, position)},
          {"Climate", AttributeType::Unorm8, 2, offsetof(ChunkVertex, climate)},
          {"Uv", AttributeType::Int16, 2, offsetof(ChunkVertex, uv)},
          {"Uv2", AttributeType::Int16, 2, offsetof(ChunkVertex, uv2)},
          {"Light", AttributeType::Unorm8, 4, offsetof(ChunkVertex, light)},
          {"Flags", AttributeType::Int32, 1, offsetof(ChunkVertex, flags)}};
}

/// What tints a vertex, by its climate. See `color_maps`.
enum class ColorMap : std::uint8_t { None, Grass, Foliage, Water };

enum class WindMode : std::uint8_t {
  None,
  Plant,   ///< Bends by its wind data, which is 0 at the root.
  Leaves,  ///< Sways a little, as a whole.
  Wave,    ///< On the surface of a liquid.
};

struct BitField {
  int shift = 0;
  int bits = 1;

  /// For an int, or for lanes of them.
  template <class Integer>
  [[nodiscard]] constexpr Integer read(const Integer& flags) const {
    return (flags >> shift) & ((1 << bits) - 1);
  }
  [[nodiscard]] constexpr std::int32_t holding(int value) const { return value << shift; }
};

namespace vertex_flags {
inline constexpr BitField glow{0, 8};
/// Pulls a face toward the camera, off the one that it lies on.
inline constexpr BitField z_offset{8, 3};
inline constexpr BitField reflective{11, 1};
/// Near detail, which fades out before it is culled.
inline constexpr BitField lod0{12, 1};
/// Each component of the normal, plus 1. It is along an axis; plants face up.
inline constexpr BitField normal_x{13, 2};
inline constexpr BitField normal_y{15, 2};
inline constexpr BitField normal_z{17, 2};
inline constexpr BitField color_map{19, 2};
inline constexpr BitField wind_mode{21, 2};
/// Height above the root, in half blocks.
inline constexpr BitField wind_data{23, 3};
/// The mean depth of the liquid around the corner, in steps.
inline constexpr BitField liquid_depth{26, 5};
}  // namespace vertex_flags

}  // namespace ingot::voxel
