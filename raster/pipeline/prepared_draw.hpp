// One draw on its way through the pipeline: what was worked out once, and its shaded vertices.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raster/pipeline/box.hpp"
#include "raster/pipeline/draw.hpp"
#include "raster/pipeline/window_vertex.hpp"

namespace ingot::pipeline {

/// One range of a draw.
struct PreparedPart : MeshPart {
  /// Where its first vertex lies among the draw's shaded ones.
  std::size_t first_slot = 0;

  [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
};

struct PreparedDraw {
  /// Validates the call and binds its vertex stage.
  PreparedDraw(const DrawCall& draw_call, const Framebuffer& framebuffer);

  /// After the vertices are shaded.
  void bind_fragment_stage();

  [[nodiscard]] const DrawState& state() const { return call->state; }
  [[nodiscard]] bool is_packed(int color) const { return (packed_colors >> color & 1U) != 0; }
  [[nodiscard]] bool reads(int built_in) const { return (read_built_ins >> built_in & 1U) != 0; }
  [[nodiscard]] bool reads_frag_coord() const {
    return (read_built_ins >> fragment_input::frag_coord & 15U) != 0;
  }

  const DrawCall* call;
  const ProgramInterface* interface;
  Rect viewport;
  /// Viewport, scissor and target together.
  Box region;
  /// The colour targets that the program writes.
  int color_count = 0;
  /// Colours that replace RGBA8 texels whole, which the kernel packs itself.
  std::uint32_t packed_colors = 0;
  Format depth_format = Format::Depth32f;
  bool uses_depth = false;
  /// Before shading, which spares hidden fragments.
  bool tests_depth_early = false;
  /// After shading, since the shader may discard or move the fragment.
  bool tests_depth_late = false;

  std::vector<PreparedPart> parts;
  /// Of all the parts.
  std::size_t triangle_count = 0;
  std::size_t vertex_count = 0;
  std::span<WindowVertex> vertices;
  std::span<std::uint32_t> varyings;

  std::unique_ptr<Kernel> vertex_kernel;
  std::unique_ptr<Kernel> fragment_kernel;
  /// What the fragment stage needs: a bit for each channel below the varyings, and the varyings.
  std::uint32_t read_built_ins = 0;
  std::vector<std::pair<int, Interpolation>> read_varyings;
};

}  // namespace ingot::pipeline
