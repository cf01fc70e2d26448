// Meshing, light and the built-in world.
#include "passes/world/terrain.hpp"

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "passes/world/noise.hpp"
#include "passes/world/scene_batches.hpp"
#include "passes/world/valley.hpp"
#include "tests/world/batch_reading.hpp"

namespace ingot {
namespace {

std::vector<BlockQuad> faces_in(const BlockGrid& grid, Block block, CubeFace face) {
  std::vector<BlockQuad> quads = mesh_section(grid, SkyLight(grid), {0, 0, 0});
  std::erase_if(quads,
                [&](const BlockQuad& quad) { return quad.block != block || quad.face != face; });
  return quads;
}

TEST(Mesher, CubeHasTheGamesFacesAndCornersInOrder) {
  BlockGrid grid(16, 16);
  grid.column(3, 5)[4] = Block::Stone;
  std::string corners;
  for (const BlockQuad& quad : mesh_section(grid, SkyLight(grid), {0, 0, 0})) {
    for (const BlockCorner& corner : quad.corners) {
      const auto [x, y, z] = corner.position;
      corners += fmt::format("{}{}{} ", x - 3, y - 4, z - 5);
    }
  }
  EXPECT_EQ(corners,
            "001 000 100 101 010 011 111 110 110 100 000 010 "
            "011 001 101 111 010 000 001 011 111 101 100 110 ");
}

TEST(Mesher, GivesExactlyTheExposedFacesOfRandomBlocksAcrossSections) {
  constexpr int side = 32;
  BlockGrid grid(side, side);
  const auto is_stone = [](int x, int y, int z) {
    return y < 0 || (y < side && white_noise(y, (x + side) % side, (z + side) % side) % 3 == 0);
  };
  // The middle of each face, doubled.
  std::multiset<std::array<int, 3>> expected;
  for (int cell = 0; cell < side * side * side; ++cell) {
    const std::array at{cell % side, cell / side % side, cell / side / side};
    if (!is_stone(at[0], at[1], at[2])) continue;
    grid.column(at[0], at[2])[at[1]] = Block::Stone;
    for (int way = 0; way < 6; ++way) {
      std::array next = at;
      next[way / 2] += way % 2 * 2 - 1;
      if (is_stone(next[0], next[1], next[2])) continue;
      expected.insert({at[0] + next[0] + 1, at[1] + next[1] + 1, at[2] + next[2] + 1});
    }
  }
  std::multiset<std::array<int, 3>> found;
  for (int section = 0; section < 8; ++section) {
    const Vec3<int> origin{section % 2 * 16, section / 2 % 2 * 16, section / 4 * 16};
    for (const BlockQuad& quad : mesh_section(grid, SkyLight(grid), origin)) {
      const Vec3<float> sum = quad.corners[0].position + quad.corners[2].position;
      found.insert({static_cast<int>(sum.x) + 2 * origin.x, static_cast<int>(sum.y) + 2 * origin.y,
                    static_cast<int>(sum.z) + 2 * origin.z});
    }
  }
  EXPECT_TRUE(found == expected) << found.size() << " faces for " << expected.size();
}

TEST(Mesher, TwoWallsSealTheCornerBetweenThem) {
  BlockGrid grid(16, 16);
  grid.column(5, 5)[0] = Block::Sand;
  grid.column(4, 5)[1] = Block::Stone;
  grid.column(5, 4)[1] = Block::Stone;
  const std::vector<BlockQuad> tops = faces_in(grid, Block::Sand, CubeFace::Up);
  std::vector<int> occluders;
  for (const BlockCorner& corner : tops.at(0).corners) occluders.push_back(corner.occluders);
  // North-west, south-west, south-east, north-east.
  EXPECT_THAT(occluders, testing::ElementsAre(3, 1, 0, 1));
}

TEST(Mesher, WaterShowsOneLoweredSurfaceAndDimsItsBed) {
  BlockGrid grid(16, 16);
  for (int cell = 0; cell < 256; ++cell) {
    const std::span<Block> column = grid.column(cell % 16, cell / 16);
    std::ranges::fill(column.first(5), Block::Water);
    column[0] = Block::Sand;
  }
  EXPECT_EQ(mesh_section(grid, SkyLight(grid), {0, 0, 0}).size(), 2 * 256);
  const BlockCorner surface = faces_in(grid, Block::Water, CubeFace::Up).at(0).corners[0];
  EXPECT_EQ(surface.position.y, 4.875F);
  EXPECT_EQ(surface.sky_light, 240);
  // The cell above the bed has three more of water above it.
  EXPECT_EQ(faces_in(grid, Block::Sand, CubeFace::Up).at(0).corners[0].sky_light, 16 * 12);
}

TEST(SkyLight, ABlockShadesItsColumnAndTheRayAwayFromTheSun) {
  BlockGrid grid(16, 16);
  grid.column(14, 8)[5] = Block::OakLeaves;
  const SkyLight light(grid);
  const auto level_at = [&](int x, int y, int z) {
    std::uint8_t level = 0;
    light.read_column(x, y, z, {&level, 1});
    return level;
  };
  EXPECT_EQ(level_at(14, 6, 8), 15);
  EXPECT_EQ(level_at(14, 2, 8), 14);
  // Three steps along (1, -1, -1), round the edge of the grid.
  EXPECT_EQ(level_at(1, 2, 5), 13);
  EXPECT_EQ(level_at(1, 2, 6), 15);
}

TEST(Valley, PlayerAndMobStandInTheOpenOnGrass) {
  const BlockGrid grid = generate_valley();
  for (const Vec3<float>& feet : {valley_start, valley_start + default_mob().position}) {
    const auto column = grid.column(static_cast<int>(feet.x), static_cast<int>(feet.z));
    const auto height = static_cast<std::size_t>(feet.y);
    EXPECT_EQ(column[height - 1], Block::GrassBlock);
    EXPECT_TRUE(
        std::ranges::all_of(column.subspan(height), [](Block b) { return b == Block::Air; }));
  }
}

class BuiltInWorld : public testing::Test {
 protected:
  std::vector<Batch> seen_by(const SceneCamera& camera) {
    return content.build({.camera = camera}, state);
  }

  static void expect_same(const std::vector<Batch>& a, const std::vector<Batch>& b) {
    ASSERT_EQ(a.size(), b.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      const auto facts_of = [](const Batch& batch) {
        return std::tie(batch.pipeline, batch.mesh->vertex_data, batch.model_offset.x,
                        batch.model_offset.y, batch.model_offset.z);
      };
      ASSERT_TRUE(facts_of(a[i]) == facts_of(b[i])) << "batch " << i;
    }
  }

  GameState state{
      .width = 854, .height = 480, .render_distance_chunks = world_render_distance_chunks};
  Assets assets{{}, ignore_warning};
  SceneBatches content{assets};
};

TEST_F(BuiltInWorld, IsTheSameOnOneThreadAndWhateverWasSeenBefore) {
  std::vector<Batch> serial;
  tbb::task_arena(1).execute([&] { serial = SceneBatches(assets).build({}, state); });
  seen_by({.position = {40, 9, -7}, .yaw = 120});
  expect_same(serial, seen_by({}));
}

TEST_F(BuiltInWorld, RepeatsWithoutAnEdge) {
  // The land repeats after 192 blocks, and the clouds after 768.
  expect_same(seen_by({.position = {768 * 100, 0, 768}}), seen_by({}));
  const auto terrain_from = [&](float x) {
    std::vector<Batch> batches = seen_by({.position = {x, 0, 0}});
    std::erase_if(batches,
                  [](const Batch& batch) { return batch.pipeline == CorePipeline::Clouds; });
    return batches;
  };
  expect_same(terrain_from(-187), terrain_from(5));
}

TEST_F(BuiltInWorld, KeepsItsMeshesAndStaysSmall) {
  const std::vector<Batch> first = seen_by({});
  const std::vector<Batch> second = seen_by({});
  std::size_t triangles = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    EXPECT_EQ(first[i].mesh, second.at(i).mesh);
    EXPECT_EQ(first[i].texture, second[i].texture);
    triangles += first[i].mesh->indices.size() / 3;
  }
  EXPECT_LT(triangles, 70'000);
}

TEST_F(BuiltInWorld, GroundUnderTheEyeIsTintedLitGrassAtEyeHeight) {
  int found = 0;
  for (const Batch& batch : seen_by({.eye_height = 1.5F, .pitch = 90})) {
    if (batch.pipeline != CorePipeline::TerrainSolid) continue;
    const auto vertices = vertices_of<TerrainVertex>(batch);
    for (std::size_t i = 0; i < vertices.size(); i += 4) {
      const Vec3<float> middle =
          (vertices[i].position + vertices[i + 2].position) / 2.0F + batch.model_offset;
      if (middle.x != 0 || middle.z != 0) continue;
      ++found;
      EXPECT_EQ(middle.y, -1.5F);
      EXPECT_THAT(vertices[i].normal, testing::ElementsAre(0, 127, 0, 0));
      EXPECT_THAT(vertices[i].light, testing::ElementsAre(0, 240));
      EXPECT_GT(vertices[i].color[1], vertices[i].color[2] + 64);
    }
  }
  EXPECT_EQ(found, 1);
}

TEST_F(BuiltInWorld, CullingKeepsEverySectionWithAVertexInView) {
  const auto key_of = [](const Batch& batch) {
    return std::tuple(batch.pipeline, batch.model_offset.x, batch.model_offset.y,
                      batch.model_offset.z);
  };
  const SceneCamera camera{.yaw = 33, .pitch = 12, .fov = 40};
  std::set<decltype(key_of({}))> kept;
  for (const Batch& batch : seen_by(camera)) kept.insert(key_of(batch));
  // tan(20 degrees)
  constexpr float slope = 0.36397F;
  const Transform to_view = view_of(camera).model_view();
  int culled = 0;
  for (const Batch& batch : seen_by({.yaw = 33, .pitch = 12, .fov = 170})) {
    if (kept.contains(key_of(batch))) continue;
    ++culled;
    for (const TerrainVertex& vertex : vertices_of<TerrainVertex>(batch)) {
      const auto [x, y, z] = to_view.point(vertex.position + batch.model_offset);
      ASSERT_TRUE(std::abs(y) > -z * slope || std::abs(x) > -z * slope * 854 / 480);
    }
  }
  EXPECT_GT(culled, 50);
}

}  // namespace
}  // namespace ingot
