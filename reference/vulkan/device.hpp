// A logical device, what it offers, and the one command buffer into which all work is recorded.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "reference/vulkan/instance.hpp"
#include "reference/vulkan/memory.hpp"

namespace ingot::vulkan {

/// What Vulkan 1.3 leaves optional. Each is enabled where the device has it.
struct Options {
  bool independent_blend = false;
  bool extended_gather = false;
  bool last_provoking_vertex = false;
  bool custom_border_colors = false;
  bool non_seamless_cubes = false;
};

/// Throws BackendUnavailable unless the device `has` what the frame needs.
void require(bool has, std::string_view what);

class Device {
 public:
  explicit Device(const Adapter& adapter);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] VkDevice handle() const { return device_.get(); }
  [[nodiscard]] const Adapter& adapter() const { return adapter_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return limits_; }
  /// Whether images of the format have all these features.
  [[nodiscard]] bool supports(VkFormat format, VkFormatFeatureFlags features) const;
  Allocator& allocator() { return allocator_; }

  /// As in `create(vkCreateSampler, vkDestroySampler, {...})`.
  template <class Info, class Handle>
  Owned<Handle> create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                        Handle*),
                       void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                       const std::type_identity_t<Info>& info) const {
    Handle made = nullptr;
    check(make(handle(), &info, nullptr, &made));
    return own(made, destroy);
  }

  template <class Handle>
  Owned<Handle> own(Handle made,
                    void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
    return {made, [device = handle(), destroy](Handle old) { destroy(device, old, nullptr); }};
  }

  /// Ready for recording. Nothing runs before `finish`.
  VkCommandBuffer commands();
  /// Makes what transfers have written visible to everything later, the host included.
  void publish_transfers();
  /// Keeps an object that the recorded commands use until they have run.
  void keep(std::shared_ptr<void> object) { kept_.push_back(std::move(object)); }
  /// Runs the recorded commands, and waits.
  void finish();

 private:
  void open();

  Adapter adapter_;
  Options options_;
  VkPhysicalDeviceLimits limits_{};
  Owned<VkDevice> device_;
  VkQueue queue_ = nullptr;
  Allocator allocator_{*this};
  std::vector<std::shared_ptr<void>> kept_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = nullptr;
  bool is_recording_ = false;
};

}  // namespace ingot::vulkan
