// Device memory, and the buffers that lie in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

#include "reference/vulkan/api.hpp"

namespace ingot::vulkan {

class Device;

enum class MemoryUse : std::uint8_t {
  Image,
  Buffer,    ///< Read by the device alone.
  Upload,    ///< Written by the host.
  Download,  ///< Read by the host.
};

/// A part of a block, which it keeps alive.
struct Memory {
  Owned<VkDeviceMemory> block;
  VkDeviceSize offset = 0;
  /// For uploads and downloads. It needs no flush.
  std::byte* mapped = nullptr;
};

/// A driver may allow as few as 4,096 allocations, so small requests share blocks. Each use has
/// blocks of its own, which keeps images and buffers the required distance apart.
class Allocator {
 public:
  explicit Allocator(const Device& device) : device_(&device) {}

  Memory allocate(const VkMemoryRequirements& needs, MemoryUse use);

 private:
  [[nodiscard]] std::uint32_t choose_type(std::uint32_t allowed_types, MemoryUse use) const;
  [[nodiscard]] Memory new_block(VkDeviceSize size, std::uint32_t type, MemoryUse use) const;

  const Device* device_;
  /// By use and memory type. `offset` is where the free part starts; `mapped` is the block's start.
  std::map<std::pair<MemoryUse, std::uint32_t>, Memory> open_blocks_;
};

class Buffer {
 public:
  Buffer() = default;
  Buffer(Device& device, std::size_t size_bytes, VkBufferUsageFlags usage, MemoryUse use);

  /// In the host's memory, and alive until the recorded commands have run.
  static Buffer transient(Device& device, std::span<const std::byte> bytes,
                          VkBufferUsageFlags usage);
  /// In the device's memory, and alive at least as long. It records the copy.
  static Buffer upload(Device& device, std::span<const std::byte> bytes, VkBufferUsageFlags usage);

  [[nodiscard]] VkBuffer handle() const { return buffer_.get(); }
  [[nodiscard]] std::byte* data() const { return memory_.mapped; }
  /// Keeps it until the recorded commands have run.
  void keep(Device& device) const;

 private:
  Memory memory_;
  Owned<VkBuffer> buffer_;
};

}  // namespace ingot::vulkan
