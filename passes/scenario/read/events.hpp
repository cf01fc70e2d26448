// The scene that a scenario file begins with, and its events.
#pragma once

#include "passes/pack/json.hpp"
#include "passes/scenario/read/values.hpp"
#include "passes/scenario/scenario.hpp"

namespace ingot {

/// Fills in the scenario's `scene` and `events`. `scene.world` must be set already. Throws
/// InputError.
void read_scene_and_events(const Json& root, Scenario& scenario, FrameReader& frames);

}  // namespace ingot
