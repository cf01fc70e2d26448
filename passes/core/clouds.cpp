#include "passes/core/clouds.hpp"

#include <utility>
#include <vector>

#include "passes/core/cube_faces.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

Vec3<float> cloud_corner(const CloudFace& face, int turn) {
  const int corner = cloud_corners[face.side] >> (3 * (turn & 3));
  return to_float(Vec3<int>{face.x + (corner & 1), corner >> 1 & 1, face.z + (corner >> 2 & 1)}) *
         cloud_cell_size;
}

VertexColor cloud_color(const CloudFace& face) {
  const auto grey = static_cast<std::uint8_t>(cloud_shades[face.side] * 255);
  return {grey, grey, grey, static_cast<std::uint8_t>(cloud_alpha * 255)};
}

Batch textured_clouds(const CloudLayer& layer) {
  const Vec2<float> size = to_float(Vec2<int>{layer.map->width(), layer.map->height()});
  std::vector<CloudVertex> vertices;
  for (const CloudFace& face : layer.faces) {
    const Vec2<float> uv = (to_float(layer.origin_texel + Vec2<int>{face.x, face.z}) + 0.5F) / size;
    const Vec3<int>& normal = cube_faces[face.side].normal;
    // Packs tell the top of a side by gl_VertexID, and north and south begin with it here.
    const int first = normal.z != 0 ? 1 : 0;
    for (int turn = first; turn < first + 4; ++turn) {
      vertices.push_back({cloud_corner(face, turn) + layer.origin, uv, cloud_color(face),
                          pack_normal(to_float(normal))});
    }
  }
  return {CorePipeline::Clouds, quad_mesh(vertices), layer.map};
}

Batch colored_clouds(const CloudLayer& layer) {
  std::vector<PositionColorVertex> vertices;
  for (const CloudFace& face : layer.faces) {
    for (int turn = 0; turn < 4; ++turn) {
      vertices.push_back({cloud_corner(face, turn), cloud_color(face)});
    }
  }
  return {CorePipeline::Clouds, quad_mesh(vertices), nullptr, layer.origin};
}

Batch buffered_clouds(const CloudLayer& layer, float alpha) {
  constexpr std::size_t row_texels = 256;
  std::vector<std::uint32_t> bytes;
  for (const CloudFace& face : layer.faces) {
    const auto flags = static_cast<std::int8_t>(face.side | (face.z & 1) << 6 | (face.x & 1) << 7);
    for (const int byte : {face.x >> 1, face.z >> 1, int{flags}}) {
      bytes.push_back(static_cast<std::uint32_t>(byte));
    }
  }
  const std::size_t rows = bytes.size() / row_texels + 1;
  bytes.resize(rows * row_texels);
  return {CorePipeline::Clouds,
          quads_without_attributes(static_cast<int>(layer.faces.size())),
          std::make_shared<const Texture>(
              Texture::from_words(Format::R32i, row_texels, static_cast<int>(rows), bytes)),
          layer.origin,
          {1, 1, 1, alpha}};
}

}  // namespace

Batch cloud_batch(const CloudLayer& layer, const CoreRules& rules) {
  if (rules.clouds == CloudForm::TexturedQuads) return textured_clouds(layer);
  if (rules.clouds == CloudForm::ColoredQuads) return colored_clouds(layer);
  return buffered_clouds(layer, rules.cloud_color_has_alpha ? cloud_alpha : 1);
}

}  // namespace ingot
