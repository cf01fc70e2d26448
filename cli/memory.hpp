// Working within a cap on the address space (`ulimit -v`), which counts memory that is only
// reserved: megabytes for each thread's stack, and 64 MiB for each of malloc's arenas.
#pragma once

#include <exception>

namespace ingot::cli {

/// Leaves most of a cap to the job, however many cores there are. Call it before any thread starts.
void fit_address_space();

/// `threads`, or as many as the cap has room for. That changes no pixel.
int threads_that_fit(int threads);

/// Whether the system refused memory or a thread.
bool is_lack_of_memory(const std::exception& error);

}  // namespace ingot::cli
