// The generator, light, and which chunks an edit outdates.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "tests/support/input_error.hpp"
#include "tests/voxel/world/fixtures.hpp"

namespace ingot::voxel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void for_each_cell(int size, int top, const auto& visit) {
  for (int z = -size / 2; z < size / 2; ++z) {
    for (int x = -size / 2; x < size / 2; ++x) {
      for (int y = 0; y < top; ++y) visit(Vec3<int>{x, y, z});
    }
  }
}

int differing_cells(const BlockWorld& a, const BlockWorld& b, int size) {
  int count = 0;
  for_each_cell(size, world_height,
                [&](const Vec3<int>& at) { count += a.block_at(at) != b.block_at(at) ? 1 : 0; });
  return count;
}

TEST(VoxelGenerator, ALargerWorldHoldsTheSmallerAndAnotherSeedDiffers) {
  const BlockWorld small({.seed = 7, .size = 64});
  EXPECT_EQ(differing_cells(small, BlockWorld({.seed = 7, .size = 128}), 64), 0);
  EXPECT_GT(differing_cells(small, BlockWorld({.seed = 8, .size = 64}), 64), 1000);
}

TEST(VoxelGenerator, TheDefaultWorldFillsEveryPassAndBothAtlases) {
  Terrain terrain({.size = 256});
  terrain.upload();
  std::set<int> atlases;
  for (std::size_t pass = 0; pass < chunk_pass_names.size(); ++pass) {
    const ChunkDraws found = terrain.draws(static_cast<ChunkPass>(pass), {.distance = 1000});
    EXPECT_GT(found.chunks_drawn, 0) << chunk_pass_names[pass];
    for (const PoolDraw& draw : found.draws) atlases.insert(draw.atlas);
  }
  EXPECT_THAT(atlases, ElementsAre(0, 1));
}

TEST(VoxelGenerator, RefusesASizeThatItCannotMake) {
  const auto error_at = [](int size) {
    return error_from([&] { Terrain({.size = size}).upload(); });
  };
  EXPECT_THAT(error_at(2112), HasSubstr("past the limit of 2048"));
  EXPECT_THAT(error_at(2'000'000'000), HasSubstr("past the limit of 2048"));
  EXPECT_THAT(error_at(100), HasSubstr("try 128"));
  EXPECT_THAT(error_at(-64), HasSubstr("try 64"));
}

TEST(VoxelLight, ALampLosesALevelABlockAcrossChunks) {
  BlockWorld world(flat_world);
  world.edit(one_block({2, 40, 3}, Block::Lamp));
  for (int away = 1; away <= 16; ++away) {
    const Light light = world.light_at({2 - away, 40, 3});
    EXPECT_EQ(level_of(light, 0), std::max(15 - away, 0)) << away;
    EXPECT_EQ(level_of(light, 2), std::max(9 - away, 0)) << away;
  }
  EXPECT_EQ(level_of(world.light_at({0, 43, -1}), 0), 15 - 2 - 3 - 4);
  EXPECT_EQ(level_of(world.light_at({2, 54, 3}), 0), 1);
}

TEST(VoxelLight, SunPassesGlassFadesInWaterAndCreepsUnderARoof) {
  BlockWorld world(flat_world);
  world.edit(std::vector<BlockEdit>{{{-5, 40, -5}, {5, 40, 5}, Block::Stone},
                                    {{20, 40, 20}, {22, 40, 22}, Block::Glass},
                                    {{-20, 25, -20}, {-20, 31, -20}, Block::Water},
                                    {{20, 10, -20}, {20, 10, -20}, Block::Air}});
  const auto sun = [&](const Vec3<int>& at) { return level_of(world.light_at(at), sun_channel); };
  EXPECT_EQ(sun({0, 33, 0}), 15 - 6);
  EXPECT_EQ(sun({5, 33, 0}), 14);
  EXPECT_EQ(sun({21, 33, 21}), 15);
  EXPECT_EQ(sun({-20, 25, -20}), 15 - 7);
  EXPECT_EQ(sun({20, 10, -20}), 0);
}

// The rule has one solution, so a world that keeps it at every cell is lit rightly.
TEST(VoxelLight, EveryCellFollowsFromItsNeighboursAfterRandomEdits) {
  BlockWorld world({.seed = 3, .size = 64});
  for (std::uint32_t seed = 0; seed < 4; ++seed) world.edit(random_edits(seed, 25, 32));
  int wrong = 0;
  bool under_sky = true;
  for_each_cell(64, world_height, [&](Vec3<int> at) {
    at.y = world_height - 1 - at.y;
    const BlockInfo& info = info_of(world.block_at(at));
    const bool lets_sun_fall = info.shape == BlockShape::Empty || info.shape == BlockShape::Clear ||
                               info.shape == BlockShape::Plant;
    under_sky = (under_sky || at.y == world_height - 1) && lets_sun_fall;
    std::array<int, 4> levels{info.emission[0], info.emission[1], info.emission[2],
                              under_sky ? 15 : 0};
    for (int side = 0; side < 6 && info.shape != BlockShape::Solid; ++side) {
      Vec3<int> beside = at;
      beside[side / 2] += side % 2 * 2 - 1;
      const Light light = world.light_at(beside);
      const int loss = info.shape == BlockShape::Leaves ? 2 : 1;
      for (int i = 0; i < 4; ++i) levels[i] = std::max(levels[i], level_of(light, i) - loss);
    }
    const Light actual = world.light_at(at);
    for (int i = 0; i < 4; ++i) wrong += levels[i] != level_of(actual, i) ? 1 : 0;
  });
  EXPECT_EQ(wrong, 0);
}

TEST(VoxelEdits, RemeshTheChunkAndOnlyTheNeighboursThatTouchTheBlock) {
  Terrain terrain(flat_world);
  EXPECT_EQ(terrain.upload().size(), 16);
  const auto remeshed = [&](const Vec3<int>& at, Block block) {
    terrain.edit(one_block(at, block));
    return triples(terrain.upload());
  };
  // Glass changes no light.
  EXPECT_THAT(remeshed({10, 40, 10}, Block::Glass), ElementsAre(Triple{0, 1, 0}));
  EXPECT_THAT(remeshed({1, 33, 1}, Block::Glass), ElementsAre(Triple{0, 1, 0}));
  EXPECT_THAT(remeshed({0, 40, 10}, Block::Glass), ElementsAre(Triple{-1, 1, 0}, Triple{0, 1, 0}));
  EXPECT_THAT(remeshed({10, 63, 10}, Block::Glass), ElementsAre(Triple{0, 1, 0}, Triple{0, 2, 0}));
  EXPECT_EQ(remeshed({-1, 40, -1}, Block::Glass).size(), 4) << "an edge";
  EXPECT_EQ(remeshed({-1, 64, -1}, Block::Glass).size(), 8) << "a corner";
  EXPECT_THAT(remeshed({31, 127, -32}, Block::Glass), ElementsAre(Triple{0, 3, -1}));
  EXPECT_THAT(remeshed({10, 40, 10}, Block::Glass), IsEmpty()) << "it is glass already";
  EXPECT_THAT(terrain.upload(), IsEmpty());
}

TEST(VoxelEdits, AlsoRemeshTheChunksWhoseLightChanges) {
  BlockWorld world(flat_world);
  EXPECT_THAT(triples(world.edit(one_block({20, 70, 20}, Block::Stone))),
              ElementsAre(Triple{0, 0, 0}, Triple{0, 1, 0}, Triple{0, 2, 0}))
      << "its shade falls to the ground, whose top is in the lowest chunk";
  // A lamp reaches 14 blocks, and the chunk at x = -1 sees the cells at x = 0.
  EXPECT_THAT(triples(world.edit(one_block({15, 48, 16}, Block::Lamp))),
              ElementsAre(Triple{0, 0, 0}, Triple{0, 1, 0}));
  EXPECT_THAT(triples(world.edit(one_block({14, 48, 16}, Block::Lamp))),
              ElementsAre(Triple{-1, 1, 0}, Triple{0, 0, 0}, Triple{0, 1, 0}));
}

TEST(VoxelEdits, ApplyInOrderWithCornersEitherWayRound) {
  Terrain terrain(flat_world);
  terrain.edit(std::vector<BlockEdit>{{{2, 42, 2}, {-2, 40, -2}, Block::Bricks},
                                      {{0, 41, 0}, {0, 41, 0}, Block::Air}});
  EXPECT_EQ(terrain.block_at({-2, 42, 2}), Block::Bricks);
  EXPECT_EQ(terrain.block_at({0, 41, 0}), Block::Air);
  EXPECT_EQ(terrain.block_at({-3, 42, 2}), Block::Air);
  EXPECT_EQ(terrain.block_at({0, sea_level - 1, 0}), Block::Grass);
}

TEST(VoxelEdits, OneOutsideTheWorldIsRefusedWithAllTheRest) {
  Terrain terrain(flat_world);
  for (const Vec3<int>& outside :
       std::vector<Vec3<int>>{{32, 40, 0}, {0, -1, 0}, {0, 128, 0}, {0, 40, -33}}) {
    const std::vector<BlockEdit> edits{{{0, 40, 0}, {0, 40, 0}, Block::Stone},
                                       {{1, 40, 0}, outside, Block::Stone}};
    EXPECT_THAT(error_from([&] { terrain.edit(edits); }), HasSubstr("run from -32 to 31"));
  }
  EXPECT_EQ(terrain.block_at({0, 40, 0}), Block::Air);
}

}  // namespace
}  // namespace ingot::voxel
