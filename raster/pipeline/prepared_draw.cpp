#include "raster/pipeline/prepared_draw.hpp"

#include <algorithm>

namespace ingot::pipeline {

PreparedDraw::PreparedDraw(const DrawCall& draw_call, const Framebuffer& framebuffer)
    : call(&draw_call), interface(&draw_call.program->interface()) {
  for (const MeshPart& part : checked_parts(*call->mesh, call->ranges)) {
    parts.push_back({part, vertex_count});
    triangle_count += parts.back().triangle_count();
    vertex_count += part.vertex_count;
  }

  const Rect bounds = framebuffer.bounds();
  viewport = call->viewport(bounds);
  region = Box::of(bounds).intersect(Box::of(viewport));
  if (const auto& scissor = state().scissor) region = region.intersect(Box::of(*scissor));

  color_count = std::min(interface->color_outputs, static_cast<int>(framebuffer.colors.size()));
  for (int c = 0; c < color_count; ++c) {
    if (framebuffer.colors[c]->format() == Format::Rgba8 && state().colors[c] == ColorState{}) {
      packed_colors |= 1U << c;
    }
  }

  if (framebuffer.depth != nullptr) {
    depth_format = framebuffer.depth->format();
    uses_depth = state().depth_write || state().depth_compare != Compare::Always;
  }
  tests_depth_late = uses_depth && (interface->writes_depth || interface->discards);
  // While late writes are pending the early test sees old depths. It may then pass too much, which
  // the late test corrects, but only NotEqual could fail a fragment that ought to pass.
  tests_depth_early = uses_depth && !interface->writes_depth &&
                      !(tests_depth_late && state().depth_compare == Compare::NotEqual);

  vertex_kernel = call->program->bind_vertex(call->resources);
}

void PreparedDraw::bind_fragment_stage() {
  if (vertex_count == 0) return;
  const std::size_t varying_count = interface->varyings.size();
  fragment_kernel = call->program->bind_fragment(
      call->resources,
      {.packed_colors = packed_colors, .any_vertex_varyings = varyings.first(varying_count)});

  if (tests_depth_late) read_built_ins = 1U << (fragment_input::frag_coord + 2);
  for (int channel = 0; channel < fragment_input::varyings; ++channel) {
    if (fragment_kernel->reads_input(channel)) read_built_ins |= 1U << channel;
  }
  read_varyings.reserve(varying_count);
  for (int i = 0; i < std::ssize(interface->varyings); ++i) {
    if (fragment_kernel->reads_input(fragment_input::varyings + i))
      read_varyings.emplace_back(i, interface->varyings[i]);
  }
}

}  // namespace ingot::pipeline
