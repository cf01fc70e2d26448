// Times the passes of one frame by the device's clock.
#pragma once

#include <span>

#include "passes/backend.hpp"
#include "reference/vulkan/device.hpp"

namespace ingot::vulkan {

class PassClock {
 public:
  /// Starts the first pass. The device must have a clock.
  PassClock(Device& device, std::size_t passes);

  void end_pass();
  /// Once the commands have run, with a report for each pass.
  void fill_in(std::span<PassReport> reports) const;

 private:
  Device* device_;
  Owned<VkQueryPool> pool_;
  std::uint32_t stamps_ = 0;
};

}  // namespace ingot::vulkan
