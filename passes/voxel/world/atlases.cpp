#include "passes/voxel/world/atlases.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/png.hpp"
#include "passes/pack/store/file_tree.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot::voxel {
namespace {

constexpr int atlas_levels = 4;

/// By `Tile`, among the base pack's textures. Those under block/ are the built-in world's too.
constexpr std::array<std::string_view, static_cast<std::size_t>(Tile::Marker) + 1> tile_files{
    "block/stone",
    "block/dirt",
    "block/grass_block_top",
    "voxel/grass_fringe",
    "block/sand",
    "block/gravel",
    "block/snow",
    "block/oak_log",
    "block/birch_log",
    "block/spruce_log",
    "block/oak_log_top",
    "block/oak_leaves",
    "block/birch_leaves",
    "block/spruce_leaves",
    "voxel/far_leaves",
    "block/short_grass",
    "block/poppy",
    "block/dandelion",
    "block/cornflower",
    "voxel/reeds",
    "block/water_still",
    "block/glass",
    "block/red_stained_glass",
    "voxel/blue_glass",
    "voxel/planks",
    "voxel/bricks",
    "voxel/roof_tiles",
    "voxel/lamp",
    "voxel/crystal",
    "voxel/marker"};

/// The tile's edge texels fill the padding around it.
void paste_tile(Texture& atlas, const Texture& picture, const TilePlace& place) {
  constexpr int padding = tile_side_texels / 2;
  const auto inside = [](int position) { return std::clamp(position, 0, tile_side_texels - 1); };
  for (int y = -padding; y < tile_side_texels + padding; ++y) {
    for (int x = -padding; x < tile_side_texels + padding; ++x) {
      atlas.set_texel(place.u + x, place.v + y, picture.texel(inside(x), inside(y)));
    }
  }
}

/// Smaller levels would mix neighbouring tiles.
Texture with_atlas_levels(const Texture& atlas) {
  const Texture all = atlas.with_mipmaps();
  Texture kept(Format::Rgba8, atlas.width(), atlas.height(), atlas_levels);
  for (int level = 0; level < atlas_levels; ++level) {
    for (int y = 0; y < kept.height(level); ++y) {
      for (int x = 0; x < kept.width(level); ++x)
        kept.set_texel(x, y, all.texel(x, y, level), level);
    }
  }
  return kept;
}

std::array<std::shared_ptr<const Texture>, atlas_count> make_atlases() {
  const FloatEnvironment environment;
  const std::unique_ptr<FileTree> base = open_built_in("base");
  std::array<std::shared_ptr<const Texture>, atlas_count> atlases;
  for (int index = 0; index < atlas_count; ++index) {
    Texture atlas(Format::Rgba8, atlas_side_texels, atlas_side_texels);
    for (std::size_t tile = 0; tile < tile_files.size(); ++tile) {
      const TilePlace place = place_of(static_cast<Tile>(tile));
      if (place.atlas != index) continue;
      const std::string file = fmt::format("assets/minecraft/textures/{}.png", tile_files[tile]);
      paste_tile(atlas, decode_png(base->read(file, Limit::FileBytes), file, FirstRow::Top).texture,
                 place);
    }
    atlases[index] = std::make_shared<const Texture>(with_atlas_levels(atlas));
  }
  return atlases;
}

/// 0xRRGGBB at the extremes of climate.
struct MapCorners {
  std::uint32_t cold_dry;
  std::uint32_t hot_dry;
  std::uint32_t cold_wet;
  std::uint32_t hot_wet;
};

/// By `ColorMap`.
constexpr std::array<MapCorners, color_map_count> map_corners{{
    {0xffffff, 0xffffff, 0xffffff, 0xffffff},
    {0x93b078, 0xd2c85a, 0x5aa86e, 0x6fc83c},
    {0x4f8a62, 0xffa030, 0x2c7a58, 0x4cb82a},
    {0x4a86c8, 0x3fb4d2, 0x3468b4, 0x2ea6be},
}};

Texture make_color_maps() {
  constexpr int last = color_map_side_texels - 1;
  std::vector<std::uint32_t> words;
  for (const MapCorners& map : map_corners) {
    for (std::uint32_t rain = 0; rain <= last; ++rain) {
      for (std::uint32_t heat = 0; heat <= last; ++heat) {
        std::uint32_t& word = words.emplace_back(0xff000000U);
        for (int channel = 0; channel < 3; ++channel) {
          const auto byte = [&](std::uint32_t rgb) { return rgb >> (16 - 8 * channel) & 255U; };
          const std::uint32_t dry = byte(map.cold_dry) * (last - heat) + byte(map.hot_dry) * heat;
          const std::uint32_t wet = byte(map.cold_wet) * (last - heat) + byte(map.hot_wet) * heat;
          word |= (dry * (last - rain) + wet * rain) / (last * last) << 8 * channel;
        }
      }
    }
  }
  return Texture::from_words(Format::Rgba8, color_map_side_texels,
                             color_map_side_texels * color_map_count, words);
}

}  // namespace

std::shared_ptr<const Texture> block_atlas(int index) {
  static const auto atlases = make_atlases();
  return atlases.at(index);
}

std::shared_ptr<const Texture> color_maps() {
  static const auto maps = std::make_shared<const Texture>(make_color_maps());
  return maps;
}

}  // namespace ingot::voxel
