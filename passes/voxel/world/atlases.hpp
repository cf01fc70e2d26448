// The textures that terrain is drawn with. Each is made once and shared.
#pragma once

#include <cstdint>
#include <memory>

#include "raster/texture/texture.hpp"

namespace ingot::voxel {

inline constexpr int atlas_count = 2;
inline constexpr int atlas_side_texels = 128;
inline constexpr int tile_side_texels = 16;

/// Each atlas takes the next sixteen.
enum class Tile : std::uint8_t {
  Stone,
  Soil,
  GrassTop,
  GrassFringe,
  Sand,
  Gravel,
  Snow,
  OakLog,
  BirchLog,
  SpruceLog,
  LogEnd,
  OakLeaves,
  BirchLeaves,
  SpruceLeaves,
  FarLeaves,
  TallGrass,
  Poppy,
  Dandelion,
  Cornflower,
  Reeds,
  Water,
  Glass,
  RedGlass,
  BlueGlass,
  Planks,
  Bricks,
  RoofTiles,
  Lamp,
  Crystal,
  Marker,
};

struct TilePlace {
  int atlas = 0;
  /// Of its top left, which is its lowest texel.
  int u = 0;
  int v = 0;
};

constexpr TilePlace place_of(Tile tile) {
  constexpr int cell = 2 * tile_side_texels;
  constexpr int padding = tile_side_texels / 2;
  constexpr int across = atlas_side_texels / cell;
  const int index = static_cast<int>(tile);
  return {index / (across * across), index % across * cell + padding,
          index / across % across * cell + padding};
}

/// RGBA8 with mip levels 0 to 3. Tiles are padded, so that no level bleeds at a tile's edge.
std::shared_ptr<const Texture> block_atlas(int index);

inline constexpr int color_map_side_texels = 16;
inline constexpr int color_map_count = 4;

/// RGBA8: the square maps above one another, by `ColorMap`; that of `None` is white. Filter it
/// linearly at the texel (0.5 + 15 * temperature, 0.5 + 15 * rain + 16 * map).
std::shared_ptr<const Texture> color_maps();

}  // namespace ingot::voxel
