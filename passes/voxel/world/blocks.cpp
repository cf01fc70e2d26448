#include "passes/voxel/world/blocks.hpp"

namespace ingot::voxel {
namespace {

constexpr BlockInfo solid_block(std::string_view name, Tile side, Tile ends) {
  return {name, BlockShape::Solid, ChunkPass::Opaque, side, ends};
}

constexpr BlockInfo solid_block(std::string_view name, Tile tile) {
  return solid_block(name, tile, tile);
}

constexpr BlockInfo leaf_block(std::string_view name, Tile tile) {
  return {name, BlockShape::Leaves, ChunkPass::OpaqueNoCull, tile, tile, ColorMap::Foliage};
}

constexpr BlockInfo flower_block(std::string_view name, Tile tile) {
  return {name, BlockShape::Plant, ChunkPass::BlendNoCull, tile};
}

constexpr BlockInfo glass_block(std::string_view name, Tile tile) {
  return {.name = name,
          .shape = BlockShape::Clear,
          .pass = ChunkPass::Transparent,
          .side = tile,
          .reflective = true};
}

constexpr std::array block_table{
    BlockInfo{"air"},
    solid_block("stone", Tile::Stone),
    solid_block("soil", Tile::Soil),
    BlockInfo{"grass", BlockShape::Solid, ChunkPass::TopSoil, Tile::Soil, Tile::Soil,
              ColorMap::Grass},
    solid_block("sand", Tile::Sand),
    solid_block("gravel", Tile::Gravel),
    solid_block("snow", Tile::Snow),
    solid_block("oak_log", Tile::OakLog, Tile::LogEnd),
    solid_block("birch_log", Tile::BirchLog, Tile::LogEnd),
    solid_block("spruce_log", Tile::SpruceLog, Tile::LogEnd),
    leaf_block("oak_leaves", Tile::OakLeaves),
    leaf_block("birch_leaves", Tile::BirchLeaves),
    leaf_block("spruce_leaves", Tile::SpruceLeaves),
    BlockInfo{.name = "tall_grass",
              .shape = BlockShape::Plant,
              .pass = ChunkPass::OpaqueNoCull,
              .side = Tile::TallGrass,
              .color_map = ColorMap::Grass},
    flower_block("poppy", Tile::Poppy),
    flower_block("dandelion", Tile::Dandelion),
    flower_block("cornflower", Tile::Cornflower),
    flower_block("reeds", Tile::Reeds),
    BlockInfo{.name = "water",
              .shape = BlockShape::Liquid,
              .pass = ChunkPass::Liquid,
              .side = Tile::Water,
              .color_map = ColorMap::Water,
              .reflective = true},
    glass_block("glass", Tile::Glass),
    glass_block("red_glass", Tile::RedGlass),
    glass_block("blue_glass", Tile::BlueGlass),
    solid_block("planks", Tile::Planks),
    solid_block("bricks", Tile::Bricks),
    solid_block("roof_tiles", Tile::RoofTiles),
    BlockInfo{.name = "lamp",
              .shape = BlockShape::Solid,
              .side = Tile::Lamp,
              .emission = {15, 13, 9},
              .glow = 220},
    BlockInfo{.name = "crystal",
              .shape = BlockShape::Solid,
              .side = Tile::Crystal,
              .emission = {7, 11, 13},
              .glow = 140,
              .reflective = true},
    BlockInfo{"marker", BlockShape::Clear, ChunkPass::Meta, Tile::Marker},
};
static_assert(block_table.size() == static_cast<std::size_t>(Block::Marker) + 1);

}  // namespace

constinit const std::span<const BlockInfo> block_infos = block_table;

}  // namespace ingot::voxel
