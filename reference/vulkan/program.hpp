// A pair of stages on the device, with a pipeline for each way in which it is drawn.
#pragma once

#include <array>
#include <vector>

#include "raster/pipeline/state.hpp"
#include "reference/vulkan/device.hpp"
#include "reference/vulkan/translate.hpp"

namespace ingot::vulkan {

/// Of a pass's targets.
struct TargetFormats {
  std::vector<VkFormat> colors;
  VkFormat depth = VK_FORMAT_UNDEFINED;

  bool operator==(const TargetFormats&) const = default;
};

class Program {
 public:
  /// One binding: a sampler, or else the uniform buffer of a stage.
  struct Slot {
    VkDescriptorType type;
    const glsl::LinkedStage* stage;
    const glsl::SamplerSlot* sampler;
  };

  /// Throws InputError, with the author's file, for bad GLSL and past the driver's limits.
  Program(const Device& device, const ProgramSource& source);

  /// In the order of their bindings, from 0.
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] const std::vector<VertexWord>& vertex_words() const {
    return translation_->interface.vertex_words;
  }
  [[nodiscard]] VkDescriptorSetLayout set_layout() const { return set_layout_.get(); }
  [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }

  /// It needs the state that `set_dynamic_state` sets.
  VkPipeline pipeline(const TargetFormats& formats, const DrawState& state);

 private:
  struct Variant {
    TargetFormats formats;
    std::vector<ColorState> colors;
    bool depth_zero_to_one = false;

    bool operator==(const Variant&) const = default;
  };
  struct Pipeline {
    Variant variant;
    Owned<VkPipeline> handle;
  };

  void check_limits() const;
  void make_layout();
  [[nodiscard]] std::vector<VkPipelineColorBlendAttachmentState> blends_of(
      const Variant& variant) const;
  [[nodiscard]] Owned<VkPipeline> make_pipeline(const Variant& variant) const;

  const Device* device_;
  /// On the heap, since `slots_` point into it.
  std::unique_ptr<const Translation> translation_;
  std::vector<Slot> slots_;
  Owned<VkShaderModule> vertex_;
  Owned<VkShaderModule> fragment_;
  Owned<VkDescriptorSetLayout> set_layout_;
  Owned<VkPipelineLayout> layout_;
  std::vector<Pipeline> pipelines_;
};

}  // namespace ingot::vulkan
