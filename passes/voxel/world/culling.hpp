// Which chunk meshes a camera or a light needs.
#pragma once

#include <cstdint>
#include <optional>

#include "passes/transform.hpp"
#include "passes/world/frustum.hpp"

namespace ingot::voxel {

/// A chunk has a mesh for each.
enum class Lod : std::uint8_t {
  NearDetail,  ///< Plants, drawn only nearby.
  Common,      ///< Drawn at every distance.
  Normal,      ///< Leaves, until `Far` takes their place.
  Far,
};

enum class Viewer : std::uint8_t { Camera, ShadowNear, ShadowFar };

struct Culling {
  Viewer viewer = Viewer::Camera;
  /// The camera's, also for a light.
  Vec3<float> position;
  /// From coordinates relative to `position` to clip space. Without it no plane culls.
  std::optional<Transform> to_clip;
  /// In blocks. For the camera, the view distance, which also sets the levels of detail. For a
  /// light, how far along x and z from `position` a chunk may reach and still cast a shadow.
  float distance = 256;
};

/// How far the wind and the waves may move a vertex, in blocks. Bounds allow for it.
inline constexpr float max_vertex_sway = 1;

/// The horizontal distance from which near detail may be culled, and so must have faded out.
float near_detail_distance(float view_distance);

struct BoundingSphere {
  Vec3<float> centre;
  float radius = 0;
};

class Culler {
 public:
  explicit Culler(const Culling& culling);

  /// Whether the mesh's level of detail is drawn for a chunk whose middle is there.
  [[nodiscard]] bool is_in_range(const Vec3<float>& chunk_middle, Lod lod) const;
  /// Errs only toward yes.
  [[nodiscard]] bool may_see(const BoundingSphere& sphere) const;

 private:
  Culling culling_;
  std::optional<Frustum> frustum_;
  float near_detail_distance_;
  float far_substitute_distance_;
};

}  // namespace ingot::voxel
