#include "raster/support/loop_timer.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "raster/support/parallel.hpp"

namespace ingot {
namespace {

// A sleep may overrun by any amount, so only lower bounds and orders are certain.
TEST(LoopTimer, ALoopEndsWithItsLongestTaskAndLoopsDoNotOverlap) {
  const LoopTimer timer;
  for (int loop = 0; loop < 2; ++loop) {
    parallel_for_each_index(3, [](std::size_t task) {
      parallel_for_each_index(1, [&](std::size_t /*inner*/) {
        std::this_thread::sleep_for(std::chrono::milliseconds(task + 1));
      });
    });
  }
  EXPECT_GE(timer.ms_on(3), 2 * 3);
  EXPECT_GE(timer.ms_on(1) - timer.ms_on(3), 2 * (1 + 2));
  EXPECT_EQ(timer.ms_on(16), timer.ms_on(3));
}

}  // namespace
}  // namespace ingot
