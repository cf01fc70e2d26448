// 4x4 transforms for cameras, entities and models, with the same bits on every machine. Hold a
// `FloatEnvironment` while using them.
#pragma once

#include <array>

#include "raster/lanes/vec.hpp"

namespace ingot {

struct Transform {
  /// By column, as GLSL's mat4.
  std::array<float, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  static Transform translation(const Vec3<float>& offset);
  static Transform scaling(const Vec3<float>& factors);
  /// Anticlockwise, seen from the axis's positive end. Exact at multiples of 90 degrees.
  static Transform rotation_x(float degrees);
  static Transform rotation_y(float degrees);
  static Transform rotation_z(float degrees);
  /// From a quaternion (x, y, z, w). One that is not of unit length also scales, as in the game.
  static Transform rotation(const Vec4<float>& quaternion);
  /// Both map depth to clip z from -1 to 1. `low` is (left, bottom, near).
  static Transform orthographic(const Vec3<float>& low, const Vec3<float>& high);
  static Transform perspective(float fov_degrees, float aspect, float near_plane, float far_plane);

  /// Applies `first`, and then this.
  Transform operator*(const Transform& first) const;
  /// For an affine transform.
  [[nodiscard]] Vec3<float> point(const Vec3<float>& position) const;
  /// The transform whose `point` carries normals: the inverse transpose, without translation.
  /// Its results need `unit_vector`.
  [[nodiscard]] Transform for_normals() const;
};

/// Zero for a vector without a direction.
Vec3<float> unit_vector(const Vec3<float>& vector);

}  // namespace ingot
