#include "reference/vulkan/device.hpp"

#include <algorithm>
#include <utility>

#include "raster/support/error.hpp"

namespace ingot::vulkan {

void require(bool has, std::string_view what) {
  if (has) return;
  throw BackendUnavailable(fmt::format(
      "this Vulkan device lacks {}\n  hint: `ingot devices` lists the others for --device", what));
}

Device::Device(const Adapter& adapter) : adapter_(adapter) {
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(adapter.handle, &properties);
  limits_ = properties.limits;
  open();
  vkGetDeviceQueue(handle(), adapter.queue_family, 0, &queue_);
  pool_ = create(vkCreateCommandPool, vkDestroyCommandPool,
                 {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                  .queueFamilyIndex = adapter.queue_family});
  const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .commandPool = pool_.get(),
                                         .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(handle(), &info, &commands_));
}

void Device::open() {
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  const auto offered = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties,
                                                        adapter_.handle, nullptr);
  std::vector<const char*> extensions;
  const auto ask_for = [&](const char* name, auto& its_features) {
    const auto is_it = [&](const VkExtensionProperties& extension) {
      return std::string_view(extension.extensionName) == name;
    };
    if (std::ranges::none_of(offered, is_it)) return;
    extensions.push_back(name);
    its_features.pNext = std::exchange(features.pNext, &its_features);
  };
  VkPhysicalDeviceProvokingVertexFeaturesEXT provoking{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT};
  VkPhysicalDeviceCustomBorderColorFeaturesEXT border{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CUSTOM_BORDER_COLOR_FEATURES_EXT};
  VkPhysicalDeviceNonSeamlessCubeMapFeaturesEXT cubes{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_NON_SEAMLESS_CUBE_MAP_FEATURES_EXT};
  // Packs fetch past the edges of textures, and count on the zeros that OpenGL's drivers give.
  VkPhysicalDeviceRobustness2FeaturesEXT robustness{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
  ask_for(VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME, provoking);
  ask_for(VK_EXT_CUSTOM_BORDER_COLOR_EXTENSION_NAME, border);
  ask_for(VK_EXT_NON_SEAMLESS_CUBE_MAP_EXTENSION_NAME, cubes);
  ask_for(VK_EXT_ROBUSTNESS_2_EXTENSION_NAME, robustness);
  vkGetPhysicalDeviceFeatures2(adapter_.handle, &features);

  const VkPhysicalDeviceFeatures has = features.features;
  options_ = {.independent_blend = has.independentBlend == VK_TRUE,
              .extended_gather = has.shaderImageGatherExtended == VK_TRUE,
              .last_provoking_vertex = provoking.provokingVertexLast == VK_TRUE,
              .custom_border_colors = border.customBorderColors == VK_TRUE,
              .non_seamless_cubes = cubes.nonSeamlessCubeMap == VK_TRUE};
  features.features = {.robustBufferAccess = VK_TRUE,
                       .fullDrawIndexUint32 = has.fullDrawIndexUint32,
                       .independentBlend = has.independentBlend,
                       .shaderImageGatherExtended = has.shaderImageGatherExtended};
  const VkPhysicalDeviceVulkan13Features mandatory{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .pNext = &features,
      .robustImageAccess = VK_TRUE,
      .dynamicRendering = VK_TRUE};

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = adapter_.queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &mandatory,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = count_of(extensions),
                                .ppEnabledExtensionNames = extensions.data()};
  VkDevice device = nullptr;
  if (const VkResult result = vkCreateDevice(adapter_.handle, &info, nullptr, &device);
      result != VK_SUCCESS) {
    throw BackendUnavailable(fmt::format("the Vulkan device '{}' does not start (error {})",
                                         adapter_.description.name, static_cast<int>(result)));
  }
  device_.reset(device, [](VkDevice old) { vkDestroyDevice(old, nullptr); });
}

bool Device::supports(VkFormat format, VkFormatFeatureFlags features) const {
  VkFormatProperties properties{};
  vkGetPhysicalDeviceFormatProperties(adapter_.handle, format, &properties);
  return (properties.optimalTilingFeatures & features) == features;
}

VkCommandBuffer Device::commands() {
  if (!is_recording_) {
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &info));
    is_recording_ = true;
  }
  return commands_;
}

void Device::publish_transfers() {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands(), VK_PIPELINE_STAGE_TRANSFER_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, nullptr, 0, nullptr);
}

void Device::finish() {
  if (!std::exchange(is_recording_, false)) return;
  check(vkEndCommandBuffer(commands_));
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
  check(vkQueueSubmit(queue_, 1, &submit, nullptr));
  check(vkQueueWaitIdle(queue_));
  check(vkResetCommandPool(handle(), pool_.get(), 0));
  kept_.clear();
}

}  // namespace ingot::vulkan
