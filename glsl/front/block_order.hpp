// Sorts a function's blocks as `Function::blocks` promises.
#pragma once

#include <vector>

#include "glsl/front/module.hpp"

namespace ingot::glsl {

/// Drops the blocks that no branch, merge or continue target leads to.
std::vector<Block> in_structured_order(std::vector<Block> blocks);

}  // namespace ingot::glsl
