// What changes from one voxel frame to the next. Lengths are in blocks; y is up.
#pragma once

#include "passes/core/camera.hpp"
#include "raster/lanes/vec.hpp"

namespace ingot::voxel {

struct View {
  int width = 854;
  int height = 480;
  /// The eye, in the world.
  Vec3<float> position;
  CameraView camera;
  /// The sun is straight ahead of a camera with this yaw.
  float sun_yaw_degrees = 60;
  /// From -90 to 90. Below the horizon it is night, and the moon, opposite the sun, gives the
  /// light.
  float sun_elevation_degrees = 25;
  /// Moves the waves, the foliage and the clouds.
  float seconds = 0;
  /// From 0, calm, to 1.
  float wind = 0.3F;
};

/// Throws InputError for a value outside its range, or one that is not a number.
void validate(const View& view);

}  // namespace ingot::voxel
