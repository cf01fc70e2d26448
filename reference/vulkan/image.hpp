// Textures on the device, and their passage to and from `Texture`. Row 0 is Vulkan's first row, so
// that window and texture coordinates have the values that OpenGL gives them.
#pragma once

#include "reference/gpu/inputs.hpp"
#include "reference/vulkan/device.hpp"

namespace ingot::vulkan {

/// The format of images. 24-bit depth is kept as floats on a device that lacks it.
VkFormat image_format(const Device& device, Format format);

VkClearValue clear_value(Format format, const Vec4<float>& value);

/// Its methods record commands.
class Image {
 public:
  /// A plane with unspecified texels. Throws InputError past the driver's limits.
  Image(Device& device, const Target& target);
  /// Throws InputError if the texture cannot have that shape.
  Image(Device& device, const Texture& texture, gpu::Shape shape);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] int levels() const { return levels_; }
  /// Null for a buffer.
  [[nodiscard]] VkImageView view() const { return view_.get(); }
  /// Null for the other shapes.
  [[nodiscard]] VkBufferView buffer_view() const { return buffer_view_.get(); }

  /// Orders the next use, which is the one that the layout names, after all earlier ones.
  void prepare_for(VkImageLayout layout) const;

  void fill(const Vec4<float>& value) const;
  /// Level 0, between planes of one size and format.
  void copy_from(const Image& source) const;
  /// Level 0 of a plane. Waits for the device.
  [[nodiscard]] Texture download() const;

 private:
  void allocate(gpu::Shape shape, VkImageUsageFlags usage);
  void upload_level(const Texture& texture, int level) const;
  void upload_buffer(const Texture& texture);
  [[nodiscard]] VkImageAspectFlags aspect() const;
  [[nodiscard]] VkImageSubresourceRange all_levels() const;
  [[nodiscard]] VkBufferImageCopy whole_level(int level) const;

  Device* device_;
  Format format_;
  VkFormat stored_format_;
  int width_;
  int height_;
  int levels_ = 1;
  std::uint32_t layers_ = 1;
  /// After the commands that have been recorded.
  mutable VkImageLayout layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
  Memory memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
  Buffer buffer_;
  Owned<VkBufferView> buffer_view_;
};

}  // namespace ingot::vulkan
