// A pack's item definitions, models, atlases and fonts. The game logs a fault in one of these and
// goes on with a placeholder, so nearly all are warnings.
#pragma once

#include "passes/pack/assets.hpp"
#include "reference/check/finding_list.hpp"

namespace ingot::check {

void check_resources(Assets& assets, FindingList& findings);

}  // namespace ingot::check
