#include "passes/world/mob.hpp"

#include <array>
#include <vector>

#include "passes/core/cube_faces.hpp"
#include "passes/core/quads.hpp"
#include "passes/transform.hpp"
#include "passes/world/textures.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

constexpr float mob_skin_size = 64;

/// A box unfolded on the skin: its top and bottom in one row, and its four sides in the next.
struct SkinBox {
  Vec2<float> corner;
  Vec3<float> size;

  /// The top left and the bottom right of one face, in texels. The front is the south face.
  [[nodiscard]] std::array<Vec2<float>, 2> face(CubeFace which) const {
    const auto [wide, high, deep] = size;
    const auto area = [&](float x, float y, float width, float height) {
      return std::array{Vec2<float>{corner.x + x, corner.y + y},
                        Vec2<float>{corner.x + x + width, corner.y + y + height}};
    };
    switch (which) {
      case CubeFace::Up:
        return area(deep, 0, wide, deep);
      case CubeFace::Down:
        return area(deep + wide, 0, wide, deep);
      case CubeFace::West:
        return area(0, deep, deep, high);
      case CubeFace::South:
        return area(deep, deep, wide, high);
      case CubeFace::East:
        return area(deep + wide, deep, deep, high);
      default:
        return area(2 * deep + wide, deep, wide, high);
    }
  }
};

constexpr SkinBox head_skin{{0, 0}, {8, 8, 8}};
constexpr SkinBox muzzle_skin{{16, 16}, {4, 3, 1}};
constexpr SkinBox body_skin{{28, 8}, {10, 16, 8}};
constexpr SkinBox leg_skin{{0, 16}, {4, 6, 4}};
// These borrow patches of the other boxes.
constexpr SkinBox ear_skin{{1, 19}, {3, 3, 1}};
constexpr SkinBox tail_skin{{46, 16}, {4, 8, 4}};
constexpr SkinBox tail_tip_skin{{36, 18}, {3, 3, 2}};

/// In sixteenths of a block, facing south with its feet at the origin.
struct MobPart {
  SkinBox skin;
  Vec3<float> middle;
  /// Before it is pitched.
  Vec3<float> size;
  float pitch = 0;
  bool on_head = false;
};

constexpr Vec3<float> mob_neck{0, 10, 6};
constexpr std::array<MobPart, 11> mob_parts{{
    {body_skin, {0, 7.5F, 0}, {8, 13, 7}, 90},
    {leg_skin, {-2.25F, 2.25F, 4.5F}, {3, 4.5F, 3}},
    {leg_skin, {2.25F, 2.25F, 4.5F}, {3, 4.5F, 3}},
    {leg_skin, {-2.25F, 2.25F, -4.5F}, {3, 4.5F, 3}},
    {leg_skin, {2.25F, 2.25F, -4.5F}, {3, 4.5F, 3}},
    {tail_skin, {0, 12, -9}, {4, 9, 4}, -45},
    {tail_tip_skin, {0, 16, -13}, {3, 3, 3}, -45},
    {head_skin, {0, 12, 9}, {9, 8, 7}, 0, true},
    {muzzle_skin, {0, 9.5F, 13.5F}, {4, 2.5F, 2}, 0, true},
    {ear_skin, {-3, 17.5F, 8}, {2.5F, 3, 1}, 0, true},
    {ear_skin, {3, 17.5F, 8}, {2.5F, 3, 1}, 0, true},
}};

}  // namespace

Batch mob_batch(Assets& assets, const Entity& entity, const SceneCamera& camera) {
  const Transform body = Transform::translation(offset_of(entity, camera)) *
                         Transform::rotation_y(-entity.yaw) *
                         Transform::scaling({1 / 16.0F, 1 / 16.0F, 1 / 16.0F});
  const Transform head = body * Transform::translation(mob_neck) *
                         Transform::rotation_x(entity.pitch) * Transform::translation(-mob_neck);
  const std::shared_ptr<const Texture> skin = renamed_texture(
      assets, {"entity/pig/temperate_pig", "entity/pig/pig_temperate", "entity/pig/pig"});
  // Before 1.21.5 a skin is only the upper half.
  const Vec2<float> skin_size{mob_skin_size,
                              skin->height() < skin->width() ? mob_skin_size / 2 : mob_skin_size};
  std::vector<EntityVertex> vertices;
  for (const MobPart& part : mob_parts) {
    const Transform box = (part.on_head ? head : body) * Transform::translation(part.middle) *
                          Transform::rotation_x(part.pitch) * Transform::scaling(part.size) *
                          Transform::translation({-0.5F, -0.5F, -0.5F});
    const Transform for_normals = box.for_normals();
    for (const CubeFaceInfo& face : cube_faces) {
      const auto [from, to] = part.skin.face(face.face);
      const PackedNormal normal =
          pack_normal(unit_vector(for_normals.point(to_float(face.normal))));
      for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
        vertices.push_back({.position = box.point(to_float(face.corners[corner])),
                            .uv = rectangle_corners(from, to)[corner] / skin_size,
                            .light = light_of(entity),
                            .normal = normal});
      }
    }
  }
  return {.pipeline = CorePipeline::EntityCutoutNoCull,
          .mesh = quad_mesh(vertices),
          .texture = skin,
          .outline = outline_of(entity)};
}

}  // namespace ingot
