#include "reference/vulkan/image.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace ingot::vulkan {
namespace {

using gpu::Shape;

/// The format whose texels are those of `Texture::to_words`. Every device reads it from buffers.
VkFormat format_of_words(Format format) {
  switch (format) {
    case Format::Rgba8:
      return VK_FORMAT_R8G8B8A8_UNORM;
    case Format::R16f:  // The word's empty high half travels as green.
      return VK_FORMAT_R16G16_SFLOAT;
    case Format::Rgba16f:
      return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Format::Rgba32f:
      return VK_FORMAT_R32G32B32A32_SFLOAT;
    case Format::R32i:
      return VK_FORMAT_R32_SINT;
    default:
      return VK_FORMAT_R32_SFLOAT;
  }
}

bool has_short_texels(VkFormat format) {
  return format == VK_FORMAT_R16_SFLOAT || format == VK_FORMAT_D16_UNORM;
}

/// The integer that stands for a depth of 1. Zero for floats and colours.
std::uint32_t depth_steps(VkFormat format) {
  if (format == VK_FORMAT_D16_UNORM) return 0xffff;
  return format == VK_FORMAT_X8_D24_UNORM_PACK32 ? 0xffffff : 0;
}

Buffer stage_texels(Device& device, std::vector<std::uint32_t> words, VkFormat format) {
  if (const std::uint32_t steps = depth_steps(format); steps != 0) {
    for (std::uint32_t& word : words) {
      const double depth = gpu::clamp_to_unit(std::bit_cast<float>(word));
      word = static_cast<std::uint32_t>(std::lround(depth * steps));
    }
  }
  constexpr auto usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
  if (!has_short_texels(format)) {
    return Buffer::transient(device, std::as_bytes(std::span(words)), usage);
  }
  const std::vector<std::uint16_t> shorts(words.begin(), words.end());
  return Buffer::transient(device, std::as_bytes(std::span(shorts)), usage);
}

template <class Stored>
std::vector<Stored> copy_out(const Buffer& buffer, std::size_t count) {
  std::vector<Stored> values(count);
  std::memcpy(values.data(), buffer.data(), count * sizeof(Stored));
  return values;
}

/// Undoes `stage_texels`.
std::vector<std::uint32_t> staged_words(const Buffer& buffer, std::size_t count, VkFormat format) {
  std::vector<std::uint32_t> words;
  if (has_short_texels(format)) {
    const auto shorts = copy_out<std::uint16_t>(buffer, count);
    words.assign(shorts.begin(), shorts.end());
  } else {
    words = copy_out<std::uint32_t>(buffer, count);
  }
  if (const std::uint32_t steps = depth_steps(format); steps != 0) {
    for (std::uint32_t& word : words) {
      word = std::bit_cast<std::uint32_t>(static_cast<float>(word & steps) /
                                          static_cast<float>(steps));
    }
  }
  return words;
}

}  // namespace

VkFormat image_format(const Device& device, Format format) {
  if (format == Format::R16f) return VK_FORMAT_R16_SFLOAT;
  if (format == Format::Depth16) return VK_FORMAT_D16_UNORM;
  if (!is_depth(format)) return format_of_words(format);
  constexpr VkFormatFeatureFlags uses =
      VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
  if (format == Format::Depth24 && device.supports(VK_FORMAT_X8_D24_UNORM_PACK32, uses)) {
    return VK_FORMAT_X8_D24_UNORM_PACK32;
  }
  require(device.supports(VK_FORMAT_D32_SFLOAT, uses), "floating-point depth targets");
  return VK_FORMAT_D32_SFLOAT;
}

VkClearValue clear_value(Format format, const Vec4<float>& value) {
  if (is_depth(format)) return {.depthStencil = {gpu::clamp_to_unit(value.x), 0}};
  // An integer image takes the same bits.
  return {.color = {{value.x, value.y, value.z, value.w}}};
}

Image::Image(Device& device, const Target& target)
    : device_(&device),
      format_(target.format),
      stored_format_(image_format(device, format_)),
      width_(target.width),
      height_(target.height) {
  const VkPhysicalDeviceLimits& limits = device.limits();
  gpu::check_sides(width_, height_,
                   std::min(limits.maxFramebufferWidth, limits.maxFramebufferHeight), "Vulkan");
  allocate(Shape::Plane, is_depth(format_) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                           : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

Image::Image(Device& device, const Texture& texture, Shape shape)
    : device_(&device),
      format_(texture.format()),
      stored_format_(image_format(device, format_)),
      width_(texture.width()),
      height_(texture.height()) {
  gpu::check_shape(texture, shape);
  if (shape == Shape::Buffer) {
    upload_buffer(texture);
    return;
  }
  if (shape == Shape::Cube) {
    height_ = width_;
    layers_ = 6;
  } else {
    levels_ = texture.levels();
  }
  allocate(shape, 0);
  // Should a later level fail, the commands for the earlier ones still run.
  device.keep(std::make_shared<Image>(*this));
  prepare_for(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  for (int level = 0; level < levels_; ++level) upload_level(texture, level);
}

void Image::allocate(Shape shape, VkImageUsageFlags usage) {
  const bool is_cube = shape == Shape::Cube;
  const VkPhysicalDeviceLimits& limits = device_->limits();
  gpu::check_sides(width_, height_,
                   is_cube ? limits.maxImageDimensionCube : limits.maxImageDimension2D, "Vulkan");
  image_ = device_->create(
      vkCreateImage, vkDestroyImage,
      {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
       .flags = is_cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
       .imageType = VK_IMAGE_TYPE_2D,
       .format = stored_format_,
       .extent = whole_level(0).imageExtent,
       .mipLevels = static_cast<std::uint32_t>(levels_),
       .arrayLayers = layers_,
       .samples = VK_SAMPLE_COUNT_1_BIT,
       .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                VK_IMAGE_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(device_->handle(), image_.get(), &needs);
  memory_ = device_->allocator().allocate(needs, MemoryUse::Image);
  check(vkBindImageMemory(device_->handle(), image_.get(), memory_.block.get(), memory_.offset));
  view_ = device_->create(vkCreateImageView, vkDestroyImageView,
                          {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                           .image = image_.get(),
                           .viewType = is_cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
                           .format = stored_format_,
                           .subresourceRange = all_levels()});
}

void Image::upload_level(const Texture& texture, int level) const {
  const Buffer staging =
      stage_texels(*device_, gpu::words_of_level(texture, level), stored_format_);
  const VkBufferImageCopy region = whole_level(level);
  vkCmdCopyBufferToImage(device_->commands(), staging.handle(), image_.get(), layout_, 1, &region);
}

void Image::upload_buffer(const Texture& texture) {
  gpu::check_sides(width_ * height_, 1, device_->limits().maxTexelBufferElements, "Vulkan");
  const std::vector<std::uint32_t> words = texture.to_words();
  buffer_ = Buffer::upload(*device_, std::as_bytes(std::span(words)),
                           VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
  buffer_view_ = device_->create(vkCreateBufferView, vkDestroyBufferView,
                                 {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                  .buffer = buffer_.handle(),
                                  .format = format_of_words(format_),
                                  .range = VK_WHOLE_SIZE});
}

VkImageAspectFlags Image::aspect() const {
  return is_depth(format_) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageSubresourceRange Image::all_levels() const {
  return {aspect(), 0, VK_REMAINING_MIP_LEVELS, 0, layers_};
}

VkBufferImageCopy Image::whole_level(int level) const {
  const auto side = [&](int full) {
    return static_cast<std::uint32_t>(std::max(full >> level, 1));
  };
  return {.imageSubresource = {aspect(), static_cast<std::uint32_t>(level), 0, layers_},
          .imageExtent = {side(width_), side(height_), 1}};
}

// Passes are timed one by one, so narrower barriers would gain nothing.
void Image::prepare_for(VkImageLayout layout) const {
  const bool only_reads = layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL ||
                          layout == VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
  if (!image_ || (only_reads && layout == layout_)) return;
  const VkImageMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = layout_,
      .newLayout = layout,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image_.get(),
      .subresourceRange = all_levels()};
  vkCmdPipelineBarrier(device_->commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
  layout_ = layout;
}

void Image::fill(const Vec4<float>& value) const {
  prepare_for(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  const VkClearValue clear = clear_value(format_, value);
  const VkImageSubresourceRange range = all_levels();
  if (is_depth(format_)) {
    vkCmdClearDepthStencilImage(device_->commands(), image_.get(), layout_, &clear.depthStencil, 1,
                                &range);
  } else {
    vkCmdClearColorImage(device_->commands(), image_.get(), layout_, &clear.color, 1, &range);
  }
}

void Image::copy_from(const Image& source) const {
  source.prepare_for(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  prepare_for(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  const VkBufferImageCopy whole = whole_level(0);
  const VkImageCopy region{.srcSubresource = whole.imageSubresource,
                           .dstSubresource = whole.imageSubresource,
                           .extent = whole.imageExtent};
  vkCmdCopyImage(device_->commands(), source.image_.get(), source.layout_, image_.get(), layout_, 1,
                 &region);
}

Texture Image::download() const {
  const std::size_t count = static_cast<std::size_t>(width_) * height_ * words_per_texel(format_);
  const Buffer staging(*device_, count * 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryUse::Download);
  prepare_for(VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  const VkBufferImageCopy region = whole_level(0);
  vkCmdCopyImageToBuffer(device_->commands(), image_.get(), layout_, staging.handle(), 1, &region);
  device_->publish_transfers();
  device_->finish();
  return gpu::texture_from_device(format_, width_, height_,
                                  staged_words(staging, count, stored_format_));
}

}  // namespace ingot::vulkan
