#include "reference/vulkan/memory.hpp"

#include <algorithm>

#include "reference/vulkan/device.hpp"

namespace ingot::vulkan {
namespace {

/// Small, since one survivor keeps a whole block.
constexpr VkDeviceSize block_bytes = 2 << 20;

bool is_mapped(MemoryUse use) { return use == MemoryUse::Upload || use == MemoryUse::Download; }

}  // namespace

Memory Allocator::allocate(const VkMemoryRequirements& needs, MemoryUse use) {
  const std::uint32_t type = choose_type(needs.memoryTypeBits, use);
  if (needs.size > block_bytes / 2) return new_block(needs.size, type, use);

  Memory& open = open_blocks_[{use, type}];
  VkDeviceSize start = (open.offset + needs.alignment - 1) / needs.alignment * needs.alignment;
  if (open.block.use_count() == 1) start = 0;
  if (!open.block || start + needs.size > block_bytes) {
    open = new_block(block_bytes, type, use);
    start = 0;
  }
  open.offset = start + needs.size;
  return {open.block, start, is_mapped(use) ? open.mapped + start : nullptr};
}

// Of two types that would do, Vulkan lists the plainer or faster one first.
std::uint32_t Allocator::choose_type(std::uint32_t allowed_types, MemoryUse use) const {
  VkMemoryPropertyFlags needed = 0;
  VkMemoryPropertyFlags wished = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  if (is_mapped(use)) {
    needed = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    wished = needed;
    if (use == MemoryUse::Download) wished |= VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  }
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(device_->adapter().handle, &memory);
  for (const VkMemoryPropertyFlags flags : {wished, needed}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const bool is_allowed = ((allowed_types >> type) & 1U) != 0;
      if (is_allowed && (memory.memoryTypes[type].propertyFlags & flags) == flags) return type;
    }
  }
  require(false, "a suitable type of memory");
  return 0;
}

Memory Allocator::new_block(VkDeviceSize size, std::uint32_t type, MemoryUse use) const {
  Memory memory{device_->create(vkAllocateMemory, vkFreeMemory,
                                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = size,
                                 .memoryTypeIndex = type})};
  if (is_mapped(use)) {
    void* start = nullptr;
    check(vkMapMemory(device_->handle(), memory.block.get(), 0, VK_WHOLE_SIZE, 0, &start));
    memory.mapped = static_cast<std::byte*>(start);
  }
  return memory;
}

Buffer::Buffer(Device& device, std::size_t size_bytes, VkBufferUsageFlags usage, MemoryUse use)
    : buffer_(device.create(
          vkCreateBuffer, vkDestroyBuffer,
          {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_bytes, .usage = usage})) {
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device.handle(), handle(), &needs);
  memory_ = device.allocator().allocate(needs, use);
  check(vkBindBufferMemory(device.handle(), handle(), memory_.block.get(), memory_.offset));
}

Buffer Buffer::transient(Device& device, std::span<const std::byte> bytes,
                         VkBufferUsageFlags usage) {
  Buffer buffer(device, bytes.size(), usage, MemoryUse::Upload);
  std::ranges::copy(bytes, buffer.data());
  buffer.keep(device);
  return buffer;
}

Buffer Buffer::upload(Device& device, std::span<const std::byte> bytes, VkBufferUsageFlags usage) {
  const Buffer staging = transient(device, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  Buffer buffer(device, bytes.size(), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryUse::Buffer);
  buffer.keep(device);
  const VkBufferCopy whole{.size = bytes.size()};
  vkCmdCopyBuffer(device.commands(), staging.handle(), buffer.handle(), 1, &whole);
  device.publish_transfers();
  return buffer;
}

void Buffer::keep(Device& device) const { device.keep(std::make_shared<Buffer>(*this)); }

}  // namespace ingot::vulkan
