#include "reference/vulkan/state.hpp"

#include <cstdint>

#include "raster/pipeline/box.hpp"
#include "raster/support/error.hpp"

namespace ingot::vulkan {
namespace {

// These enumerations are in Vulkan's order.
static_assert(static_cast<int>(BlendFactor::DestinationColor) == VK_BLEND_FACTOR_DST_COLOR &&
              static_cast<int>(BlendFactor::SourceAlphaSaturate) ==
                  VK_BLEND_FACTOR_SRC_ALPHA_SATURATE);
static_assert(static_cast<int>(BlendEquation::Max) == VK_BLEND_OP_MAX);
static_assert(static_cast<int>(Compare::GreaterEqual) == VK_COMPARE_OP_GREATER_OR_EQUAL);

void check_viewport(const VkViewport& viewport, const VkPhysicalDeviceLimits& limits) {
  const auto fits = [&](float start, float size, std::uint32_t largest) {
    return size <= static_cast<float>(largest) && start >= limits.viewportBoundsRange[0] &&
           start + size <= limits.viewportBoundsRange[1];
  };
  if (fits(viewport.x, viewport.width, limits.maxViewportDimensions[0]) &&
      fits(viewport.y, viewport.height, limits.maxViewportDimensions[1])) {
    return;
  }
  throw InputError({}, "a {}x{} viewport at ({}, {}) is too large for this Vulkan driver",
                   viewport.width, viewport.height, viewport.x, viewport.y)
      .with_hint("use at most {} a side", limits.maxViewportDimensions[0]);
}

}  // namespace

std::optional<Region> region_of(const Device& device, const DrawState& state, const Rect& bounds) {
  const Rect view = state.viewport_in(bounds);
  using pipeline::Box;
  const Box scissor = Box::of(state.scissor.value_or(bounds));
  const Rect reached = Box::of(bounds).intersect(Box::of(view)).intersect(scissor).rect();
  if (reached.width == 0) return std::nullopt;
  const VkViewport viewport{static_cast<float>(view.x),
                            static_cast<float>(view.y),
                            static_cast<float>(view.width),
                            static_cast<float>(view.height),
                            0,
                            1};
  check_viewport(viewport, device.limits());
  const VkExtent2D extent{static_cast<std::uint32_t>(reached.width),
                          static_cast<std::uint32_t>(reached.height)};
  return Region{viewport, {{reached.x, reached.y}, extent}};
}

void set_dynamic_state(VkCommandBuffer commands, const DrawState& state, const Region& region,
                       bool has_depth) {
  static constexpr std::array<VkCullModeFlags, 3> cull_modes{
      VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT};
  vkCmdSetViewport(commands, 0, 1, &region.viewport);
  vkCmdSetScissor(commands, 0, 1, &region.scissor);
  vkCmdSetCullMode(commands, cull_modes.at(static_cast<std::size_t>(state.cull)));
  // Vulkan writes depth only while it tests it.
  const bool tests = has_depth && (state.depth_compare != Compare::Always || state.depth_write);
  vkCmdSetDepthTestEnable(commands, static_cast<VkBool32>(tests));
  vkCmdSetDepthCompareOp(commands, static_cast<VkCompareOp>(state.depth_compare));
  vkCmdSetDepthWriteEnable(commands, static_cast<VkBool32>(tests && state.depth_write));
  const auto [factor, units] = state.polygon_offset;
  vkCmdSetDepthBiasEnable(commands, static_cast<VkBool32>(factor != 0 || units != 0));
  vkCmdSetDepthBias(commands, units, 0, factor);
  vkCmdSetBlendConstants(commands, state.blend_constant.data());
}

VkPipelineColorBlendAttachmentState blend_state(const ColorState& state) {
  const auto [rgb, alpha] = state.blend.value_or(Blend{});
  VkColorComponentFlags mask = 0;
  for (unsigned channel = 0; channel < 4; ++channel) {
    if (state.write_mask[channel]) mask |= 1U << channel;
  }
  return {.blendEnable = static_cast<VkBool32>(state.blend.has_value()),
          .srcColorBlendFactor = static_cast<VkBlendFactor>(rgb.source),
          .dstColorBlendFactor = static_cast<VkBlendFactor>(rgb.destination),
          .colorBlendOp = static_cast<VkBlendOp>(rgb.equation),
          .srcAlphaBlendFactor = static_cast<VkBlendFactor>(alpha.source),
          .dstAlphaBlendFactor = static_cast<VkBlendFactor>(alpha.destination),
          .alphaBlendOp = static_cast<VkBlendOp>(alpha.equation),
          .colorWriteMask = mask};
}

}  // namespace ingot::vulkan
