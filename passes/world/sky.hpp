// The sun and the clouds of the built-in world. Neither moves with time.
#pragma once

#include "passes/core/batch.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

Batch sun_batch(Assets& assets);

/// Each opaque texel of the repeating map is a box of cloud. `eye` is from the player's start.
Batch cloud_batch(const Texture& map, const Vec3<float>& eye);

}  // namespace ingot
