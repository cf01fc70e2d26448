// The loader, an instance, and the physical devices that can run frames.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/vulkan/api.hpp"
#include "reference/vulkan/vulkan_backend.hpp"

namespace ingot::vulkan {

/// A physical device with Vulkan 1.3 and a graphics queue.
struct Adapter {
  VkPhysicalDevice handle = nullptr;
  GpuDevice description;
  std::uint32_t queue_family = 0;
  /// 0 if that queue has no clock.
  std::uint32_t timestamp_bits = 0;
};

class Instance {
 public:
  /// Throws BackendUnavailable.
  explicit Instance(ValidationListener listener);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;

  /// At least one: discrete GPUs, other GPUs, then software. Throws BackendUnavailable.
  [[nodiscard]] std::vector<Adapter> adapters(bool software_only) const;

 private:
  void start_listening();

  ValidationListener listener_;
  Owned<VkInstance> instance_;
  Owned<VkDebugUtilsMessengerEXT> messenger_;
};

}  // namespace ingot::vulkan
