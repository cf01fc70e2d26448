#include "raster/pipeline/vertex_stage.hpp"

#include <bit>
#include <numeric>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/loop_errors.hpp"
#include "raster/pipeline/run_buffers.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

/// The vertices of a run fill its lower row, then its upper.
struct VertexRow {
  int row;
  int first_id;
  std::size_t first_slot;
  int count;
};

void fetch(const PreparedDraw& draw, const VertexRow& vertices, RunBuffers& buffers) {
  const Mesh& mesh = *draw.call->mesh;
  const auto words_of = [&](Channel& channel) {
    return std::span(channel.rows[vertices.row]).first(vertices.count);
  };
  std::ranges::fill(words_of(buffers.live), ~0U);
  const std::span ids = words_of(buffers.inputs[vertex_input::vertex_id]);
  std::iota(ids.begin(), ids.end(), vertices.first_id);

  int channel = vertex_input::attributes;
  for (const AttributeInput& input : draw.interface->attributes) {
    const VertexAttribute* attribute = find_attribute(mesh, input.name);
    for (int i = 0; i < 4; ++i, ++channel) {
      if (!draw.vertex_kernel->reads_input(channel)) continue;
      read_component(mesh, {attribute, i, input.is_integer}, vertices.first_id,
                     words_of(buffers.inputs[channel]));
    }
  }
}

using WindowChannels = WindowPosition<Channel, Channel, Channel>;

[[gnu::flatten]] void project_run(const Run& run, const Rect& viewport, bool depth_zero_to_one,
                                  WindowChannels& window) {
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

void store(const PreparedDraw& draw, const VertexRow& vertices, const Run& run,
           const WindowChannels& window) {
  const std::size_t varying_count = draw.interface->varyings.size();
  for (int column = 0; column < vertices.count; ++column) {
    const auto word = [&](const Channel& channel) { return channel.rows[vertices.row][column]; };
    const auto real = [&](const Channel& channel) { return std::bit_cast<float>(word(channel)); };
    const std::size_t index = vertices.first_slot + column;
    std::uint32_t* varyings = draw.varyings.data() + index * varying_count;
    for (std::size_t i = 0; i < varying_count; ++i) {
      varyings[i] = word(run.outputs[vertex_output::varyings + i]);
    }
    draw.vertices[index] = {
        {static_cast<std::int32_t>(word(window.x_subpixels)),
         static_cast<std::int32_t>(word(window.y_subpixels)), real(window.z),
         real(window.inverse_w), word(window.flags)},
        make_vec<4>([&](int i) { return real(run.outputs[vertex_output::position + i]); }),
        varyings};
  }
}

}  // namespace

std::uint64_t shade_vertices(const PreparedDraw& draw, const PreparedPart& part, int first) {
  const int count = std::min(vertices_per_run, part.vertex_count - first);
  const int columns = (count + 3) / 4 * 2;
  const int lower_count = std::min(count, columns);
  const int first_id = part.first_vertex + first;
  const std::size_t slot = part.first_slot + first;
  const std::array<VertexRow, 2> rows{
      {{0, first_id, slot, lower_count},
       {1, first_id + lower_count, slot + lower_count, count - lower_count}}};

  RunBuffers& buffers =
      RunBuffers::with_room(vertex_input::attributes + 4 * draw.interface->attributes.size(),
                            vertex_output::varyings + draw.interface->varyings.size());
  for (const VertexRow& row : rows) {
    std::fill_n(buffers.live.rows[row.row].begin(), columns, 0);
    fetch(draw, row, buffers);
  }

  const Run run = buffers.run(columns);
  const RunResult result = draw.vertex_kernel->shade(run);
  if (const auto& endless = result.endless_loop) {
    const int id = rows[endless->row].first_id + endless->column;
    throw endless_loop_error(endless->loop, fmt::format("vertex {}", id),
                             draw.call->resources.limits);
  }

  WindowChannels window;
  project_run(run, draw.viewport, draw.state().depth_zero_to_one, window);
  for (const VertexRow& row : rows) store(draw, row, run, window);
  return result.iterations;
}

}  // namespace ingot::pipeline
