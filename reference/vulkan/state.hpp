// `DrawState` as Vulkan state.
#pragma once

#include <array>
#include <optional>

#include "raster/pipeline/state.hpp"
#include "reference/vulkan/device.hpp"

namespace ingot::vulkan {

/// What `set_dynamic_state` sets, so that it needs no pipeline of its own.
inline constexpr std::array dynamic_states{
    VK_DYNAMIC_STATE_VIEWPORT,          VK_DYNAMIC_STATE_SCISSOR,
    VK_DYNAMIC_STATE_CULL_MODE,         VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,
    VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,  VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
    VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE, VK_DYNAMIC_STATE_DEPTH_BIAS,
    VK_DYNAMIC_STATE_BLEND_CONSTANTS};

/// Where a draw lands.
struct Region {
  VkViewport viewport;
  VkRect2D scissor;
};

/// Nothing if the draw can reach no pixel. Throws InputError past the driver's limits.
std::optional<Region> region_of(const Device& device, const DrawState& state, const Rect& bounds);

void set_dynamic_state(VkCommandBuffer commands, const DrawState& state, const Region& region,
                       bool has_depth);

VkPipelineColorBlendAttachmentState blend_state(const ColorState& state);

}  // namespace ingot::vulkan
