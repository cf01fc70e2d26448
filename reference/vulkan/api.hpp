// Vulkan's entry points under their usual names, and ownership of its objects.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <vector>

// clang-format off
#define INGOT_VULKAN_FUNCTIONS(X) \
  X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkAllocateMemory) \
  X(vkBeginCommandBuffer) X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCmdBeginRendering) \
  X(vkCmdBindDescriptorSets) X(vkCmdBindIndexBuffer) X(vkCmdBindPipeline) \
  X(vkCmdBindVertexBuffers) X(vkCmdClearColorImage) X(vkCmdClearDepthStencilImage) \
  X(vkCmdCopyBuffer) X(vkCmdCopyBufferToImage) X(vkCmdCopyImage) X(vkCmdCopyImageToBuffer) \
  X(vkCmdDrawIndexed) X(vkCmdEndRendering) X(vkCmdPipelineBarrier) X(vkCmdResetQueryPool) \
  X(vkCmdSetBlendConstants) X(vkCmdSetCullMode) X(vkCmdSetDepthBias) X(vkCmdSetDepthBiasEnable) \
  X(vkCmdSetDepthCompareOp) X(vkCmdSetDepthTestEnable) X(vkCmdSetDepthWriteEnable) \
  X(vkCmdSetScissor) X(vkCmdSetViewport) X(vkCmdWriteTimestamp) X(vkCreateBuffer) \
  X(vkCreateBufferView) X(vkCreateCommandPool) X(vkCreateDescriptorPool) \
  X(vkCreateDescriptorSetLayout) X(vkCreateDevice) X(vkCreateGraphicsPipelines) X(vkCreateImage) \
  X(vkCreateImageView) X(vkCreateInstance) X(vkCreatePipelineLayout) X(vkCreateQueryPool) \
  X(vkCreateSampler) X(vkCreateShaderModule) X(vkDestroyBuffer) X(vkDestroyBufferView) \
  X(vkDestroyCommandPool) X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) \
  X(vkDestroyDevice) X(vkDestroyImage) X(vkDestroyImageView) X(vkDestroyInstance) \
  X(vkDestroyPipeline) X(vkDestroyPipelineLayout) X(vkDestroyQueryPool) X(vkDestroySampler) \
  X(vkDestroyShaderModule) X(vkEndCommandBuffer) X(vkEnumerateDeviceExtensionProperties) \
  X(vkEnumeratePhysicalDevices) X(vkFreeMemory) X(vkGetBufferMemoryRequirements) \
  X(vkGetDeviceQueue) X(vkGetImageMemoryRequirements) X(vkGetInstanceProcAddr) \
  X(vkGetPhysicalDeviceFeatures2) X(vkGetPhysicalDeviceFormatProperties) \
  X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties) \
  X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceQueueFamilyProperties) \
  X(vkGetQueryPoolResults) X(vkMapMemory) X(vkQueueSubmit) X(vkQueueWaitIdle) \
  X(vkResetCommandPool) X(vkUpdateDescriptorSets)
// clang-format on

namespace ingot::vulkan {

// The loader's own exports, which suit every instance and device. The first `Instance` sets them.
#define INGOT_DECLARE(name) inline PFN_##name name = nullptr;  // NOLINT(*-macro-parentheses)
INGOT_VULKAN_FUNCTIONS(INGOT_DECLARE)  // NOLINT(readability-identifier-naming)
#undef INGOT_DECLARE

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Throws BackendUnavailable for a device that is lost or out of memory, and std::runtime_error for
/// any other error.
void check(VkResult result);

std::uint32_t count_of(const auto& items) { return static_cast<std::uint32_t>(std::size(items)); }

/// As in `enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)`. Empty on an error.
template <class Item>
std::vector<Item> enumerate(auto function, auto... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  if (count > 0) function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

}  // namespace ingot::vulkan
