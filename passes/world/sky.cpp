#include "passes/world/sky.hpp"

#include <cmath>
#include <cstdlib>
#include <vector>

#include "passes/core/transform.hpp"
#include "passes/world/blocks.hpp"
#include "passes/world/cube_faces.hpp"
#include "passes/world/noise.hpp"
#include "passes/world/quads.hpp"

namespace ingot {
namespace {

constexpr Vec3<float> sky_color{0.3F, 0.56F, 1};
constexpr Vec3<float> cloud_cell_size{12, 4, 12};
constexpr float cloud_base_height = 72;
/// The clouds fade out toward this many cells from the eye.
constexpr int cloud_radius_cells = 30;

class CloudMesher {
 public:
  CloudMesher(const Texture& map, const Vec3<float>& eye)
      : map_(&map),
        // The remainders are exact.
        eye_{std::fmod(eye.x, cloud_cell_size.x * static_cast<float>(map.width())), eye.y,
             std::fmod(eye.z, cloud_cell_size.z * static_cast<float>(map.height()))} {}

  // From the nearest cell outward, so that the depth test leaves only the nearest face to blend.
  std::vector<PositionColorVertex> mesh() && {
    const int eye_x = static_cast<int>(std::floor(eye_.x / cloud_cell_size.x));
    const int eye_z = static_cast<int>(std::floor(eye_.z / cloud_cell_size.z));
    for (int ring = 0; ring <= 2 * cloud_radius_cells; ++ring) {
      for (int dx = -ring; dx <= ring; ++dx) {
        const int dz = ring - std::abs(dx);
        if (dx * dx + dz * dz > cloud_radius_cells * cloud_radius_cells) continue;
        add_cell(eye_x + dx, eye_z + dz);
        if (dz != 0) add_cell(eye_x + dx, eye_z - dz);
      }
    }
    return std::move(vertices_);
  }

 private:
  [[nodiscard]] bool is_cloud(int x, int z) const {
    constexpr std::uint32_t least_alpha = 10;
    const std::uint32_t* row = map_->words().row(wrap_around(z, map_->height()));
    return row[wrap_around(x, map_->width())] >> 24U >= least_alpha;
  }

  void add_cell(int x, int z) {
    if (!is_cloud(x, z)) return;
    for (const CubeFaceInfo& face : cube_faces) {
      if (face.normal.y == 0 && is_cloud(x + face.normal.x, z + face.normal.z)) continue;
      const auto position_of = [&](const Vec3<int>& corner) {
        return to_floats({x + corner.x, corner.y, z + corner.z}) * cloud_cell_size -
               Vec3<float>{eye_.x, eye_.y - cloud_base_height, eye_.z};
      };
      const Vec3<float> along_normal = position_of(face.corners[0]) * to_floats(face.normal);
      if (along_normal.x + along_normal.y + along_normal.z >= 0) continue;
      for (const Vec3<int>& corner : face.corners) add_vertex(position_of(corner), face);
    }
  }

  void add_vertex(const Vec3<float>& position, const CubeFaceInfo& face) {
    constexpr int radius = cloud_radius_cells * static_cast<int>(cloud_cell_size.x);
    const int distance_squared =
        static_cast<int>(position.x * position.x + position.z * position.z);
    const int alpha = mix_by_fraction(0, 216, smooth_ramp(radius * radius, 0, distance_squared));
    const bool underside = face.face == CubeFace::Down;
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    vertices_.push_back(
        {position, {byte(underside ? 232 : 255), byte(underside ? 238 : 255), 255, byte(alpha)}});
  }

  const Texture* map_;
  Vec3<float> eye_;
  std::vector<PositionColorVertex> vertices_;
};

Batch sun_batch(Assets& assets) {
  // The game's quad, 60 blocks wide and 100 away, turned to the south-west.
  const Transform turn = Transform::rotation_y(-27) * Transform::rotation_x(-23);
  std::vector<PositionTexColorVertex> vertices;
  for (const Vec2<float>& uv : rectangle_corners({0, 0}, {1, 1})) {
    vertices.push_back({turn.point({30 - 60 * uv.x, 30 - 60 * uv.y, 100}), uv});
  }
  return {CorePipeline::Celestial, quad_mesh(vertices),
          assets.texture({{.path = "textures/environment/sun.png"}}).texture};
}

}  // namespace

Sky::Sky(Assets& assets)
    : disc_(sky_batch(sky_color)),
      sun_(sun_batch(assets)),
      cloud_map_(assets.texture({{.path = "textures/environment/clouds.png"}}).texture) {}

void Sky::add_batches(const Vec3<float>& eye, std::vector<Batch>& batches) {
  if (!clouds_ || eye.x != clouds_eye_.x || eye.y != clouds_eye_.y || eye.z != clouds_eye_.z) {
    clouds_ = quad_mesh(CloudMesher(*cloud_map_, eye).mesh());
    clouds_eye_ = eye;
  }
  batches.push_back(disc_);
  batches.push_back(sun_);
  if (clouds_->vertex_count > 0) batches.push_back({CorePipeline::Clouds, clouds_});
}

}  // namespace ingot
