// The colours of the light and the sky, by the height of the sun.
#pragma once

#include "passes/voxel/view.hpp"

namespace ingot::voxel {

/// `light` and `ambient` are energies; the rest are as displayed.
struct Daylight {
  Vec3<float> light;
  Vec3<float> ambient;
  Vec3<float> zenith;
  Vec3<float> horizon;
  /// The horizon under the sun.
  Vec3<float> sunward;
  /// Around the sun, and on the lit side of clouds.
  Vec3<float> halo;
};

Daylight daylight(const View& view);

/// From 0, with the sun and the moon on the horizon, to 1.
float shadow_intensity(const View& view);

/// A camera that looks at the sun.
CameraView toward_sun(const View& view);
/// One that looks at the sun or the moon, whichever is up.
CameraView toward_light(const View& view);

}  // namespace ingot::voxel
