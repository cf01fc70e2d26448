// Times Ingot and llvmpipe in turn on the same frames, and compares their last pictures.
#pragma once

#include <benchmark/benchmark.h>

#include <filesystem>
#include <memory>

#include "bench/workload.hpp"

namespace ingot::bench {

/// A side runs this many frames in a row. The first pays for the other side's spinning threads and
/// its data in the caches, and the median passes over it.
inline constexpr int frames_per_turn = 3;

struct RaceOptions {
  ScreenSize size{1920, 1080};
  /// For both sides; 0 for one on each core.
  int threads = 0;
  /// Where to write both last pictures, if anywhere.
  std::filesystem::path picture_folder;
  /// Of the whole process, in place of wall time.
  bool cpu_time = false;
};

/// Mesa's software device, with no timer queries to slow it. Throws BackendUnavailable.
std::unique_ptr<Backend> make_peer(const RaceOptions& options);

/// Each iteration of `state` is a turn of each side. Fills the counters of bench/table.hpp.
void race(benchmark::State& state, const Workload& workload, const RaceOptions& options);

}  // namespace ingot::bench
