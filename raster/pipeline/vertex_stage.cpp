#include "raster/pipeline/vertex_stage.hpp"

#include <bit>
#include <numeric>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/mesh_access.hpp"
#include "raster/pipeline/run_buffers.hpp"
#include "raster/pipeline/transpose.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

void fetch_row(const Mesh& mesh, const BoundVertexStage& stage, std::span<const std::uint32_t> ids,
               int row, RunBuffers& buffers) {
  if (ids.empty()) return;
  const auto words_of = [&](Channel& channel) {
    return std::span(channel.rows[row]).first(ids.size());
  };
  std::ranges::fill(words_of(buffers.live), ~0U);
  std::ranges::copy(ids, words_of(buffers.inputs[vertex_input::vertex_id]).begin());
  read_components(mesh, stage.components, ids, buffers.inputs.data(), row);
}

[[gnu::flatten]] void project_run(const Run& run, const PreparedDraw& draw,
                                  WindowPosition<Channel, Channel, Channel>& window) {
  const Rect viewport = draw.viewport;
  const bool depth_zero_to_one = draw.state().depth_zero_to_one;
  for (int column = 0; column < run.columns; column += Simd::columns) {
    const auto clip = make_vec<4>([&](int i) {
      return load_channel<float, Simd>(run.outputs[vertex_output::position + i], column);
    });
    const auto projected = project(clip, viewport, depth_zero_to_one);
    store_channel(window.x_subpixels, column, projected.x_subpixels);
    store_channel(window.y_subpixels, column, projected.y_subpixels);
    store_channel(window.z, column, projected.z);
    store_channel(window.inverse_w, column, projected.inverse_w);
    store_channel(window.flags, column, projected.flags);
  }
}

}  // namespace

/// Fills `ids_`, and `slots_` with places in it. Returns the number of vertices.
int VertexRun::choose_vertices(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  indices = indices.first(std::min(indices.size(), slots_.size()));
  const MeshPart part = checked_part(mesh, indices);
  if (part.vertex_count > max_vertices) return choose_scattered_vertices(indices);
  triangle_count_ = static_cast<int>(indices.size() / 3);
  std::iota(ids_.begin(), ids_.begin() + part.vertex_count, part.first_vertex);
  std::ranges::transform(indices, slots_.begin(),
                         [first = part.first_vertex](std::uint32_t id) { return id - first; });
  return part.vertex_count;
}

/// As a GPU's vertex cache does. A vertex that was pushed out is shaded again.
int VertexRun::choose_scattered_vertices(std::span<const std::uint32_t> indices) {
  constexpr int cache_bits = 10;
  std::array<std::uint16_t, 1 << cache_bits> places{};
  int count = 0;
  std::size_t corner = 0;
  for (; corner < indices.size() && (corner % 3 != 0 || count + 3 <= max_vertices); ++corner) {
    const std::uint32_t id = indices[corner];
    std::uint16_t& place = places[(id * 0x9e3779b1U) >> (32 - cache_bits)];
    if (place >= count || ids_[place] != id) {
      place = static_cast<std::uint16_t>(count);
      ids_[count++] = id;
    }
    slots_[corner] = place;
  }
  triangle_count_ = static_cast<int>(corner / 3);
  return count;
}

void VertexRun::shade(const PreparedDraw& draw, const BoundVertexStage& stage,
                      std::span<const std::uint32_t> indices, LoopBudget& budget) {
  const Mesh& mesh = *draw.call->mesh;
  const int count = choose_vertices(mesh, indices);
  // The vertices fill the lower row, then the upper. A few are not worth a second fetch.
  const int columns = round_up(count <= 24 ? count : (count + 1) / 2, slots_per_copy);
  const int lower_count = std::min(count, columns);
  for (int& slot : std::span(slots_).first(std::size_t{3} * triangle_count_)) {
    slot += slot < columns ? 0 : slot_count / 2 - columns;
  }

  varying_count_ = static_cast<int>(draw.interface->varyings.size());
  RunBuffers& buffers =
      RunBuffers::with_room(vertex_input::attributes + 4 * draw.interface->attributes.size(),
                            vertex_output::varyings + varying_count_);
  for (auto& row : buffers.live.rows) std::fill_n(row.begin(), columns, 0);
  fetch_row(mesh, stage, std::span(ids_).first(lower_count), 0, buffers);
  fetch_row(mesh, stage, std::span(ids_).subspan(lower_count, count - lower_count), 1, buffers);

  const Run run = buffers.run(columns);
  const RunResult result = stage.kernel->shade(run);
  if (LoopBudget::has_loops(result)) {
    budget.spend(result, run, draw.call->resources,
                 {[&](const Resources& other) { return draw.call->program->bind_vertex(other); },
                  [this, lower_count](int column, int row) {
                    return fmt::format("vertex {}", ids_[row * lower_count + column]);
                  }});
  }
  project_run(run, draw, window_);

  outputs_ = run.outputs;
  sources_ = {by_slot(window_.x_subpixels), by_slot(window_.y_subpixels), by_slot(window_.z),
              by_slot(window_.inverse_w)};
  for (int i = 0; i < varying_count_; ++i) {
    sources_.push_back(by_slot(outputs_[vertex_output::varyings + i]));
  }
  sources_.resize(draw.vertex_words, sources_.front());
}

void VertexRun::copy_vertices(int first, std::uint32_t* to) const {
  const std::span sources = sources_;
  for (std::size_t word = 0; word < sources.size(); word += 4) {
    transpose([&](int i) { return sources[word + i] + first; },
              [&](int slot) { return to + slot * sources.size() + word; });
  }
}

WindowVertex VertexRun::vertex(int slot) const {
  const auto real = [&](const Channel& channel) {
    return std::bit_cast<float>(by_slot(channel)[slot]);
  };
  WindowVertex result{flags()[slot], make_vec<4>([&](int i) {
                        return real(outputs_[vertex_output::position + i]);
                      })};
  result.words.reserve(sources_.size());
  for (const std::uint32_t* source : sources_) result.words.push_back(source[slot]);
  return result;
}

}  // namespace ingot::pipeline
