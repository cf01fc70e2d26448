// A glowing ball, for the sky of Ingot's voxel renderer.
#pragma once

#include <ingot/voxel.hpp>

/// The uniform block "Orb", in std140 layout.
struct Orb {
  ingot::Vec3<float> centre;
  float radius = 0;
  ingot::Vec3<float> color;
};

/// The pipeline calls it once a frame, to add its draws.
ingot::voxel::Renderer orb_renderer(const Orb& orb);
