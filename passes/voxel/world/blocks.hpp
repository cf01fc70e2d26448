// The kinds of block.
#pragma once

#include <cstdint>

namespace ingot::voxel {

enum class Block : std::uint8_t {
  Air,
  Stone,
  Soil,
  Grass,
  Sand,
  Gravel,
  Snow,
  OakLog,
  BirchLog,
  SpruceLog,
  OakLeaves,
  BirchLeaves,
  SpruceLeaves,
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

}  // namespace ingot::voxel
