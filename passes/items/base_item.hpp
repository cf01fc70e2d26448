// The game's items, by the pipeline that draws them.
#pragma once

#include "passes/core/pipelines.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

/// `ItemCutout` for an item that places a block, unless the block is translucent; otherwise
/// `Item`. Throws InputError, with the nearest match, for an id that the game lacks.
CorePipeline pipeline_of_item(const Reference& item);

}  // namespace ingot
