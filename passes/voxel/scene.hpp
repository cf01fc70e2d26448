// What the renderers of a frame share: the camera, the shadow maps' boxes and the light. Positions
// are relative to the camera, so that precision does not fall with distance from the origin.
#pragma once

#include "passes/transform.hpp"
#include "passes/voxel/settings.hpp"
#include "passes/voxel/uniforms.hpp"
#include "passes/voxel/view.hpp"

namespace ingot::voxel {

/// What a shadow map sees: a sphere that lies mostly ahead of the camera, and whatever may shade
/// it.
struct ShadowBox {
  Transform to_clip;
  Vec3<float> centre;
  float radius = 0;
  /// No caster is further from the camera.
  float caster_distance = 0;
};

struct Scene {
  /// Hold a `FloatEnvironment`, as `Pipeline` does.
  Scene(const Settings& settings, const View& view);

  /// The camera's.
  Transform to_clip;
  ShadowBox shadow_far;
  ShadowBox shadow_near;
  /// With the camera's `to_clip`.
  SceneBlock block;
};

Mat4<float> as_matrix(const Transform& transform);

}  // namespace ingot::voxel
