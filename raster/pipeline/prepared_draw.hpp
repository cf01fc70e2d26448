// What is worked out once for a draw on its way through the pipeline.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "raster/pipeline/box.hpp"
#include "raster/pipeline/draw.hpp"
#include "raster/pipeline/window_vertex.hpp"
#include "raster/support/task_allocator.hpp"

namespace ingot::pipeline {

struct BoundVertexStage {
  std::unique_ptr<Kernel> kernel;
  /// What the kernel needs, by input channel.
  TaskVector<std::pair<int, AttributeComponent>> components;
};

struct PreparedDraw {
  /// Validates the call.
  PreparedDraw(const DrawCall& draw_call, const Framebuffer& framebuffer);

  [[nodiscard]] BoundVertexStage bind_vertex_stage() const;
  /// After the vertices are shaded.
  void bind_fragment_stage();
  /// A kernel like the draw's own, for other resources.
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(const Resources& resources) const;

  [[nodiscard]] const DrawState& state() const { return call->state; }
  [[nodiscard]] bool is_packed(int color) const { return (packed_colors >> color & 1U) != 0; }
  [[nodiscard]] bool reads(int built_in) const { return (read_built_ins >> built_in & 1U) != 0; }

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

  /// False if the fragment stage can change nothing.
  bool shades = true;
  /// The last of the nearest fragments decides a pixel, and leaves nothing of what was there.
  bool occludes = false;
  /// As in `FragmentBinding`. If there are any, a run is one segment.
  std::uint64_t row_inputs = 0;

  /// Their indices are checked as they are shaded.
  TaskVector<std::span<const std::uint32_t>> parts;
  /// Of all the parts.
  std::size_t triangle_count = 0;
  /// Of a shaded vertex, padded to whole fours.
  int vertex_words = 0;
  /// The varyings of its first vertex.
  TaskVector<std::uint32_t> first_varyings;

  /// Only if several batches share the draw. Otherwise its batch binds the stage and soon drops it,
  /// which keeps that memory in the cache.
  std::optional<BoundVertexStage> shared_vertex_stage;
  std::unique_ptr<Kernel> fragment_kernel;
  /// What the fragment stage needs: a bit for each channel below the varyings.
  std::uint32_t read_built_ins = 0;
  /// Each varying's `Interpolation`, padded to whole vectors.
  TaskVector<std::int32_t> interpolations;
  static constexpr std::int32_t not_read = -1;
};

}  // namespace ingot::pipeline
