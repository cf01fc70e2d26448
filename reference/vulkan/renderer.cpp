#include "reference/vulkan/renderer.hpp"

#include <algorithm>
#include <optional>

#include "passes/blame.hpp"
#include "reference/vulkan/pass_clock.hpp"
#include "reference/vulkan/state.hpp"

namespace ingot::vulkan {
namespace {

/// All that a draw binds, apart from its descriptors.
struct PreparedDraw {
  const DrawState* state;
  Region region;
  Geometry geometry;
  VkPipeline pipeline;
};

TargetFormats formats_of(const Device& device, const Frame& frame, const DrawPass& pass) {
  TargetFormats formats;
  for (const TargetId color : pass.colors) {
    formats.colors.push_back(image_format(device, frame.target(color).format));
  }
  if (pass.depth) formats.depth = image_format(device, frame.target(*pass.depth).format);
  return formats;
}

/// OpenGL leaves the other pairs undefined, and Vulkan forbids them.
bool suits(const glsl::SamplerType& type, Format format) {
  return type.is_integer == (format == Format::R32i) && (!type.is_shadow || is_depth(format));
}

Format simplest_format(const glsl::SamplerType& type) {
  if (type.is_integer) return Format::R32i;
  return type.is_shadow ? Format::Depth16 : Format::Rgba8;
}

}  // namespace

Renderer::Renderer(Device& device, bool time_passes)
    : device_(&device),
      time_passes_(time_passes && device.adapter().timestamp_bits > 0),
      samplers_(device),
      images_({.make = [&device](const Target& target) { return Image(device, target); },
               .upload = [&device](const Texture& texture,
                                   gpu::Shape shape) { return Image(device, texture, shape); },
               .fill = &Image::fill}) {}

template <class Action>
auto Renderer::finishing(const Action& action) {
  try {
    return action();
  } catch (...) {
    device_->finish();
    throw;
  }
}

std::vector<PassReport> Renderer::run(const Frame& frame, const Backend::PassObserver& after_pass) {
  programs_.forget_dead();
  meshes_.forget_dead();
  float_depths_.clear();
  // Shaders compile first, so that one that fails leaves the targets as they were.
  gpu::for_each_glsl_draw(frame, "Vulkan", [&](const Draw& draw) { program_of(draw); });
  images_.begin_frame(frame);
  return finishing([&] { return run_passes(frame, after_pass); });
}

Texture Renderer::read(std::string_view target) {
  return finishing([&] { return images_.read(target); });
}

std::vector<PassReport> Renderer::run_passes(const Frame& frame,
                                             const Backend::PassObserver& after_pass) {
  // An observer's own time would be charged to the next pass.
  std::optional<PassClock> clock;
  if (time_passes_ && !after_pass) clock.emplace(*device_, frame.passes.size());

  std::vector<PassReport> reports;
  for (const Pass& pass : frame.passes) {
    blaming(pass, [&] { std::visit([&](const auto& work) { run(frame, work); }, pass.work); });
    if (clock) clock->end_pass();
    reports.push_back({.name = pass.name});
    if (after_pass) after_pass(pass);
  }
  device_->finish();
  if (clock) clock->fill_in(reports);
  return reports;
}

// Nothing can be copied, and nothing may throw, once rendering has begun.
void Renderer::run(const Frame& frame, const DrawPass& pass) {
  // These come first, since an input that passes through the host ends the life of what is kept.
  std::vector<DrawResources> resources;
  resources.reserve(pass.draws.size());
  for (const Draw& draw : pass.draws) resources.push_back(resources_of(pass, draw));
  const std::vector<VkDescriptorSet> sets = make_descriptor_sets(*device_, resources);

  const Target& first = frame.target(pass.colors.empty() ? *pass.depth : pass.colors.front());
  const Rect bounds{0, 0, first.width, first.height};
  const TargetFormats formats = formats_of(*device_, frame, pass);
  std::map<std::size_t, PreparedDraw> visible;
  for (std::size_t i = 0; i < pass.draws.size(); ++i) {
    const Draw& draw = pass.draws[i];
    Program& program = program_of(draw);
    Geometry geometry =
        meshes_.get(draw.mesh, [&](const Mesh& mesh) { return MeshBuffers(*device_, mesh); })
            .geometry(program.vertex_words(), draw.ranges);
    const std::optional<Region> region = region_of(*device_, draw.state, bounds);
    if (!region || geometry.ranges.empty()) continue;
    visible[i] = {&draw.state, *region, std::move(geometry), program.pipeline(formats, draw.state)};
  }

  begin_rendering(pass, bounds);
  VkCommandBuffer commands = device_->commands();
  for (const auto& [i, draw] : visible) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, draw.pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            resources[i].program->layout(), 0, 1, &sets[i], 0, nullptr);
    set_dynamic_state(commands, *draw.state, draw.region, pass.depth.has_value());
    draw.geometry.draw(commands);
  }
  vkCmdEndRendering(commands);
}

Program& Renderer::program_of(const Draw& draw) {
  return programs_.get(draw.shaders, [&](const Shaders& shaders) {
    return Program(*device_, shaders.glsl.value());
  });
}

DrawResources Renderer::resources_of(const DrawPass& pass, const Draw& draw) {
  DrawResources resources{&program_of(draw), &draw.uniforms};
  for (const Program::Slot& slot : resources.program->slots()) {
    if (slot.sampler != nullptr) resources.images.push_back(sampled(pass, draw, *slot.sampler));
  }
  return resources;
}

Sampled Renderer::sampled(const DrawPass& pass, const Draw& draw, const glsl::SamplerSlot& slot) {
  const gpu::Shape shape = shape_of(slot.type);
  const auto with_state = [&](const Image& image, const SamplerState& state) -> Sampled {
    if (shape == gpu::Shape::Buffer) return {&image};
    const bool converts = is_depth(image.format()) && shape == gpu::Shape::Plane &&
                          image.levels() == 1 &&
                          !samplers_.can_filter(state, slot.type, image.format());
    const Image& readable = converts ? as_floats(image) : image;
    return {&readable, samplers_.get(state, slot.type, readable.format())};
  };
  const auto input = std::ranges::find(draw.inputs, slot.name, &Input::sampler);
  if (input != draw.inputs.end()) {
    const Image& image = images_.input(pass, input->image, shape);
    if (suits(slot.type, image.format())) return with_state(image, input->state);
  }
  const Format format = simplest_format(slot.type);
  std::shared_ptr<const Texture>& stand_in = stand_ins_[{format, shape}];
  if (!stand_in) {
    Texture texture(format, 1, shape == gpu::Shape::Cube ? 6 : 1);
    texture.clear({0, 0, 0, 1});
    stand_in = std::make_shared<const Texture>(std::move(texture));
  }
  return with_state(images_.input(pass, stand_in, shape), {});
}

// For a device that filters floats but not depths. Too rare to be worth staying on the device.
const Image& Renderer::as_floats(const Image& depths) {
  const Texture texels = depths.download();
  return float_depths_.emplace_back(
      *device_,
      Texture::from_words(Format::R32f, texels.width(), texels.height(), texels.to_words()),
      gpu::Shape::Plane);
}

void Renderer::begin_rendering(const DrawPass& pass, const Rect& bounds) {
  std::vector<VkRenderingAttachmentInfo> attachments;
  for (const auto& [image, clear] : images_.attach(pass)) {
    const VkImageLayout layout = is_depth(image->format())
                                     ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                     : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    image->prepare_for(layout);
    attachments.push_back(
        {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
         .imageView = image->view(),
         .imageLayout = layout,
         .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
         .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
         .clearValue = clear_value(image->format(), clear.value_or(Vec4<float>{}))});
  }
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {.extent = {static_cast<std::uint32_t>(bounds.width),
                                                       static_cast<std::uint32_t>(bounds.height)}},
                             .layerCount = 1,
                             .colorAttachmentCount = count_of(pass.colors),
                             .pColorAttachments = attachments.data(),
                             .pDepthAttachment = pass.depth ? &attachments.back() : nullptr};
  vkCmdBeginRendering(device_->commands(), &info);
}

}  // namespace ingot::vulkan
