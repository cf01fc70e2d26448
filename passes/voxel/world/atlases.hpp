// The textures that terrain is drawn with. Each is made once and shared.
#pragma once

#include <memory>

#include "raster/texture/texture.hpp"

namespace ingot::voxel {

inline constexpr int atlas_count = 2;
inline constexpr int atlas_side_texels = 128;
inline constexpr int tile_side_texels = 16;

/// RGBA8 with mip levels 0 to 3. Tiles are padded, so that no level bleeds at a tile's edge.
std::shared_ptr<const Texture> block_atlas(int index);

inline constexpr int color_map_side_texels = 16;
inline constexpr int color_map_count = 4;

/// RGBA8: the square maps above one another, by `ColorMap`; that of `None` is white. Filter it
/// linearly at the texel (0.5 + 15 * temperature, 0.5 + 15 * rain + 16 * map).
std::shared_ptr<const Texture> color_maps();

}  // namespace ingot::voxel
