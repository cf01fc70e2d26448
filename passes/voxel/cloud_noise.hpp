// The texture that shapes the clouds, in the sky and mirrored in water.
#pragma once

#include "passes/frame.hpp"

namespace ingot::voxel {

/// The sampler "CloudNoise": fractal noise that tiles. It is made once.
Input cloud_noise();

}  // namespace ingot::voxel
