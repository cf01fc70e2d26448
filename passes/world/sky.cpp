#include "passes/world/sky.hpp"

#include <cmath>
#include <cstdlib>
#include <memory>
#include <numbers>
#include <utility>
#include <vector>

#include "passes/core/clouds.hpp"
#include "passes/core/cube_faces.hpp"
#include "passes/core/program_loader.hpp"
#include "passes/transform.hpp"
#include "passes/world/noise.hpp"
#include "passes/world/textures.hpp"
#include "raster/math/basic.hpp"
#include "raster/math/common.hpp"
#include "raster/math/trigonometry.hpp"

namespace ingot {
namespace {

constexpr Vec3<float> sky_color{0.3F, 0.56F, 1};
constexpr float cloud_base_height = 72;
constexpr int cloud_radius_cells = cloud_reach_blocks / static_cast<int>(cloud_cell_size.x);

/// Finds the faces that look towards the eye, with the eye's cell as (0, 0).
class CloudMesher {
 public:
  CloudMesher(std::shared_ptr<const Texture> map, const Vec3<float>& eye)
      : layer_{.map = std::move(map)} {
    // The remainders are exact.
    const float x = std::fmod(eye.x, cloud_cell_size.x * static_cast<float>(layer_.map->width()));
    const float z = std::fmod(eye.z, cloud_cell_size.z * static_cast<float>(layer_.map->height()));
    const Vec2<float> cell{std::floor(x / cloud_cell_size.x), std::floor(z / cloud_cell_size.z)};
    layer_.origin_texel = {static_cast<int>(cell.x), static_cast<int>(cell.y)};
    layer_.origin = {cell.x * cloud_cell_size.x - x, cloud_base_height - eye.y,
                     cell.y * cloud_cell_size.z - z};
  }

  // From the nearest cell outward, so that the depth test leaves only the nearest face to blend.
  Batch batch(const CoreRules& rules) && {
    for (int ring = 0; ring <= 2 * cloud_radius_cells; ++ring) {
      for (int x = -ring; x <= ring; ++x) {
        const int z = ring - std::abs(x);
        if (x * x + z * z > cloud_radius_cells * cloud_radius_cells) continue;
        add_cell(x, z);
        if (z != 0) add_cell(x, -z);
      }
    }
    layer_.faces = faces_;
    return cloud_batch(layer_, rules);
  }

 private:
  [[nodiscard]] bool is_cloud(int x, int z) const {
    constexpr std::uint32_t least_alpha = 10;
    const Texture& map = *layer_.map;
    const std::uint32_t* row =
        map.words().row(wrap_around(layer_.origin_texel.y + z, map.height()));
    return row[wrap_around(layer_.origin_texel.x + x, map.width())] >> 24U >= least_alpha;
  }

  void add_cell(int x, int z) {
    if (!is_cloud(x, z)) return;
    for (const CubeFaceInfo& face : cube_faces) {
      if (face.normal.y == 0 && is_cloud(x + face.normal.x, z + face.normal.z)) continue;
      const Vec3<int>& corner = face.corners[0];
      const Vec3<float> along_normal =
          (to_float(Vec3<int>{x + corner.x, corner.y, z + corner.z}) * cloud_cell_size +
           layer_.origin) *
          to_float(face.normal);
      if (along_normal.x + along_normal.y + along_normal.z >= 0) continue;
      faces_.push_back({x, z, static_cast<int>(face.face)});
    }
  }

  CloudLayer layer_;
  std::vector<CloudFace> faces_;
};

/// Lifts the game's grey undersides to suit this brighter sky. A pack's shader gets the game's
/// white.
Vec4<float> cloud_tint(const PackStack& packs) {
  const GameRules& game = packs.game();
  const bool is_ours = game.has_uniform_blocks && !is_replaced(packs, core_program(game, "clouds"));
  return is_ours ? Vec4<float>{1.36F, 1.38F, 1.42F, 1} : Vec4<float>{1, 1, 1, 1};
}

/// Turns +z to the sun. The game's rises in the east, and its day is longer than its night.
Transform toward_sun(std::optional<float> time_of_day) {
  if (!time_of_day) return Transform::rotation_y(-27) * Transform::rotation_x(-23);
  const float since_noon = fract(*time_of_day / 24'000 - 0.25F);
  const float eased = 0.5F - cos(since_noon * std::numbers::pi_v<float>) / 2;
  return Transform::rotation_y(-90) * Transform::rotation_x(120 * (2 * since_noon + eased) - 90) *
         Transform::rotation_z(180);
}

std::shared_ptr<const Mesh> sun_mesh(std::optional<float> time_of_day) {
  const Transform turn = toward_sun(time_of_day);
  std::vector<PositionTexColorVertex> vertices;
  // The game's quad, 60 blocks wide and 100 away. Packs work out where the sun is from these
  // corners, in this order.
  for (const Vec2<float>& uv : {Vec2<float>{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    vertices.push_back({turn.point({30 - 60 * uv.x, 60 * uv.y - 30, 100}), uv});
  }
  return quad_mesh(vertices);
}

Batch sun_batch(Assets& assets) {
  return {CorePipeline::Celestial, sun_mesh(std::nullopt),
          renamed_texture(assets, {"environment/sun", "environment/celestial/sun"})};
}

}  // namespace

Sky::Sky(Assets& assets)
    : disc_(sky_batch(sky_color)),
      sun_(sun_batch(assets)),
      cloud_map_(game_texture(assets, "environment/clouds")),
      rules_(core_rules(assets.packs().game())),
      cloud_tint_(cloud_tint(assets.packs())) {}

void Sky::add_batches(const Vec3<float>& eye, std::optional<float> time_of_day,
                      std::vector<Batch>& batches) {
  if (std::exchange(sun_time_, time_of_day) != time_of_day) sun_.mesh = sun_mesh(time_of_day);
  if (!clouds_ || eye.x != clouds_eye_.x || eye.y != clouds_eye_.y || eye.z != clouds_eye_.z) {
    clouds_ = CloudMesher(cloud_map_, eye).batch(rules_);
    clouds_->color_modulator = clouds_->color_modulator * cloud_tint_;
    clouds_eye_ = eye;
  }
  batches.push_back(disc_);
  batches.push_back(sun_);
  if (clouds_->mesh->vertex_count > 0) batches.push_back(*clouds_);
}

}  // namespace ingot
