// Fetches, shades and projects the vertices of a few triangles, which then lie in the cache.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/pipeline/loop_budget.hpp"
#include "raster/pipeline/prepared_draw.hpp"

namespace ingot::pipeline {

/// Holds the results until the thread's next run of any kind. A vertex is known by its slot.
class VertexRun {
 public:
  static constexpr int max_triangles = 256;
  static constexpr int slot_count = sizeof(Channel) / sizeof(std::uint32_t);
  /// `copy_vertices` takes this many neighbouring slots at once.
  static constexpr int slots_per_copy = 4;

  /// Takes as many triangles from the front of `indices` as fit.
  void shade(const PreparedDraw& draw, const BoundVertexStage& stage,
             std::span<const std::uint32_t> indices, LoopBudget& budget);

  [[nodiscard]] int triangle_count() const { return triangle_count_; }
  [[nodiscard]] int slot(int triangle, int corner) const { return slots_[3 * triangle + corner]; }
  /// By slot.
  [[nodiscard]] const std::uint32_t* words(int vertex_word) const { return sources_[vertex_word]; }
  [[nodiscard]] const std::uint32_t* flags() const { return by_slot(window_.flags); }

  /// Writes `PreparedDraw::vertex_words` for each slot from `first`, a multiple of their number.
  void copy_vertices(int first, std::uint32_t* to) const;
  [[nodiscard]] WindowVertex vertex(int slot) const;

 private:
  static constexpr int max_vertices = 2 * max_run_columns;

  static const std::uint32_t* by_slot(const Channel& channel) {
    return reinterpret_cast<const std::uint32_t*>(&channel);
  }

  int choose_vertices(const Mesh& mesh, std::span<const std::uint32_t> indices);
  int choose_scattered_vertices(std::span<const std::uint32_t> indices);

  int triangle_count_ = 0;
  int varying_count_ = 0;
  std::array<std::uint32_t, max_vertices> ids_;
  std::array<int, std::size_t{3} * max_triangles> slots_;
  WindowPosition<Channel, Channel, Channel> window_;
  const Channel* outputs_ = nullptr;
  std::vector<const std::uint32_t*> sources_;
};

}  // namespace ingot::pipeline
