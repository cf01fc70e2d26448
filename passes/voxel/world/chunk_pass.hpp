// The passes among which a chunk's faces are shared out. Each has its own state and stages.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ingot::voxel {

/// In drawing order.
enum class ChunkPass : std::uint8_t {
  Opaque,        ///< Solid blocks.
  TopSoil,       ///< Soil under tinted grass.
  BlendNoCull,   ///< Blended and two-sided: flowers and reeds.
  OpaqueNoCull,  ///< Cut out and two-sided: tall grass and leaves.
  Liquid,
  Transparent,  ///< Glass.
  Meta,         ///< Markers that show only on request.
};

/// By `ChunkPass`.
inline constexpr std::array<std::string_view, 7> chunk_pass_names{
    "Opaque", "TopSoil", "BlendNoCull", "OpaqueNoCull", "Liquid", "Transparent", "Meta"};

constexpr std::string_view name_of(ChunkPass pass) {
  return chunk_pass_names[static_cast<std::size_t>(pass)];
}

}  // namespace ingot::voxel
