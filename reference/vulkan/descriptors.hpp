// The descriptor sets and uniform buffers of one pass's draws.
#pragma once

#include <span>
#include <vector>

#include "reference/vulkan/image.hpp"
#include "reference/vulkan/program.hpp"

namespace ingot::vulkan {

/// What one sampler reads. A buffer has no `sampler`.
struct Sampled {
  const Image* image = nullptr;
  VkSampler sampler = nullptr;
};

struct DrawResources {
  const Program* program = nullptr;
  const Uniforms* uniforms = nullptr;
  /// For each of the program's slots that is a sampler.
  std::vector<Sampled> images;
};

/// One for each draw, alive until the recorded commands have run. It prepares the images for being
/// sampled.
std::vector<VkDescriptorSet> make_descriptor_sets(Device& device,
                                                  std::span<const DrawResources> draws);

}  // namespace ingot::vulkan
