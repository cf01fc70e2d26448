// Faulting in a fresh image a small page at a time takes longer than most passes take to draw it.
#pragma once

#include <cstddef>

namespace ingot {

inline constexpr std::size_t large_page_bytes = std::size_t{2} << 20;

/// A hint that all of this memory is about to be written. It changes only how long that takes.
void prefer_large_pages(void* memory, std::size_t bytes);

}  // namespace ingot
