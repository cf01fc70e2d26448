// Particles: squares that face the camera.
#pragma once

#include "passes/core/batch.hpp"
#include "passes/core/scene.hpp"
#include "passes/pack/assets.hpp"
#include "passes/transform.hpp"

namespace ingot {

/// For an entity that holds a `Particle`. `orientation` is the camera's.
Batch particle_batch(Assets& assets, const Entity& entity, const SceneCamera& camera,
                     const Transform& orientation);

}  // namespace ingot
