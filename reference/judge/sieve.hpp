// Leaves out the triangles that lie far from a focus, since on a large mesh they are most of what a
// variation would cost.
#pragma once

#include <vector>

#include "raster/pipeline/draw.hpp"
#include "reference/judge/focus.hpp"

namespace ingot::judge {

/// The parts of the call's mesh that may cover the focus, among `ranges`.
std::vector<IndexRange> sieve_triangles(const DrawCall& call, const std::vector<IndexRange>& ranges,
                                        const Focus& focus);

}  // namespace ingot::judge
