// For small blocks that one thread makes and another frees, where glibc's malloc would queue.
#pragma once

#include <tbb/tbb_allocator.h>

#include <memory>
#include <type_traits>
#include <vector>

#include "raster/support/sanitizers.hpp"

namespace ingot {

template <class T>
using TaskAllocator = std::conditional_t<has_sanitizer, std::allocator<T>, tbb::tbb_allocator<T>>;

template <class T>
using TaskVector = std::vector<T, TaskAllocator<T>>;

}  // namespace ingot
