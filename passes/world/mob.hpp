// The built-in world's animal: boxes on the entity pipeline.
#pragma once

#include "passes/core/batch.hpp"
#include "passes/core/scene.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

/// The entity's yaw turns all of it, and its pitch the head.
Batch mob_batch(Assets& assets, const Entity& entity, const SceneCamera& camera);

}  // namespace ingot
