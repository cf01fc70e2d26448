// Tessellation, its queues, the pools and culling.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "passes/voxel/world/chunk_pools.hpp"
#include "raster/support/limits.hpp"
#include "tests/support/input_error.hpp"
#include "tests/voxel/world/fixtures.hpp"

namespace ingot::voxel {
namespace {

const Culling everything{.distance = 10000};

std::vector<ChunkQuad> quads_of(const ChunkDraws& found) {
  std::vector<ChunkQuad> quads;
  for (const PoolDraw& draw : found.draws) {
    for (const IndexRange& range : draw.ranges) {
      for (int index = range.first; index < range.first + range.count; index += 6) {
        std::memcpy(&quads.emplace_back(),
                    &draw.mesh->vertex_data[draw.mesh->indices[index] * sizeof(ChunkVertex)],
                    sizeof(ChunkQuad));
      }
    }
  }
  return quads;
}

/// Of every pass, in the order drawn.
std::vector<std::byte> drawn_bytes(const Terrain& terrain) {
  std::vector<std::byte> bytes;
  for (std::size_t pass = 0; pass < chunk_pass_names.size(); ++pass) {
    const std::vector<ChunkQuad> quads =
        quads_of(terrain.draws(static_cast<ChunkPass>(pass), everything));
    std::ranges::copy(std::as_bytes(std::span(quads)), std::back_inserter(bytes));
  }
  return bytes;
}

/// The quads that the edits give the chunk just above a flat world's ground.
std::vector<ChunkQuad> quads_after(const std::vector<BlockEdit>& edits, ChunkPass pass,
                                   Lod lod = Lod::Common, int layer = 1) {
  BlockWorld world(flat_world);
  world.edit(edits);
  std::vector<ChunkQuad> quads;
  for (const ChunkMesh& mesh : tessellate(world.snapshot({0, layer, 0})).meshes) {
    if (mesh.kind.pass == pass && mesh.kind.lod == lod)
      std::ranges::copy(mesh.quads, std::back_inserter(quads));
  }
  return quads;
}

std::vector<ChunkVertex> vertices_at(const std::vector<ChunkQuad>& quads, const Triple& steps) {
  std::vector<ChunkVertex> found;
  for (const ChunkQuad& quad : quads) {
    std::ranges::copy_if(quad, std::back_inserter(found), [&](const ChunkVertex& vertex) {
      return std::ranges::equal(vertex.position, steps);
    });
  }
  return found;
}

TEST(VoxelMesher, KeepsOnlyTheFacesThatCanBeSeen) {
  const auto box = [](Block block) {
    return std::vector<BlockEdit>{{{4, 40, 4}, {5, 42, 7}, block}};
  };
  constexpr int surface = 2 * (2 * 3 + 3 * 4 + 2 * 4);
  EXPECT_EQ(quads_after(box(Block::Stone), ChunkPass::Opaque).size(), surface);
  EXPECT_EQ(quads_after(box(Block::Glass), ChunkPass::Transparent).size(), surface);
  EXPECT_EQ(quads_after(box(Block::Water), ChunkPass::Liquid).size(), surface);
  EXPECT_EQ(quads_after(box(Block::Marker), ChunkPass::Meta).size(), surface);
  EXPECT_EQ(quads_after(box(Block::OakLeaves), ChunkPass::OpaqueNoCull, Lod::Normal).size(),
            surface);
  EXPECT_EQ(quads_after(box(Block::OakLeaves), ChunkPass::Opaque, Lod::Far).size(), surface);
  EXPECT_EQ(quads_after(box(Block::Poppy), ChunkPass::BlendNoCull, Lod::NearDetail).size(), 2 * 24);
  EXPECT_EQ(quads_after(box(Block::Grass), ChunkPass::Opaque).size(), 2 * 4)
      << "undersides are soil";
  EXPECT_EQ(quads_after({{{0, 40, 4}, {-1, 40, 4}, Block::Stone}}, ChunkPass::Opaque).size(), 5)
      << "a neighbouring chunk hides one";
}

TEST(VoxelMesher, QuadsAreAnticlockwiseAboutTheirNormals) {
  const std::vector<ChunkQuad> quads = quads_after(random_edits(1, 200, 32), ChunkPass::Opaque);
  ASSERT_GT(quads.size(), 200);
  for (const ChunkQuad& quad : quads) {
    const auto edge = [&](int to, int axis) {
      return (quad[to].position[axis % 3] - quad[0].position[axis % 3]) / position_steps_per_block;
    };
    for (int axis = 0; const BitField& normal :
                       {vertex_flags::normal_x, vertex_flags::normal_y, vertex_flags::normal_z}) {
      ASSERT_EQ(edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1),
                normal.read(quad[0].flags) - 1);
      ++axis;
    }
  }
}

TEST(VoxelMesher, DarkensTheCornersThatBlocksTouch) {
  const std::vector<ChunkQuad> ground =
      quads_after({{{4, 32, 4}, {8, 32, 4}, Block::Stone}, {{4, 32, 4}, {4, 32, 8}, Block::Stone}},
                  ChunkPass::TopSoil, Lod::Common, 0);
  const auto sun_at = [&](int x, int z) {
    return vertices_at(ground, {128 * x, 128 * sea_level, 128 * z}).at(0).light[3];
  };
  EXPECT_EQ(sun_at(7, 7), 255) << "in the open";
  EXPECT_EQ(sun_at(7, 5), 170) << "along a wall: 0.67";
  EXPECT_EQ(sun_at(5, 5), 94) << "between two walls: 0.37";
}

TEST(VoxelMesher, OnlyTheSurfaceOfWaterWavesAndItKnowsItsDepth) {
  const std::vector<ChunkQuad> tank =
      quads_after({{{4, 40, 4}, {7, 42, 7}, Block::Water}}, ChunkPass::Liquid);
  const ChunkVertex middle = vertices_at(tank, {6 * 128, 43 * 128 - 16, 6 * 128}).at(0);
  EXPECT_EQ(vertex_flags::wind_mode.read(middle.flags), static_cast<int>(WindMode::Wave));
  EXPECT_EQ(vertex_flags::liquid_depth.read(middle.flags), 3 * liquid_depth_steps_per_block);
  EXPECT_EQ(
      vertex_flags::wind_mode.read(vertices_at(tank, {4 * 128, 42 * 128, 4 * 128}).at(0).flags), 0);
}

TEST(VoxelAtlases, NoMipLevelBleedsAtATilesEdge) {
  // Snow lies between grey gravel and a brown log.
  const TilePlace snow = place_of(Tile::Snow);
  const std::shared_ptr<const Texture> atlas = block_atlas(snow.atlas);
  ASSERT_EQ(atlas->levels(), 4);
  for (int level = 0; level < 4; ++level) {
    for (const int u : {snow.u - 1, snow.u + tile_side_texels}) {
      EXPECT_GT(atlas->texel(u >> level, (snow.v - 1) >> level, level).z, 0.9F) << level;
    }
  }
  EXPECT_EQ(color_maps()->texel(7, 7).x, 1.0F) << "the first map is white";
}

TEST(VoxelQueues, AnEditShowsAtTheNextUploadAndNoSooner) {
  Terrain terrain(flat_world, 3);
  EXPECT_EQ(terrain.draws(ChunkPass::TopSoil, everything).chunks_drawn, 0);
  terrain.upload();
  terrain.edit(one_block({5, 40, 5}, Block::Glass));
  EXPECT_EQ(quads_of(terrain.draws(ChunkPass::Transparent, everything)).size(), 0);
  terrain.upload();
  EXPECT_EQ(quads_of(terrain.draws(ChunkPass::Transparent, everything)).size(), 6);
}

TEST(VoxelQueues, EditsInFlightGiveAFreshWorldsMeshesOnAnyNumberOfThreads) {
  constexpr WorldOptions options{.seed = 5, .size = 64};
  const std::vector<BlockEdit> edits = random_edits(2, 36, 32);
  Terrain fresh(options, 1);
  fresh.edit(edits);
  fresh.upload();
  const std::vector<std::byte> expected = drawn_bytes(fresh);
  for (const int threads : {1, 2, 7}) {
    Terrain terrain(options, threads);
    for (std::size_t first = 0; first < edits.size(); first += 4) {
      terrain.edit(std::span(edits).subspan(first, 4));
      if (first % 3 == 2) terrain.upload();
    }
    terrain.upload();
    EXPECT_TRUE(drawn_bytes(terrain) == expected) << threads << " threads";
  }
}

TEST(VoxelQueues, ATerrainMayBeDestroyedWithRequestsWaiting) {
  for (int i = 0; i < 4; ++i) EXPECT_EQ(Terrain({.size = 128}, 3).pool_usage().quads, 0);
}

TEST(VoxelPools, FillTheFirstGapThatFitsAndJoinGaps) {
  MeshPool pool;
  const auto add = [&](int count) { return pool.add(std::vector<ChunkQuad>(count)); };
  const std::array spans{add(10), add(20), add(30), add(5)};
  pool.remove(spans[0]);
  pool.remove(spans[2]);
  const PoolSpan middling = add(11);
  EXPECT_EQ(middling.first, 30);
  pool.remove(middling);
  pool.remove(spans[1]);
  EXPECT_EQ(add(60).first, 0);
  EXPECT_EQ(pool.capacity_quads(), 65);
  pool.remove(spans[3]);
  EXPECT_EQ(add(8).first, 60) << "a gap at the end grows";
  EXPECT_EQ(pool.capacity_quads(), 68);
}

TEST(VoxelPools, RefuseMoreQuadsThanTheLimit) {
  const ScopedLimit limit(Limit::VoxelFaces, 100);
  ChunkPools pools{ChunkGrid(flat_world)};
  const auto store = [&](int layer, std::size_t count) {
    return error_from(
        [&] { pools.store({{0, layer, 0}, {{.quads = std::vector<ChunkQuad>(count)}}}); });
  };
  EXPECT_EQ(store(0, 60), "no error");
  EXPECT_EQ(store(0, 70), "no error") << "it replaces the first";
  EXPECT_THAT(store(1, 31), testing::HasSubstr("the limit of 100"));
  EXPECT_EQ(store(1, 30), "no error");
}

TEST(VoxelPools, DoNotGrowWhileEditsComeAndGo) {
  Terrain terrain(flat_world);
  terrain.upload();
  const std::size_t quads = terrain.pool_usage().quads;
  std::vector<std::size_t> capacities;
  for (int round = 0; round < 12; ++round) {
    for (const Block block : {Block::Stone, Block::Air}) {
      terrain.edit(std::vector<BlockEdit>{{{-3, 32, -3}, {3, 33 + round % 3, 3}, block}});
      terrain.upload();
    }
    EXPECT_EQ(terrain.pool_usage().quads, quads);
    capacities.push_back(terrain.pool_usage().capacity_quads);
  }
  EXPECT_EQ(capacities.back(), capacities[2]);
  EXPECT_LT(capacities.back(), quads + 200);
}

TEST(VoxelPools, AnEditReplacesOnlyItsOwnPoolAndSparesEarlierDraws) {
  Terrain terrain(flat_world);
  terrain.edit(std::vector<BlockEdit>{{{-9, 40, 9}, {9, 40, 9}, Block::Glass}});
  terrain.upload();
  const auto meshes_of = [&](ChunkPass pass) {
    std::vector<const Mesh*> meshes;
    for (const PoolDraw& draw : terrain.draws(pass, everything).draws)
      meshes.push_back(draw.mesh.get());
    return meshes;
  };
  const ChunkDraws held = terrain.draws(ChunkPass::Transparent, everything);
  const std::vector<std::byte> held_bytes = held.draws.at(1).mesh->vertex_data;
  const ChunkDraws ground = terrain.draws(ChunkPass::TopSoil, everything);
  const std::vector<const Mesh*> ground_meshes = meshes_of(ChunkPass::TopSoil);

  terrain.edit(one_block({5, 32, 5}, Block::Glass));
  EXPECT_EQ(terrain.upload().size(), 2);
  EXPECT_EQ(meshes_of(ChunkPass::TopSoil), ground_meshes);
  EXPECT_THAT(
      meshes_of(ChunkPass::Transparent),
      testing::ElementsAre(held.draws[0].mesh.get(), testing::Ne(held.draws[1].mesh.get())));
  EXPECT_TRUE(held.draws[1].mesh->vertex_data == held_bytes);
}

TEST(VoxelCulling, LevelsOfDetailChangeAtTheirDistances) {
  // `gap` is to the chunk's nearest side.
  const auto drawn = [](Viewer viewer, float gap) {
    const Culler culler({.viewer = viewer, .distance = 300});
    std::string levels;
    for (int lod = 0; lod < 4; ++lod) {
      if (culler.is_in_range({0, 500, gap + 16}, static_cast<Lod>(lod)))
        levels += std::to_string(lod);
    }
    return levels;
  };
  EXPECT_EQ(drawn(Viewer::Camera, 104), "012");  // sqrt(99^2 + 32^2) is 104.04.
  EXPECT_EQ(drawn(Viewer::Camera, 105), "12");
  EXPECT_EQ(drawn(Viewer::Camera, 200), "12");
  EXPECT_EQ(drawn(Viewer::Camera, 202), "13");
  EXPECT_EQ(drawn(Viewer::Camera, 301), "");
  EXPECT_EQ(drawn(Viewer::ShadowNear, 299), "012");
  EXPECT_EQ(drawn(Viewer::ShadowFar, 299), "12");
  EXPECT_EQ(drawn(Viewer::ShadowFar, 301), "");
}

TEST(VoxelCulling, ASphereIsOutOnlyIfWhollyBehindAPlane) {
  // Clip space is 20 blocks wide, around the camera.
  Transform box;
  box.elements[0] = box.elements[5] = 0.1F;
  const Culler culler({.position = {100, 0, 0}, .to_clip = box});
  EXPECT_TRUE(culler.may_see({{114.9F, 0, 0}, 5}));
  EXPECT_FALSE(culler.may_see({{115.1F, 0, 0}, 5}));
  EXPECT_FALSE(culler.may_see({{100, -15.1F, 0}, 5}));
}

TEST(VoxelCulling, CountsChunksAndDrawsTheNearestFirst) {
  Terrain terrain({.size = 128, .landform = Landform::Flat});
  terrain.upload();
  const ChunkDraws found =
      terrain.draws(ChunkPass::TopSoil, {.position = {48, 40, 48}, .distance = 40});
  EXPECT_EQ(found.chunks_drawn, 4);
  EXPECT_EQ(found.chunks_culled, 12);
  ASSERT_EQ(found.draws.size(), 1);
  const ChunkVertex first = quads_of(found).at(0)[0];
  EXPECT_GE(std::min(first.position[0], first.position[2]), 32 * position_steps_per_block);
}

}  // namespace
}  // namespace ingot::voxel
