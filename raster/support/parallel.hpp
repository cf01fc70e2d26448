// A parallel loop that fails as a serial one would.
#pragma once

#include <cstddef>
#include <functional>

namespace ingot {

/// Calls `task(i)` for each i below `count`, in Ingot's floating-point environment. If tasks throw,
/// the lowest i's exception is rethrown, so that errors do not depend on timing.
void parallel_for_each_index(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace ingot
