#include "reference/vulkan/pass_clock.hpp"

#include <vector>

namespace ingot::vulkan {

PassClock::PassClock(Device& device, std::size_t passes) : device_(&device) {
  const auto count = static_cast<std::uint32_t>(passes + 1);
  pool_ = device.create(vkCreateQueryPool, vkDestroyQueryPool,
                        {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                         .queryCount = count});
  device.keep(pool_);
  vkCmdResetQueryPool(device.commands(), pool_.get(), 0, count);
  end_pass();
}

void PassClock::end_pass() {
  vkCmdWriteTimestamp(device_->commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_.get(),
                      stamps_++);
}

void PassClock::fill_in(std::span<PassReport> reports) const {
  std::vector<std::uint64_t> ticks(stamps_);
  check(vkGetQueryPoolResults(device_->handle(), pool_.get(), 0, stamps_, ticks.size() * 8,
                              ticks.data(), 8, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
  const std::uint64_t largest = ~std::uint64_t{0} >> (64 - device_->adapter().timestamp_bits);
  const double ms_per_tick = device_->limits().timestampPeriod * 1e-6;
  std::uint64_t start = ticks.front();
  for (std::size_t i = 0; i < reports.size(); ++i) {
    // The clock may wrap, and a pass with no work may be stamped before the one before it.
    std::uint64_t elapsed = (ticks[i + 1] - start) & largest;
    if (elapsed > largest / 2) elapsed = 0;
    start += elapsed;
    reports[i].ms = static_cast<double>(elapsed) * ms_per_tick;
  }
}

}  // namespace ingot::vulkan
