// Splits a `switch` into the groups of cases that fall into each other. Groups are lowered one
// after another, so that a long `switch` is no deeper than a short one.
#pragma once

#include <cstdint>
#include <vector>

#include "glsl/front/module.hpp"

namespace ingot::glsl::ir {

struct Case {
  Id label = 0;
  std::vector<std::uint32_t> values;
  bool is_default = false;
};

/// Each is in the order of its blocks. The last has the default, whose label is the merge block's
/// if the author wrote none.
std::vector<std::vector<Case>> case_groups(const Module& module, const glsl::Function& function,
                                           const Block& header);

}  // namespace ingot::glsl::ir
