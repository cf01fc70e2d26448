#include "reference/vulkan/samplers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "reference/vulkan/image.hpp"

namespace ingot::vulkan {
namespace {

using Rgba = std::array<float, 4>;

VkFilter to_vulkan(Filter filter) {
  return filter == Filter::Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkSamplerAddressMode to_vulkan(Wrap wrap) {
  static constexpr std::array modes{
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
      VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
  return modes.at(static_cast<std::size_t>(wrap));
}

/// As a texel of the format, with the alpha that Vulkan may take from it.
Rgba border_of(const SamplerState& state, Format format) {
  if (state.wrap_s != Wrap::ClampToBorder && state.wrap_t != Wrap::ClampToBorder) return {};
  Rgba color = state.border_color;
  if (is_unorm(format)) std::ranges::transform(color, color.begin(), gpu::clamp_to_unit);
  if (!has_four_channels(format)) color = {color[0], color[0], color[0], 1};
  return color;
}

std::optional<VkBorderColor> standard_border(const Rgba& color, Format format) {
  if (format == Format::R32i) {
    if (std::bit_cast<std::uint32_t>(color[0]) != 0) return std::nullopt;
    return VK_BORDER_COLOR_INT_OPAQUE_BLACK;
  }
  if (color == Rgba{0, 0, 0, 0}) return VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
  if (color == Rgba{0, 0, 0, 1}) return VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK;
  if (color == Rgba{1, 1, 1, 1}) return VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
  return std::nullopt;
}

}  // namespace

bool Samplers::can_filter(const SamplerState& state, const glsl::SamplerType& type,
                          Format format) const {
  const bool blends = state.min_filter == Filter::Linear || state.mag_filter == Filter::Linear ||
                      state.mip_filter == MipFilter::Linear;
  return !blends || type.is_shadow ||
         device_->supports(image_format(*device_, format),
                           VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
}

VkSampler Samplers::get(const SamplerState& state, const glsl::SamplerType& type, Format format) {
  const Key key{gpu::effective_state(state, shape_of(type), format), type, format};
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  if (found != entries_.end()) return found->sampler.get();
  entries_.push_back({key, make(key)});
  return entries_.back().sampler.get();
}

Owned<VkSampler> Samplers::make(const Key& key) const {
  const auto& [state, type, format] = key;
  require(can_filter(state, type, format), "linear filtering of depths or of 32-bit floats");
  const bool blends_levels = state.mip_filter == MipFilter::Linear;
  VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = to_vulkan(state.mag_filter),
      .minFilter = to_vulkan(state.min_filter),
      .mipmapMode = blends_levels ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
      .addressModeU = to_vulkan(state.wrap_s),
      .addressModeV = to_vulkan(state.wrap_t),
      .compareEnable = static_cast<VkBool32>(type.is_shadow),
      .compareOp = static_cast<VkCompareOp>(state.compare),
      // A quarter keeps to level 0, yet still tells the two filters apart.
      .maxLod = state.mip_filter == MipFilter::None ? 0.25F : VK_LOD_CLAMP_NONE};
  if (type.shape == glsl::SamplerShape::Cube && device_->options().non_seamless_cubes) {
    info.flags = VK_SAMPLER_CREATE_NON_SEAMLESS_CUBE_MAP_BIT_EXT;
  }

  const Rgba border = border_of(state, format);
  const VkSamplerCustomBorderColorCreateInfoEXT custom{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT,
      .customBorderColor = {{border[0], border[1], border[2], border[3]}},
      .format = image_format(*device_, format)};
  if (const std::optional<VkBorderColor> standard = standard_border(border, format)) {
    info.borderColor = *standard;
  } else {
    require(device_->options().custom_border_colors, "borders other than black and white");
    info.pNext = &custom;
    info.borderColor =
        format == Format::R32i ? VK_BORDER_COLOR_INT_CUSTOM_EXT : VK_BORDER_COLOR_FLOAT_CUSTOM_EXT;
  }
  return device_->create(vkCreateSampler, vkDestroySampler, info);
}

}  // namespace ingot::vulkan
