#include "raster/pipeline/prepared_draw.hpp"

#include <algorithm>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/mesh_access.hpp"
#include "raster/pipeline/packed_colors.hpp"

namespace ingot::pipeline {

PreparedDraw::PreparedDraw(const DrawCall& draw_call, const Framebuffer& framebuffer)
    : call(&draw_call), interface(&draw_call.program->interface()) {
  const std::vector spans = index_spans(*call->mesh, call->ranges);
  parts.assign(spans.begin(), spans.end());
  for (const std::span part : parts) triangle_count += part.size() / 3;
  vertex_words = round_up(vertex_word::varyings + static_cast<int>(interface->varyings.size()), 4);

  const Rect bounds = framebuffer.bounds();
  viewport = call->viewport(bounds);
  region = Box::of(bounds).intersect(Box::of(viewport));
  if (const auto& scissor = state().scissor) region = region.intersect(Box::of(*scissor));

  color_count = std::min(interface->color_outputs, static_cast<int>(framebuffer.colors.size()));
  packed_colors = packed_colors_of(*call, framebuffer);

  if (framebuffer.depth != nullptr) {
    depth_format = framebuffer.depth->format();
    uses_depth = state().depth_write || state().depth_compare != Compare::Always;
  }
  tests_depth_late = uses_depth && (interface->writes_depth || interface->discards);
  // While late writes are pending the early test sees old depths. It may then pass too much, which
  // the late test corrects, but only NotEqual could fail a fragment that ought to pass.
  tests_depth_early = uses_depth && !interface->writes_depth &&
                      !(tests_depth_late && state().depth_compare == Compare::NotEqual);

  shades = color_count > 0 || interface->discards || interface->writes_depth;
  occludes =
      shades && tests_depth_early && !tests_depth_late && state().depth_write &&
      (state().depth_compare == Compare::LessEqual ||
       state().depth_compare == Compare::GreaterEqual) &&
      color_count == std::ssize(framebuffer.colors) &&
      std::ranges::count(std::span(state().colors).first(color_count), ColorState{}) == color_count;
}

BoundVertexStage PreparedDraw::bind_vertex_stage() const {
  BoundVertexStage stage{.kernel = call->program->bind_vertex(call->resources)};
  int channel = vertex_input::attributes;
  stage.components.reserve(4 * interface->attributes.size());
  for (const AttributeInput& input : interface->attributes) {
    const VertexAttribute* attribute = find_attribute(*call->mesh, input.name);
    for (int i = 0; i < 4; ++i, ++channel) {
      if (!stage.kernel->reads_input(channel)) continue;
      stage.components.emplace_back(channel, AttributeComponent{attribute, i, input.is_integer});
    }
  }
  return stage;
}

std::unique_ptr<Kernel> PreparedDraw::bind_fragment(const Resources& resources) const {
  return call->program->bind_fragment(resources, {.packed_colors = packed_colors,
                                                  .any_vertex_varyings = first_varyings,
                                                  .row_inputs = row_inputs});
}

void PreparedDraw::bind_fragment_stage() {
  if (triangle_count == 0) return;
  fragment_kernel = bind_fragment(call->resources);

  if (tests_depth_late) read_built_ins = 1U << (fragment_input::frag_coord + 2);
  for (int channel = 0; channel < fragment_input::varyings; ++channel) {
    if (fragment_kernel->reads_input(channel)) read_built_ins |= 1U << channel;
  }
  const int varying_count = static_cast<int>(interface->varyings.size());
  interpolations.resize(round_up(varying_count, simd::width), not_read);
  for (int i = 0; i < varying_count; ++i) {
    if (fragment_kernel->reads_input(fragment_input::varyings + i)) {
      interpolations[i] = static_cast<std::int32_t>(interface->varyings[i]);
    }
  }
}

}  // namespace ingot::pipeline
