// For small blocks that one thread makes and another frees, where glibc's malloc would queue.
#pragma once

#include <tbb/tbb_allocator.h>

#include <memory>
#include <vector>

namespace ingot {

#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
/// The sanitizers only know the standard one.
template <class T>
using TaskAllocator = std::allocator<T>;
#else
template <class T>
using TaskAllocator = tbb::tbb_allocator<T>;
#endif

template <class T>
using TaskVector = std::vector<T, TaskAllocator<T>>;

}  // namespace ingot
