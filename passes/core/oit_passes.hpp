// The order-independent transparency that replaces the Fabulous layers in 26.3. docs/core.md says
// how it works.
#pragma once

#include <span>

#include "passes/core/core_draws.hpp"

namespace ingot {

/// Blends the batches over main, which holds everything opaque by now.
void add_oit_passes(GameFrame& game, CoreDraws& core, const CoreInputs& inputs,
                    std::span<const Batch> translucent);

}  // namespace ingot
