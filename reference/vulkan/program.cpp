#include "reference/vulkan/program.hpp"

#include <algorithm>

#include "reference/vulkan/shader_uniforms.hpp"
#include "reference/vulkan/state.hpp"

namespace ingot::vulkan {
namespace {

/// SPIR-V cannot count the operands that it would take to copy an array of twice this size.
constexpr std::uint32_t max_uniform_bytes = 128 << 10;

Owned<VkShaderModule> make_module(const Device& device, const Translation::Stage& stage) {
  require(!stage.needs_extended_gather || device.options().extended_gather,
          "textureGather with several or computed offsets");
  return device.create(vkCreateShaderModule, vkDestroyShaderModule,
                       {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                        .codeSize = stage.code.size() * 4,
                        .pCode = stage.code.data()});
}

std::vector<VkVertexInputAttributeDescription> vertex_attributes(std::uint32_t words) {
  static constexpr std::array formats{VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT,
                                      VK_FORMAT_R32G32B32_UINT, VK_FORMAT_R32G32B32A32_UINT};
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (std::uint32_t first = 0; first < words; first += 4) {
    attributes.push_back({first / 4, 0, formats[std::min(words - first, 4U) - 1], first * 4});
  }
  return attributes;
}

}  // namespace

Program::Program(const Device& device, const ProgramSource& source)
    : device_(&device), translation_(std::make_unique<Translation>(translate(source))) {
  check_limits();
  vertex_ = make_module(device, translation_->vertex);
  fragment_ = make_module(device, translation_->fragment);
  make_layout();
}

void Program::check_limits() const {
  const VkPhysicalDeviceLimits& limits = device_->limits();
  const glsl::LinkedProgram& linked = translation_->linked;
  const auto at_most = [](const glsl::LinkedStage& stage, std::size_t used, std::size_t limit,
                          std::string_view what) {
    if (used <= limit) return;
    throw InputError(stage.module.location(), "the shader has {} {}; this Vulkan driver allows {}",
                     used, what, limit)
        .with_hint("use fewer, or another device");
  };
  const auto& varyings = translation_->interface.varyings;
  at_most(linked.vertex, vertex_words().size(), std::size_t{4} * limits.maxVertexInputAttributes,
          "components of attributes");
  // gl_Position and gl_FragCoord may count too.
  at_most(linked.fragment, varyings.size(),
          std::min(limits.maxVertexOutputComponents, limits.maxFragmentInputComponents) / 4 - 1,
          "vec4s of varyings");
  at_most(linked.fragment, linked.interface.color_outputs, limits.maxFragmentOutputAttachments,
          "colour outputs");
  for (const glsl::LinkedStage* stage : {&linked.vertex, &linked.fragment}) {
    at_most(*stage, std::size_t{4} * uniform_buffer_words(*stage),
            std::min(limits.maxUniformBufferRange, max_uniform_bytes), "bytes of uniforms");
    at_most(
        *stage, stage->samplers.size(),
        std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages),
        "samplers");
  }
  require(device_->options().last_provoking_vertex ||
              std::ranges::count(linked.interface.varyings, Interpolation::Flat) == 0,
          "VK_EXT_provoking_vertex, which flat varyings need");
}

void Program::make_layout() {
  const glsl::LinkedProgram& linked = translation_->linked;
  for (const glsl::LinkedStage* stage : {&linked.vertex, &linked.fragment}) {
    slots_.push_back({VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, stage, nullptr});
    for (const glsl::SamplerSlot& sampler : stage->samplers) {
      slots_.push_back({sampler.type.shape == glsl::SamplerShape::Buffer
                            ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                            : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                        stage, &sampler});
    }
  }
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const Slot& slot : slots_) {
    const VkShaderStageFlags stage =
        slot.stage == &linked.vertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
    bindings.push_back({count_of(bindings), slot.type, 1, stage, nullptr});
  }
  set_layout_ = device_->create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                 .bindingCount = count_of(bindings),
                                 .pBindings = bindings.data()});
  VkDescriptorSetLayout set = set_layout();
  layout_ = device_->create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                             .setLayoutCount = 1,
                             .pSetLayouts = &set});
}

VkPipeline Program::pipeline(const TargetFormats& formats, const DrawState& state) {
  Variant variant{formats,
                  {state.colors.begin(), state.colors.begin() + std::ssize(formats.colors)},
                  state.depth_zero_to_one};
  // Vulkan would leave targets past the shader's outputs undefined.
  for (std::size_t i = translation_->linked.interface.color_outputs; i < formats.colors.size();
       ++i) {
    variant.colors[i] = {.write_mask = {}};
  }
  const auto found = std::ranges::find(pipelines_, variant, &Pipeline::variant);
  if (found != pipelines_.end()) return found->handle.get();
  pipelines_.push_back({variant, make_pipeline(variant)});
  return pipelines_.back().handle.get();
}

std::vector<VkPipelineColorBlendAttachmentState> Program::blends_of(const Variant& variant) const {
  require(variant.colors.size() <= device_->limits().maxColorAttachments,
          "enough colour targets for a pass");
  std::vector<VkPipelineColorBlendAttachmentState> blends;
  for (const ColorState& color : variant.colors) {
    require(color == variant.colors.front() || device_->options().independent_blend,
            "separate blending for each target");
    require(!color.blend || device_->supports(variant.formats.colors[blends.size()],
                                              VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT),
            "blending of 32-bit floats");
    blends.push_back(blend_state(color));
  }
  return blends;
}

Owned<VkPipeline> Program::make_pipeline(const Variant& variant) const {
  const auto is_zero_to_one = static_cast<VkBool32>(variant.depth_zero_to_one);
  const VkSpecializationMapEntry constant{zero_to_one_constant, 0, sizeof(VkBool32)};
  const VkSpecializationInfo constants{1, &constant, sizeof(VkBool32), &is_zero_to_one};
  const std::array<VkPipelineShaderStageCreateInfo, 2> stages{
      {{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_VERTEX_BIT,
        .module = vertex_.get(),
        .pName = "main",
        .pSpecializationInfo = &constants},
       {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
        .module = fragment_.get(),
        .pName = "main"}}};

  const auto attributes = vertex_attributes(count_of(vertex_words()));
  const VkVertexInputBindingDescription buffer{.stride = count_of(vertex_words()) * 4};
  const VkPipelineVertexInputStateCreateInfo vertices{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = attributes.empty() ? 0U : 1U,
      .pVertexBindingDescriptions = &buffer,
      .vertexAttributeDescriptionCount = count_of(attributes),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};

  const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT last_vertex{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT,
      .provokingVertexMode = VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .pNext = device_->options().last_provoking_vertex ? &last_vertex : nullptr,
      // Vulkan names the winding as seen with row 0 at the top.
      .frontFace = VK_FRONT_FACE_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
  const auto blends = blends_of(variant);
  const VkPipelineColorBlendStateCreateInfo blending{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = count_of(blends),
      .pAttachments = blends.data()};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = count_of(dynamic_states),
      .pDynamicStates = dynamic_states.data()};
  const VkPipelineRenderingCreateInfo targets{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = count_of(variant.formats.colors),
      .pColorAttachmentFormats = variant.formats.colors.data(),
      .depthAttachmentFormat = variant.formats.depth};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &targets,
                                          .stageCount = count_of(stages),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &vertices,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blending,
                                          .pDynamicState = &dynamic,
                                          .layout = layout()};
  VkPipeline made = nullptr;
  check(vkCreateGraphicsPipelines(device_->handle(), nullptr, 1, &info, nullptr, &made));
  return device_->own(made, vkDestroyPipeline);
}

}  // namespace ingot::vulkan
