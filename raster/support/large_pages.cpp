#include "raster/support/large_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace ingot {

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  // Only those that lie wholly inside, so that no more memory is used.
  if (std::align(large_page_bytes, large_page_bytes, memory, bytes) == nullptr) return;
  madvise(memory, bytes / large_page_bytes * large_page_bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace ingot
