#include "passes/voxel/world/mesher.hpp"

#include <limits>
#include <numeric>

#include "passes/core/cube_faces.hpp"
#include "passes/voxel/world/landscape.hpp"
#include "passes/world/noise.hpp"
#include "raster/math/basic.hpp"
#include "raster/math/geometric.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot::voxel {
namespace {

/// A chunk and one cell all round it.
constexpr int padded_side = chunk_side + 2;
constexpr std::size_t padded_cells = std::size_t{padded_side} * padded_side * padded_side;

constexpr int cell_step(const Vec3<int>& step) {
  return (step.z * padded_side + step.x) * padded_side + step.y;
}
constexpr int padded_cell(const Vec3<int>& at) { return cell_step(at) + cell_step({1, 1, 1}); }
constexpr int step_up = cell_step({0, 1, 0});

/// By light level. Each is about five sixths of the next.
constexpr std::array<int, max_light + 1> brightness_of_level{0,  8,  15,  22,  29,  37,  46,  57,
                                                             69, 84, 102, 123, 147, 177, 212, 255};
constexpr int occluded_percent = 67;
constexpr int sealed_percent = 37;

/// A liquid's surface lies this far below the top of its cell, so that waves stay under the banks.
constexpr int liquid_drop_steps = position_steps_per_block / 8;
constexpr int cooling_per_block = 3;

/// For the corners of a face in the order of `CubeFaceInfo`.
constexpr std::array<std::array<int, 2>, 4> tile_corners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};

std::array<std::int16_t, 2> uv_of(Tile tile, std::size_t corner) {
  const TilePlace place = place_of(tile);
  const auto [right, down] = tile_corners[corner];
  return {static_cast<std::int16_t>(place.u + right * tile_side_texels),
          static_cast<std::int16_t>(place.v + down * tile_side_texels)};
}

std::int32_t wind_flag(WindMode mode) {
  return vertex_flags::wind_mode.holding(static_cast<int>(mode));
}

std::int32_t face_flags(const BlockInfo& info, const Vec3<int>& normal) {
  using namespace vertex_flags;  // NOLINT(google-build-using-namespace)
  return glow.holding(info.glow) | z_offset.holding(info.pass == ChunkPass::Meta ? 1 : 0) |
         reflective.holding(info.reflective ? 1 : 0) | normal_x.holding(normal.x + 1) |
         normal_y.holding(normal.y + 1) | normal_z.holding(normal.z + 1) |
         color_map.holding(static_cast<int>(info.color_map));
}

/// Runs the diagonal between the brighter corners, so that a dark one shades only its own triangle.
void orient_diagonal(ChunkQuad& quad) {
  const auto light_of = [&](std::size_t i) {
    return std::accumulate(quad[i].light.begin(), quad[i].light.end(), 0);
  };
  if (light_of(0) + light_of(2) < light_of(1) + light_of(3))
    std::ranges::rotate(quad, quad.begin() + 1);
}

BoundingSphere bounds_of(const std::vector<ChunkQuad>& quads, const Vec3<int>& origin) {
  constexpr int far = std::numeric_limits<int>::max();
  Vec3<int> low{far, far, far};
  Vec3<int> high = -low;
  for (const ChunkQuad& quad : quads) {
    for (const auto& [x, y, z] : {quad[0].position, quad[2].position}) {
      low = {std::min<int>(low.x, x), std::min<int>(low.y, y), std::min<int>(low.z, z)};
      high = {std::max<int>(high.x, x), std::max<int>(high.y, y), std::max<int>(high.z, z)};
    }
  }
  constexpr float half_a_step = 0.5F / position_steps_per_block;
  return {to_float(origin) + to_float(low + high) * half_a_step,
          length(to_float(high - low)) * half_a_step + max_vertex_sway};
}

class ChunkMesher {
 public:
  explicit ChunkMesher(const ChunkSnapshot& snapshot)
      : corner_(snapshot.chunk * chunk_side), origin_(mesh_origin(snapshot.chunk)) {
    const Landscape land(snapshot.seed);
    for (int z = -1; z <= chunk_side; ++z) {
      for (int x = -1; x <= chunk_side; ++x) {
        const int foot = padded_cell({x, -1, z});
        snapshot.blocks.read(x, corner_.y - 1, z, std::span(blocks_).subspan(foot, padded_side));
        snapshot.light.read(x, corner_.y - 1, z, std::span(light_).subspan(foot, padded_side));
        if (x >= 0 && z >= 0) climates_[z][x] = land.climate(corner_.x + x, corner_.z + z);
      }
    }
    std::ranges::transform(blocks_, shapes_.begin(),
                           [](Block block) { return info_of(block).shape; });
  }

  /// Of the layers from `bottom` up to `top`, within the chunk.
  std::vector<ChunkMesh> mesh(int bottom, int top) && {
    for (int z = 0; z < chunk_side; ++z) {
      for (int x = 0; x < chunk_side; ++x) {
        for (int y = bottom; y < top; ++y) add_block({x, y, z});
      }
    }
    for (ChunkMesh& mesh : meshes_) mesh.bounds = bounds_of(mesh.quads, origin_);
    return std::move(meshes_);
  }

 private:
  void add_block(const Vec3<int>& at) {
    const int cell = padded_cell(at);
    if (shapes_[cell] == BlockShape::Empty) return;
    if (shapes_[cell] == BlockShape::Plant) {
      add_plant(at);
      return;
    }
    for (const CubeFaceInfo& face : cube_faces) {
      const int front = cell + cell_step(face.normal);
      if (shapes_[cell] == BlockShape::Liquid) {
        add_liquid_face(at, face);
      } else if (shapes_[front] == BlockShape::Solid) {
        continue;
      } else if (shapes_[cell] == BlockShape::Leaves) {
        add_leaf_face(at, face);
      } else if (blocks_[front] != blocks_[cell]) {
        add_cube_face(at, face);
      }
    }
  }

  void add_quad(ChunkPass pass, Tile tile, Lod lod, ChunkQuad quad) {
    const MeshKind kind{pass, place_of(tile).atlas, lod};
    auto found = std::ranges::find(meshes_, kind, &ChunkMesh::kind);
    if (found == meshes_.end()) found = meshes_.insert(found, {kind});
    orient_diagonal(quad);
    found->quads.push_back(quad);
  }

  void add_cube_face(const Vec3<int>& at, const CubeFaceInfo& face) {
    const BlockInfo& info = info_of(blocks_[padded_cell(at)]);
    const Tile tile = face.normal.y == 0 ? info.side : info.ends;
    ChunkQuad quad = lit_face(at, face, tile);
    if (info.pass != ChunkPass::TopSoil) {
      add_quad(info.pass, tile, Lod::Common, quad);
    } else if (face.face == CubeFace::Down) {
      for (ChunkVertex& vertex : quad) vertex.flags = face_flags(info_of(Block::Soil), face.normal);
      add_quad(ChunkPass::Opaque, tile, Lod::Common, quad);
    } else {
      const Tile grass = face.face == CubeFace::Up ? Tile::GrassTop : Tile::GrassFringe;
      for (std::size_t i = 0; i < quad.size(); ++i) quad[i].uv2 = uv_of(grass, i);
      add_quad(info.pass, tile, Lod::Common, quad);
    }
  }

  // Nearby a crown is cut out and two-sided. From afar it is a solid shell, which is cheaper.
  void add_leaf_face(const Vec3<int>& at, const CubeFaceInfo& face) {
    const int cell = padded_cell(at);
    if (shapes_[cell + cell_step(face.normal)] == BlockShape::Leaves) return;
    const BlockInfo& info = info_of(blocks_[cell]);
    ChunkQuad quad = lit_face(at, face, info.side);
    ChunkQuad far = quad;
    for (std::size_t i = 0; i < quad.size(); ++i) {
      quad[i].flags |= wind_flag(WindMode::Leaves);
      far[i].uv = uv_of(Tile::FarLeaves, i);
    }
    add_quad(info.pass, info.side, Lod::Normal, quad);
    add_quad(ChunkPass::Opaque, Tile::FarLeaves, Lod::Far, far);
  }

  void add_liquid_face(const Vec3<int>& at, const CubeFaceInfo& face) {
    const int cell = padded_cell(at);
    const BlockShape front = shapes_[cell + cell_step(face.normal)];
    // The surface is lowered, and so shows even under a solid block.
    if (front == BlockShape::Liquid || (front == BlockShape::Solid && face.face != CubeFace::Up))
      return;
    const BlockInfo& info = info_of(blocks_[cell]);
    const bool has_surface = shapes_[cell + step_up] != BlockShape::Liquid;
    ChunkQuad quad;
    for (std::size_t i = 0; i < quad.size(); ++i) {
      const Vec3<int> corner = at + face.corners[i];
      ChunkVertex& vertex = quad[i] = vertex_at(corner, face_flags(info, face.normal));
      vertex.uv = uv_of(info.side, i);
      vertex.uv2 = uv_of(info.side, 0);
      vertex.light = cell_light(front == BlockShape::Solid ? cell : cell + cell_step(face.normal));
      vertex.flags |=
          vertex_flags::liquid_depth.holding(liquid_depth_steps({corner.x, at.y, corner.z}));
      if (has_surface && corner.y > at.y) {
        vertex.position[1] -= liquid_drop_steps;
        vertex.flags |= wind_flag(WindMode::Wave);
      }
    }
    add_quad(info.pass, info.side, Lod::Common, quad);
  }

  /// How many cells of this block follow one another downward from `at`, as far as can be seen.
  [[nodiscard]] int run_down(const Vec3<int>& at, Block block, int limit) const {
    limit = std::min(limit, at.y + 2);
    int count = 0;
    while (count < limit && blocks_[padded_cell(at) - count * step_up] == block) ++count;
    return count;
  }

  /// The sum over the four pillars that meet at a corner is their mean, in steps.
  [[nodiscard]] int liquid_depth_steps(const Vec3<int>& corner) const {
    static_assert(liquid_depth_steps_per_block == 4);
    constexpr int most = (1 << vertex_flags::liquid_depth.bits) - 1;
    int sum = 0;
    for (const int z : {corner.z - 1, corner.z}) {
      for (const int x : {corner.x - 1, corner.x})
        sum += run_down({x, corner.y, z}, Block::Water, most);
    }
    return std::min(sum, most);
  }

  // Two crossed quads, a little off the middle of the block.
  void add_plant(const Vec3<int>& at) {
    const int cell = padded_cell(at);
    const BlockInfo& info = info_of(blocks_[cell]);
    constexpr int sixteenth = position_steps_per_block / 16;
    constexpr int reach = 7 * sixteenth;
    const int jitter = white_noise(0, corner_.x + at.x, corner_.z + at.z);
    const int root_half_blocks = 2 * (run_down(at, blocks_[cell], 3) - 1);
    const std::int32_t flags =
        face_flags(info, {0, 1, 0}) | vertex_flags::lod0.holding(1) | wind_flag(WindMode::Plant);
    for (const int slant : {-1, 1}) {
      ChunkQuad quad;
      for (std::size_t i = 0; i < quad.size(); ++i) {
        const auto [right, down] = tile_corners[i];
        ChunkVertex& vertex = quad[i] = vertex_at({at.x, at.y + 1 - down, at.z}, flags);
        vertex.position[0] += (5 + jitter % 7) * sixteenth + (2 * right - 1) * reach;
        vertex.position[2] += (5 + jitter / 7 % 7) * sixteenth + (2 * right - 1) * reach * slant;
        vertex.uv = uv_of(info.side, i);
        vertex.light = cell_light(cell);
        vertex.flags |= vertex_flags::wind_data.holding(root_half_blocks + 2 * (1 - down));
      }
      add_quad(info.pass, info.side, Lod::NearDetail, quad);
    }
  }

  [[nodiscard]] ChunkVertex vertex_at(const Vec3<int>& corner, std::int32_t flags) const {
    const auto steps = [](int blocks) {
      return static_cast<std::int16_t>(blocks * position_steps_per_block);
    };
    const Climate& climate = climates_[corner.z][corner.x];
    const int altitude = std::max(corner_.y + corner.y - sea_level, 0);
    const int temperature = std::max(climate.temperature - cooling_per_block * altitude, 0);
    return {.position = {steps(corner_.x - origin_.x + corner.x), steps(corner_.y + corner.y),
                         steps(corner_.z - origin_.z + corner.z)},
            .climate = {static_cast<std::uint8_t>(temperature),
                        static_cast<std::uint8_t>(climate.rain)},
            .flags = flags};
  }

  [[nodiscard]] ChunkQuad lit_face(const Vec3<int>& at, const CubeFaceInfo& face, Tile tile) const {
    const int cell = padded_cell(at);
    const std::int32_t flags = face_flags(info_of(blocks_[cell]), face.normal);
    ChunkQuad quad;
    for (std::size_t i = 0; i < quad.size(); ++i) {
      const Vec3<int>& corner = face.corners[i];
      quad[i] = vertex_at({at.x + corner.x, at.y + corner.y, at.z + corner.z}, flags);
      quad[i].uv = uv_of(tile, i);
      quad[i].light =
          corner_light(cell + cell_step(face.normal), steps_beside_corner(face.normal, corner));
    }
    return quad;
  }

  [[nodiscard]] std::array<std::uint8_t, 4> cell_light(int cell) const {
    std::array<std::uint8_t, 4> bytes{};
    for (int channel = 0; channel < 4; ++channel)
      bytes[channel] = brightness_of_level[level_of(light_[cell], channel)];
    return bytes;
  }

  [[nodiscard]] bool occludes(int cell) const {
    return shapes_[cell] == BlockShape::Solid || shapes_[cell] == BlockShape::Leaves;
  }

  /// The mean of the open cells at the corner, darkened if any is blocked.
  [[nodiscard]] std::array<std::uint8_t, 4> corner_light(
      int front, const std::array<Vec3<int>, 2>& beside) const {
    const int first = front + cell_step(beside[0]);
    const int second = front + cell_step(beside[1]);
    // Light does not slip between two blocks that share an edge.
    const bool sealed = occludes(first) && occludes(second);
    std::array<int, 4> sums{};
    int open = 0;
    for (const int cell : {front, first, second, first + second - front}) {
      if (cell != front && (sealed || occludes(cell))) continue;
      const std::array<std::uint8_t, 4> light = cell_light(cell);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += light[i];
      ++open;
    }
    int percent = open == 4 ? 100 : occluded_percent;
    if (shapes_[first] == BlockShape::Solid && shapes_[second] == BlockShape::Solid)
      percent = sealed_percent;
    std::array<std::uint8_t, 4> bytes{};
    for (std::size_t i = 0; i < sums.size(); ++i) bytes[i] = sums[i] * percent / (100 * open);
    return bytes;
  }

  /// In blocks.
  Vec3<int> corner_;
  Vec3<int> origin_;
  std::array<Block, padded_cells> blocks_{};
  std::array<BlockShape, padded_cells> shapes_{};
  std::array<Light, padded_cells> light_{};
  /// At the corners of pillars.
  std::array<std::array<Climate, chunk_side + 1>, chunk_side + 1> climates_{};
  std::vector<ChunkMesh> meshes_;
};

}  // namespace

TessellatedChunk tessellate(const ChunkSnapshot& snapshot) {
  // Neither the sky nor the rock below every neighbour's lowest opening has a face.
  int lowest_opening = world_height;
  for (const auto& column : snapshot.blocks.columns)
    lowest_opening = std::min(lowest_opening, column->bottom());
  const int floor = snapshot.chunk.y * chunk_side;
  const int bottom = std::max(lowest_opening - 1 - floor, 0);
  const int top = std::min(snapshot.blocks.middle().top() - floor, chunk_side);
  if (bottom >= top) return {snapshot.chunk};

  const FloatEnvironment environment;
  // Too large for some systems' thread stacks.
  const auto mesher = std::make_unique<ChunkMesher>(snapshot);
  return {snapshot.chunk, std::move(*mesher).mesh(bottom, top)};
}

}  // namespace ingot::voxel
