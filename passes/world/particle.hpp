// Particles: squares that face the camera.
#pragma once

#include "passes/core/batch.hpp"
#include "passes/core/transform.hpp"
#include "passes/pack/assets.hpp"
#include "passes/world/scene.hpp"

namespace ingot {

/// For an entity that holds a `Particle`. `orientation` is the camera's.
Batch particle_batch(Assets& assets, const Entity& entity, const SceneCamera& camera,
                     const Transform& orientation);

}  // namespace ingot
