#include "passes/world/mesher.hpp"

#include <algorithm>
#include <cstring>

#include "passes/world/noise.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

constexpr float liquid_surface_height = 0.875F;

/// A section and one cell all round it.
constexpr int padded_size = section_size + 2;
constexpr std::size_t padded_cells = std::size_t{padded_size} * padded_size * padded_size;

constexpr int cell_offset(const Vec3<int>& step) {
  return (step.z * padded_size + step.x) * padded_size + step.y;
}

bool is_hidden_by(BlockShape shape, BlockShape neighbour) {
  return neighbour == BlockShape::Solid || neighbour == shape;
}

/// As most sections are.
bool is_all_air(const BlockGrid& grid, const Vec3<int>& origin) {
  constexpr std::array<Block, section_size> air{};
  for (int z = 0; z < section_size; ++z) {
    for (int x = 0; x < section_size; ++x) {
      const std::span<const Block> column = grid.column(origin.x + x, origin.z + z);
      if (std::memcmp(&column[origin.y], air.data(), sizeof air) != 0) return false;
    }
  }
  return true;
}

class SectionMesher {
 public:
  SectionMesher(const BlockGrid& grid, const SkyLight& light, const Vec3<int>& origin,
                const BlockModels& models)
      : origin_(origin), models_(&models) {
    for (int z = -1; z <= section_size; ++z) {
      for (int x = -1; x <= section_size; ++x) {
        const std::span<const Block> column = grid.column(origin.x + x, origin.z + z);
        int cell = cell_at({x, -1, z});
        light.read_column(origin.x + x, origin.y - 1, origin.z + z,
                          std::span(light_).subspan(cell, padded_size));
        for (int y = origin.y - 1; y <= origin.y + section_size; ++y, ++cell) {
          const Block outside = y < 0 ? Block::Stone : Block::Air;
          blocks_[cell] = y >= 0 && y < grid.height() ? column[y] : outside;
          shapes_[cell] = info_of(blocks_[cell]).shape;
        }
      }
    }
  }

  std::vector<BlockQuad> mesh() && {
    for (int z = 0; z < section_size; ++z) {
      for (int x = 0; x < section_size; ++x) {
        for (int y = 0; y < section_size; ++y) add_block({x, y, z});
      }
    }
    return std::move(quads_);
  }

 private:
  static constexpr int cell_at(const Vec3<int>& at) {
    return cell_offset(at) + cell_offset({1, 1, 1});
  }

  void add_block(const Vec3<int>& at) {
    const int cell = cell_at(at);
    const BlockShape shape = shapes_[cell];
    if (shape == BlockShape::Empty) return;
    if (const auto& model = (*models_)[static_cast<std::size_t>(blocks_[cell])]) {
      add_model(at, *model);
      return;
    }
    if (shape == BlockShape::Plant) {
      add_plant(at);
      return;
    }
    for (const CubeFaceInfo& face : cube_faces) {
      if (!is_hidden_by(shape, shapes_[cell + cell_offset(face.normal)])) add_face(at, face);
    }
  }

  void add_face(const Vec3<int>& at, const CubeFaceInfo& face) {
    const int cell = cell_at(at);
    const bool is_liquid = shapes_[cell] == BlockShape::Liquid;
    const bool is_surface = is_liquid && shapes_[cell + cell_offset({0, 1, 0})] != shapes_[cell];
    BlockQuad& quad = quads_.emplace_back(BlockQuad{blocks_[cell], face.face});
    for (std::size_t i = 0; i < 4; ++i) {
      const Vec3<int>& corner = face.corners[i];
      BlockCorner& lit = quad.corners[i];
      lit = light_corner(cell + cell_offset(face.normal), face.normal, corner);
      lit.position = to_float(Vec3<int>{at.x + corner.x, at.y + corner.y, at.z + corner.z});
      if (is_surface && corner.y == 1) lit.position.y -= 1 - liquid_surface_height;
      if (is_liquid) lit.occluders = 0;
    }
  }

  [[nodiscard]] BlockCorner light_corner(int front, const Vec3<int>& normal,
                                         const Vec3<int>& corner) const {
    const auto [to_first, to_second] = steps_beside_corner(normal, corner);
    const int first = front + cell_offset(to_first);
    const int second = front + cell_offset(to_second);
    // Light does not slip between two blocks that share an edge.
    const bool sealed = shapes_[first] == BlockShape::Solid && shapes_[second] == BlockShape::Solid;
    const int diagonal = sealed ? first : first + second - front;
    BlockCorner lit;
    for (const int cell : {front, first, second, diagonal}) {
      if (casts_shade(shapes_[cell])) ++lit.occluders;
      lit.sky_light += 4 * light_[shapes_[cell] == BlockShape::Solid ? front : cell];
    }
    return lit;
  }

  void add_model(const Vec3<int>& at, const std::vector<BakedQuad>& model) {
    const int cell = cell_at(at);
    const auto beside = [&](const CubeFaceInfo& face) {
      return shapes_[cell + cell_offset(face.normal)];
    };
    // Or a face with no cullface would be drawn for all the rock underground.
    if (std::ranges::count(cube_faces, BlockShape::Solid, beside) == std::ssize(cube_faces)) return;
    const bool is_plant = shapes_[cell] == BlockShape::Plant;
    const Vec3<float> low = is_plant ? plant_foot(at) - Vec3<float>{0.5F, 0, 0.5F} : to_float(at);
    for (const BakedQuad& baked : model) {
      if (baked.cull_face) {
        const BlockShape neighbour = beside(info_of(*baked.cull_face));
        if (is_hidden_by(is_plant ? BlockShape::Solid : shapes_[cell], neighbour)) continue;
      }
      const CubeFaceInfo& face = info_of(baked.facing);
      BlockQuad& quad = quads_.emplace_back(BlockQuad{blocks_[cell], face.face, {}, &baked});
      for (std::size_t i = 0; i < 4; ++i) {
        const Vec3<float>& position = baked.corners[i].position;
        quad.corners[i] =
            is_plant ? BlockCorner{.sky_light = static_cast<std::uint8_t>(16 * light_[cell])}
                     : light_point(cell, face, position);
        quad.corners[i].position = low + position;
      }
    }
  }

  /// Blends the corners of the block's side, by how near the point is to each.
  [[nodiscard]] BlockCorner light_point(int cell, const CubeFaceInfo& face,
                                        const Vec3<float>& point) const {
    float occluders = 0.5F;
    float sky_light = 0.5F;
    for (const Vec3<int>& corner : face.corners) {
      float weight = 1;
      for (int axis = 0; axis < 3; ++axis) {
        const float along = std::clamp(point[axis], 0.0F, 1.0F);
        if (face.normal[axis] == 0) weight *= corner[axis] == 1 ? along : 1 - along;
      }
      const BlockCorner lit = light_corner(cell + cell_offset(face.normal), face.normal, corner);
      occluders += weight * static_cast<float>(lit.occluders);
      sky_light += weight * static_cast<float>(lit.sky_light);
    }
    return {.occluders = static_cast<std::uint8_t>(occluders),
            .sky_light = static_cast<std::uint8_t>(sky_light)};
  }

  /// A little off the middle of the block.
  [[nodiscard]] Vec3<float> plant_foot(const Vec3<int>& at) const {
    const int jitter = white_noise(0, origin_.x + at.x, origin_.z + at.z);
    Vec3<float> foot = to_float(at);
    foot.x += static_cast<float>(5 + jitter % 7) / 16;
    foot.z += static_cast<float>(5 + jitter / 7 % 7) / 16;
    return foot;
  }

  // Two crossed quads, each with both sides.
  void add_plant(const Vec3<int>& at) {
    const int cell = cell_at(at);
    const Vec3<float> middle = plant_foot(at);
    const auto corner = [&](float x, float y, float z) {
      return BlockCorner{.position = {middle.x + x, middle.y + y, middle.z + z},
                         .sky_light = static_cast<std::uint8_t>(16 * light_[cell])};
    };
    constexpr float reach = 0.4375F;
    for (const float x : {-reach, reach}) {
      for (const float z : {-reach, reach}) {
        quads_.push_back(
            {blocks_[cell],
             CubeFace::Up,
             {corner(x, 1, z), corner(x, 0, z), corner(-x, 0, -z), corner(-x, 1, -z)}});
      }
    }
  }

  Vec3<int> origin_;
  const BlockModels* models_;
  std::array<Block, padded_cells> blocks_{};
  std::array<BlockShape, padded_cells> shapes_{};
  std::array<std::uint8_t, padded_cells> light_{};
  std::vector<BlockQuad> quads_;
};

}  // namespace

std::vector<BlockQuad> mesh_section(const BlockGrid& grid, const SkyLight& light,
                                    const Vec3<int>& origin, const BlockModels& models) {
  if (is_all_air(grid, origin)) return {};
  return SectionMesher(grid, light, origin, models).mesh();
}

}  // namespace ingot
