#include "passes/core/batch.hpp"

#include <cstdint>
#include <span>
#include <vector>

#include "passes/transform.hpp"

namespace ingot {
namespace {

/// A fan, as in the game: the centre, and then nine points round the rim.
std::shared_ptr<const Mesh> make_sky_disc() {
  constexpr float radius = 512;
  constexpr float height = 16;
  constexpr std::uint32_t sides = 8;
  std::vector<PositionVertex> vertices{{{0, height, 0}}};
  for (std::uint32_t side = 0; side <= sides; ++side) {
    const float degrees = 180 - 45 * static_cast<float>(side);
    vertices.push_back({Transform::rotation_y(degrees).point({radius, height, 0})});
  }
  auto disc = std::make_shared<Mesh>(vertex_layout(VertexFormat::Position));
  const std::span<const std::byte> bytes = std::as_bytes(std::span(vertices));
  disc->vertex_count = static_cast<int>(vertices.size());
  disc->vertex_data.assign(bytes.begin(), bytes.end());
  for (std::uint32_t side = 1; side <= sides; ++side) {
    for (const std::uint32_t index : {0U, side, side + 1}) disc->indices.push_back(index);
  }
  return disc;
}

}  // namespace

Batch sky_batch(const Vec3<float>& color) {
  static const std::shared_ptr<const Mesh> disc = make_sky_disc();
  return {.pipeline = CorePipeline::Sky, .mesh = disc, .color_modulator = vec4(color, 1.0F)};
}

}  // namespace ingot
