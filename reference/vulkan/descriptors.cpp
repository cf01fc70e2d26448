#include "reference/vulkan/descriptors.hpp"

#include <map>

#include "reference/vulkan/shader_uniforms.hpp"

namespace ingot::vulkan {
namespace {

std::vector<VkDescriptorSet> allocate_sets(Device& device, std::span<const DrawResources> draws) {
  std::map<VkDescriptorType, std::uint32_t> counts;
  std::vector<VkDescriptorSetLayout> layouts;
  for (const DrawResources& draw : draws) {
    layouts.push_back(draw.program->set_layout());
    for (const Program::Slot& slot : draw.program->slots()) ++counts[slot.type];
  }
  std::vector<VkDescriptorPoolSize> sizes;
  sizes.reserve(counts.size());
  for (const auto& [type, count] : counts) sizes.push_back({type, count});
  const Owned<VkDescriptorPool> pool =
      device.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                     .maxSets = count_of(draws),
                     .poolSizeCount = count_of(sizes),
                     .pPoolSizes = sizes.data()});
  device.keep(pool);

  std::vector<VkDescriptorSet> sets(draws.size());
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool.get(),
                                         .descriptorSetCount = count_of(layouts),
                                         .pSetLayouts = layouts.data()};
  check(vkAllocateDescriptorSets(device.handle(), &info, sets.data()));
  return sets;
}

/// For each stage of each draw, in order, its part of one buffer.
std::vector<VkDescriptorBufferInfo> upload_uniforms(Device& device,
                                                    std::span<const DrawResources> draws) {
  const std::size_t alignment = (device.limits().minUniformBufferOffsetAlignment + 3) / 4;
  Words words;
  std::vector<VkDescriptorBufferInfo> parts;
  for (const DrawResources& draw : draws) {
    const Resources resources{.uniforms = *draw.uniforms};
    for (const Program::Slot& slot : draw.program->slots()) {
      if (slot.sampler != nullptr) continue;
      const std::size_t start = words.size();
      const std::size_t size = uniform_buffer_words(*slot.stage);
      parts.push_back({nullptr, start * 4, size * 4});
      const Words values = glsl::uniform_words(*slot.stage, resources);
      words.insert(words.end(), values.begin(), values.end());
      words.resize(start + (size + alignment - 1) / alignment * alignment);
    }
  }
  const Buffer buffer = Buffer::transient(device, std::as_bytes(std::span(words)),
                                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
  for (VkDescriptorBufferInfo& part : parts) part.buffer = buffer.handle();
  return parts;
}

void write_image(const Device& device, VkWriteDescriptorSet write, const Sampled& sampled) {
  constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  sampled.image->prepare_for(layout);
  const VkDescriptorImageInfo image{sampled.sampler, sampled.image->view(), layout};
  VkBufferView texels = sampled.image->buffer_view();
  write.pImageInfo = &image;
  write.pTexelBufferView = &texels;
  vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
}

}  // namespace

std::vector<VkDescriptorSet> make_descriptor_sets(Device& device,
                                                  std::span<const DrawResources> draws) {
  if (draws.empty()) return {};
  std::vector<VkDescriptorSet> sets = allocate_sets(device, draws);
  const std::vector<VkDescriptorBufferInfo> uniforms = upload_uniforms(device, draws);
  auto next_uniforms = uniforms.begin();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    auto next_image = draws[i].images.begin();
    VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = sets[i], .descriptorCount = 1};
    for (const Program::Slot& slot : draws[i].program->slots()) {
      write.descriptorType = slot.type;
      if (slot.sampler != nullptr) {
        write_image(device, write, *next_image++);
      } else {
        write.pBufferInfo = &*next_uniforms++;
        vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
      }
      ++write.dstBinding;
    }
  }
  return sets;
}

}  // namespace ingot::vulkan
