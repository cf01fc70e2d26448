#include "passes/transform.hpp"

#include <Eigen/Geometry>

#include <bit>
#include <limits>

#include "raster/math/matrix.hpp"
#include "raster/math/trigonometry.hpp"

namespace ingot {
namespace {

Mat4<float> matrix_of(const Transform& transform) {
  return std::bit_cast<Mat4<float>>(transform.elements);
}

/// (cosine, sine). Whole quarter turns are taken out first, so that they add no error.
Vec2<float> heading_of(float degrees) {
  const float within_turn = mod(degrees, 360.0F);
  const float quarters = round_even(within_turn / 90);
  const float rest = radians(within_turn - 90 * quarters);
  Vec2<float> heading = rest == 0 ? Vec2<float>{1, 0} : Vec2<float>{cos(rest), sin(rest)};
  for (int turns = to_int(quarters) & 3; turns > 0; --turns) heading = {0 - heading.y, heading.x};
  return heading;
}

/// Turns the axis `from` towards the axis `to`.
Transform plane_rotation(int from, int to, float degrees) {
  const auto [cosine, sine] = heading_of(degrees);
  Transform turn;
  turn.elements[4 * from + from] = turn.elements[4 * to + to] = cosine;
  turn.elements[4 * from + to] = sine;
  turn.elements[4 * to + from] = 0 - sine;
  return turn;
}

Transform from_axes(const Vec3<float>& x, const Vec3<float>& y, const Vec3<float>& z,
                    const Vec3<float>& origin = {}) {
  return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

}  // namespace

Transform Transform::translation(const Vec3<float>& offset) {
  return from_axes({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset);
}

Transform Transform::scaling(const Vec3<float>& factors) {
  return from_axes({factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z});
}

Transform Transform::rotation_x(float degrees) { return plane_rotation(1, 2, degrees); }
Transform Transform::rotation_y(float degrees) { return plane_rotation(2, 0, degrees); }
Transform Transform::rotation_z(float degrees) { return plane_rotation(0, 1, degrees); }

Transform Transform::rotation(const Vec4<float>& quaternion) {
  const auto [x, y, z, w] = quaternion;
  return from_axes({w * w + x * x - z * z - y * y, 2 * (x * y + z * w), 2 * (x * z - y * w)},
                   {2 * (x * y - z * w), y * y - z * z + w * w - x * x, 2 * (y * z + x * w)},
                   {2 * (x * z + y * w), 2 * (y * z - x * w), z * z - y * y - x * x + w * w});
}

// Each term of the projections is rounded as the game's matrix library rounds it.

Transform Transform::orthographic(const Vec3<float>& low, const Vec3<float>& high) {
  const Vec3<float> scale = Vec3<float>{2, 2, -2} / (high - low);
  return from_axes({scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}, (high + low) / (low - high));
}

Transform Transform::perspective(float fov_degrees, float aspect, float near_plane,
                                 float far_plane) {
  const float half_height = tan(radians(fov_degrees) * 0.5F);
  const float span = near_plane - far_plane;
  Transform projection =
      from_axes({1 / (half_height * aspect), 0, 0}, {0, 1 / half_height, 0},
                {0, 0, (far_plane + near_plane) / span}, {0, 0, 2 * far_plane * near_plane / span});
  projection.elements[11] = -1;
  projection.elements[15] = 0;
  return projection;
}

// Not by Eigen, which does not promise the order of a sum.

Transform Transform::operator*(const Transform& first) const {
  return {std::bit_cast<std::array<float, 16>>(matrix_of(*this) * matrix_of(first))};
}

Vec3<float> Transform::point(const Vec3<float>& position) const {
  return (matrix_of(*this) * vec4(position, 1.0F)).xyz();
}

Transform Transform::for_normals() const {
  // The cofactors, which stay finite for a model that is flattened along one axis.
  const Eigen::Matrix3f axes =
      Eigen::Map<const Eigen::Matrix4f>(elements.data()).topLeftCorner<3, 3>();
  const float handedness = axes.determinant() < 0 ? -1.0F : 1.0F;
  Transform result;
  Eigen::Map<Eigen::Matrix4f> cofactors(result.elements.data());
  for (int i = 0; i < 3; ++i) {
    cofactors.col(i).head<3>() = axes.col((i + 1) % 3).cross(axes.col((i + 2) % 3)) * handedness;
  }
  return result;
}

Vec3<float> unit_vector(const Vec3<float>& vector) {
  const float size = length(vector);
  const bool has_direction = size > 0 && size < std::numeric_limits<float>::infinity();
  return has_direction ? vector / size : Vec3<float>{};
}

}  // namespace ingot
