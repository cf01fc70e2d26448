// Boils a judgement down to what a suite keeps of it.
#pragma once

#include <vector>

#include "reference/golden/exhibit.hpp"
#include "reference/golden/scenario_result.hpp"
#include "reference/judge/judgement.hpp"

namespace ingot {

GpuResult summarise(const Judgement& judgement);

/// A strip for each frame's isolated passes, and one for its run end to end.
std::vector<Exhibit> exhibits_of(const Judgement& judgement, Gallery& gallery);

}  // namespace ingot
