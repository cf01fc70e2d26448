// How much memory a frame must move, and how fast this machine moves it.
#pragma once

#include <cstddef>

#include "passes/frame.hpp"

namespace ingot::bench {

/// Each target that a draw pass writes, and each image that it may sample, once for that pass. An
/// image that is only cleared counts for nothing.
std::size_t bytes_moved(const Frame& frame);

/// Bytes read plus bytes written, by `memcpy` between buffers that no cache holds. 0 threads is one
/// on each core.
double memcpy_bytes_per_second(int threads);

}  // namespace ingot::bench
