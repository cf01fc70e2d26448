#include "passes/world/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>

#include "passes/core/quads.hpp"
#include "passes/world/noise.hpp"
#include "raster/math/basic.hpp"
#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

constexpr std::array terrain_pipelines{
    CorePipeline::TerrainSolid, CorePipeline::TerrainCutoutMipped, CorePipeline::TerrainCutout,
    CorePipeline::TerrainTranslucent};

/// An index into `terrain_pipelines`.
std::size_t layer_of(const BlockQuad& quad) {
  if (quad.baked != nullptr && quad.baked->is_translucent) return 3;
  // As in the game, whose model has an overlay with holes.
  if (quad.baked != nullptr && quad.block == Block::GrassBlock) return 1;
  switch (info_of(quad.block).shape) {
    case BlockShape::Leaves:
      return 1;
    case BlockShape::Plant:
      return 2;
    case BlockShape::Liquid:
      return 3;
    default:
      return 0;
  }
}

std::string_view texture_of(const BlockInfo& block, CubeFace face) {
  if (face == CubeFace::Up && !block.top.empty()) return block.top;
  if (face == CubeFace::Down && !block.bottom.empty()) return block.bottom;
  return block.side;
}

/// A tint drifts across the land between two colours.
struct TintRange {
  Vec3<int> cool;
  Vec3<int> warm;
};

/// In the order of `Tint`.
constexpr std::array<TintRange, 6> tint_ranges{{
    {{255, 255, 255}, {255, 255, 255}},
    {{128, 222, 92}, {190, 238, 92}},
    {{84, 196, 64}, {150, 216, 60}},
    {{168, 250, 92}, {216, 255, 88}},
    {{80, 176, 120}, {116, 196, 108}},
    {{40, 160, 255}, {48, 188, 255}},
}};

}  // namespace

Terrain::Terrain(BlockGrid grid, Atlas& atlas, BlockModels models)
    : grid_(std::move(grid)),
      light_(grid_),
      models_(std::move(models)),
      sections_across_(grid_.side() / section_size),
      sections_up_(grid_.height() / section_size),
      sections_(static_cast<std::size_t>(sections_across_) * sections_across_ * sections_up_) {
  for (std::size_t block = 0; block < block_count; ++block) {
    if (block_infos[block].shape == BlockShape::Empty) continue;
    for (std::size_t face = 0; face < cube_faces.size(); ++face) {
      std::string name(texture_of(block_infos[block], cube_faces[face].face));
      // That is its name in the game's own files before 1.20.3.
      if (name == "short_grass" && !atlas.lists({.path = "block/" + name})) name = "grass";
      uvs_[block][face] = atlas.sprite({{.path = "block/" + name}}).face_uv();
    }
  }
}

void Terrain::add_batches(const TerrainView& view, const std::shared_ptr<const Texture>& sheet,
                          std::vector<Batch>& batches) {
  const std::vector<Placement> placements = place_sections(view);
  mesh_new_sections(placements);
  const auto add = [&](const Placement& placement, bool translucent) {
    for (const Layer& layer : *sections_[placement.section]) {
      if ((layer.pipeline == CorePipeline::TerrainTranslucent) != translucent) continue;
      batches.push_back({layer.pipeline, layer.mesh, sheet, placement.offset});
    }
  };
  for (const Placement& placement : placements) add(placement, false);
  for (const Placement& placement : std::views::reverse(placements)) add(placement, true);
}

std::vector<Terrain::Placement> Terrain::place_sections(const TerrainView& view) const {
  // The grid repeats, so the eye can be brought into the first copy. The remainder is exact.
  const auto side = static_cast<float>(grid_.side());
  const Vec3<float> eye{std::fmod(view.eye.x, side), view.eye.y, std::fmod(view.eye.z, side)};
  constexpr float size = section_size;
  // Plants lean out of their block, and the vertex stage rounds.
  constexpr float margin = 0.5F;
  const int reach = view.render_distance_chunks + 1;
  const auto range = static_cast<float>(view.render_distance_chunks * section_size);

  std::vector<Placement> placements;
  const auto place_column = [&](int x, int z) {
    const int column =
        wrap_around(z, sections_across_) * sections_across_ + wrap_around(x, sections_across_);
    for (int y = 0; y < sections_up_; ++y) {
      const Vec3<float> low =
          to_float(Vec3<int>{x * section_size, y * section_size, z * section_size}) - eye;
      const Vec3<float> middle = low + size / 2;
      if (middle.x * middle.x + middle.z * middle.z > range * range) return;
      if (!view.frustum.may_see(low - margin, low + (size + margin))) continue;
      placements.push_back({static_cast<std::size_t>(column) * sections_up_ + y, low,
                            middle.x * middle.x + middle.y * middle.y + middle.z * middle.z});
    }
  };
  for (int z = -reach; z <= reach; ++z) {
    for (int x = -reach; x <= reach; ++x) {
      place_column(static_cast<int>(eye.x / size) + x, static_cast<int>(eye.z / size) + z);
    }
  }
  std::ranges::stable_sort(placements, {}, &Placement::distance_squared);
  return placements;
}

void Terrain::mesh_new_sections(const std::vector<Placement>& placements) {
  std::vector<std::size_t> fresh;
  for (const Placement& placement : placements) {
    if (sections_[placement.section]) continue;
    sections_[placement.section].emplace();
    fresh.push_back(placement.section);
  }
  parallel_for_each_index(fresh.size(),
                          [&](std::size_t i) { sections_[fresh[i]] = layers_of(fresh[i]); });
}

std::vector<Terrain::Layer> Terrain::layers_of(std::size_t section) const {
  const int index = static_cast<int>(section);
  const int column = index / sections_up_;
  const Vec3<int> origin{column % sections_across_ * section_size,
                         index % sections_up_ * section_size,
                         column / sections_across_ * section_size};
  std::array<std::vector<TerrainVertex>, terrain_pipelines.size()> vertices;
  for (const BlockQuad& quad : mesh_section(grid_, light_, origin, models_)) {
    append_vertices(quad, origin, vertices[layer_of(quad)]);
  }
  std::vector<Layer> layers;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (!vertices[i].empty()) layers.push_back({terrain_pipelines[i], quad_mesh(vertices[i])});
  }
  return layers;
}

void Terrain::append_vertices(const BlockQuad& quad, const Vec3<int>& origin,
                              std::vector<TerrainVertex>& vertices) const {
  const BlockInfo& block = info_of(quad.block);
  const CubeFaceInfo& face = info_of(quad.face);
  const FaceUv& uv =
      uvs_[static_cast<std::size_t>(quad.block)][static_cast<std::size_t>(quad.face)];
  std::array<Vec2<float>, 4> uvs = rectangle_corners(uv.from, uv.to);
  bool tinted = block.shape != BlockShape::Solid || quad.face == CubeFace::Up;
  int shade_percent = face.shade_percent;
  ShortPair least_light{};
  if (const BakedQuad* baked = quad.baked) {
    std::ranges::transform(baked->corners, uvs.begin(), &BakedCorner::uv);
    tinted = baked->tint_index >= 0;
    if (!baked->is_shaded) shade_percent = 100;
    least_light = light_coordinates(baked->light_emission, baked->light_emission);
  }
  const Tint tint = tinted ? block.tint : Tint::None;
  const TintRange& range = tint_ranges[static_cast<std::size_t>(tint)];
  const PackedNormal normal = pack_normal(to_float(face.normal));
  const NoiseAxis drift{section_size, sections_across_};

  for (std::size_t i = 0; i < quad.corners.size(); ++i) {
    const BlockCorner& corner = quad.corners[i];
    const int warmth =
        tint == Tint::None
            ? 0
            : value_noise(1, origin.x + static_cast<int>(corner.position.x),
                          origin.z + static_cast<int>(corner.position.z), drift, drift);
    // As in the game, each occluder takes a fifth of the light.
    int brightness = shade_percent * (5 - corner.occluders);
    // Fully shaded, snow would pass for stone.
    if (quad.block == Block::Snow) brightness = 500 - (500 - brightness) / 3;
    const auto shaded = [&](int cool, int warm) {
      return static_cast<std::uint8_t>(mix_by_fraction(cool, warm, warmth) * brightness / 500);
    };
    vertices.push_back(
        {.position = corner.position,
         .color = {shaded(range.cool.x, range.warm.x), shaded(range.cool.y, range.warm.y),
                   shaded(range.cool.z, range.warm.z), 255},
         .uv = uvs[i],
         .light = {least_light[0], std::max<std::int16_t>(least_light[1], corner.sky_light)},
         .normal = normal});
  }
}

}  // namespace ingot
