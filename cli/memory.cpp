#include "cli/memory.hpp"

#include <sys/resource.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <new>
#include <string_view>
#include <system_error>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "passes/pack/file.hpp"

namespace ingot::cli {
namespace {

/// Its stack in oneTBB and in the voxel tessellator, and its small blocks.
constexpr rlim_t bytes_a_thread = 14 * mebibyte;
constexpr rlim_t bytes_an_arena = 64 * mebibyte;

rlim_t address_space_cap() {
  rlimit cap{};
  return getrlimit(RLIMIT_AS, &cap) == 0 ? cap.rlim_cur : RLIM_INFINITY;
}

/// How many of that size fit in `bytes`, from 1 to `wanted`.
int count_within(rlim_t bytes, rlim_t size_bytes, int wanted) {
  return static_cast<int>(std::clamp<rlim_t>(bytes / size_bytes, 1, wanted));
}

}  // namespace

int threads_that_fit(int threads) {
  return count_within(address_space_cap() / 4, bytes_a_thread, threads);
}

void fit_address_space() {
  const rlim_t cap = address_space_cap();
  if (cap == RLIM_INFINITY) return;
  const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, count_within(cap / 8, bytes_an_arena, 8 * cores));
#endif
  if (const int threads = threads_that_fit(cores); threads < cores) {
    static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  }
}

bool is_lack_of_memory(const std::exception& error) {
  if (const auto* failure = dynamic_cast<const std::system_error*>(&error)) {
    return failure->code() == std::errc::resource_unavailable_try_again ||
           failure->code() == std::errc::not_enough_memory;
  }
  // oneTBB has no type for a thread that cannot start.
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
         std::string_view(error.what()).find("pthread_create has failed") != std::string_view::npos;
}

}  // namespace ingot::cli
