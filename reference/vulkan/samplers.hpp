// `SamplerState` as Vulkan's samplers.
#pragma once

#include <vector>

#include "glsl/front/module.hpp"
#include "reference/gpu/inputs.hpp"
#include "reference/vulkan/device.hpp"

namespace ingot::vulkan {

inline gpu::Shape shape_of(const glsl::SamplerType& type) {
  if (type.shape == glsl::SamplerShape::Cube) return gpu::Shape::Cube;
  return type.shape == glsl::SamplerShape::Buffer ? gpu::Shape::Buffer : gpu::Shape::Plane;
}

/// One sampler for each state in use.
class Samplers {
 public:
  explicit Samplers(const Device& device) : device_(&device) {}

  [[nodiscard]] bool can_filter(const SamplerState& state, const glsl::SamplerType& type,
                                Format format) const;
  /// Throws BackendUnavailable for a filter or a border that the device lacks.
  VkSampler get(const SamplerState& state, const glsl::SamplerType& type, Format format);

 private:
  struct Key {
    SamplerState state;
    glsl::SamplerType type;
    Format format;

    bool operator==(const Key&) const = default;
  };
  struct Entry {
    Key key;
    Owned<VkSampler> sampler;
  };

  [[nodiscard]] Owned<VkSampler> make(const Key& key) const;

  const Device* device_;
  std::vector<Entry> entries_;
};

}  // namespace ingot::vulkan
