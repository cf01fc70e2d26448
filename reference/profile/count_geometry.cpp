#include "reference/profile/count_geometry.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>

#include "raster/pipeline/run_buffers.hpp"
#include "raster/support/parallel.hpp"
#include "reference/oracle/geometry.hpp"

namespace ingot::profiler {
namespace {

using ClipPosition = std::array<float, 4>;

constexpr std::size_t vertices_per_run = std::size_t{2} * max_run_columns;
constexpr std::size_t indices_per_task = std::size_t{3} * 4096;

/// The vertices that a draw's indices name, in the order of their first use.
class UsedVertices {
 public:
  explicit UsedVertices(std::span<const MeshPart> parts)
      : first_(std::ranges::min(parts, {}, &MeshPart::first_vertex).first_vertex) {
    int end = first_;
    for (const MeshPart& part : parts) end = std::max(end, part.first_vertex + part.vertex_count);
    places_.assign(end - first_, unused);
    for (const MeshPart& part : parts) {
      for (const std::uint32_t id : part.indices) {
        if (places_[id - first_] != unused) continue;
        places_[id - first_] = static_cast<std::uint32_t>(ids_.size());
        ids_.push_back(id);
      }
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> ids() const { return ids_; }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t id) const { return places_[id - first_]; }

 private:
  static constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();

  int first_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> ids_;
};

/// Vertex i goes to row i % 2 and column i / 2. The last stands in for those that fill its quad.
void shade_vertices(const DrawCall& call, const CountingKernel& kernel,
                    std::span<const std::uint32_t> ids, std::span<ClipPosition> positions) {
  const ProgramInterface& interface = call.program->interface();
  auto& buffers =
      pipeline::RunBuffers::with_room(vertex_input::attributes + 4 * interface.attributes.size(),
                                      vertex_output::varyings + interface.varyings.size());
  const std::size_t columns = (ids.size() + 3) / 4 * 2;
  for (std::size_t row = 0; row < 2; ++row) {
    const auto row_ids =
        std::span(buffers.inputs[vertex_input::vertex_id].rows[row]).first(columns);
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t i = 2 * column + row;
      row_ids[column] = ids[std::min(i, ids.size() - 1)];
      buffers.live.rows[row][column] = i < ids.size() ? ~0U : 0U;
    }
    int channel = vertex_input::attributes;
    for (const AttributeInput& input : interface.attributes) {
      const VertexAttribute* attribute = find_attribute(*call.mesh, input.name);
      for (int i = 0; i < 4; ++i, ++channel) {
        if (!kernel.reads_input(channel)) continue;
        read_component(*call.mesh, {attribute, i, input.is_integer}, row_ids,
                       buffers.inputs[channel].rows[row].data());
      }
    }
  }
  // The draw itself has already shown that every loop ends.
  static_cast<void>(kernel.count(buffers.run(static_cast<int>(columns)), nullptr));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    for (int axis = 0; axis < 4; ++axis) {
      positions[i][axis] =
          std::bit_cast<float>(buffers.outputs[vertex_output::position + axis].rows[i % 2][i / 2]);
    }
  }
}

/// A bit for each plane of the view volume that the position is not inside.
unsigned planes_outside(const ClipPosition& position, const DrawState& state) {
  const auto [x, y, z, w] = position;
  unsigned planes = 0;
  for (const float distance :
       {w + x, w - x, w + y, w - y, state.depth_zero_to_one ? z : w + z, w - z}) {
    planes = planes << 1U | (distance >= 0 ? 0U : 1U);
  }
  return planes;
}

bool is_drawn(const std::array<oracle::Vertex, 3>& corners, const Rect& viewport,
              const DrawState& state) {
  const auto survives = [&](const oracle::Vertex& a, const oracle::Vertex& b,
                            const oracle::Vertex& c) {
    return oracle::Triangle::set_up({a, b, c}, viewport, state, Format::Depth32f).has_value();
  };
  const auto& [a, b, c] = corners;
  const std::array outside{planes_outside(a.position, state), planes_outside(b.position, state),
                           planes_outside(c.position, state)};
  if ((outside[0] & outside[1] & outside[2]) != 0) return false;
  if ((outside[0] | outside[1] | outside[2]) == 0) return survives(a, b, c);
  const std::vector<oracle::Vertex> polygon = oracle::clip({&a, &b, &c}, {}, state);
  for (std::size_t i = 1; i + 1 < polygon.size(); ++i) {
    if (survives(polygon[0], polygon[i], polygon[i + 1])) return true;
  }
  return false;
}

std::uint64_t count_drawn(const DrawCall& call, const Rect& viewport,
                          std::span<const MeshPart> parts, const UsedVertices& used,
                          std::span<const ClipPosition> positions) {
  std::vector<std::span<const std::uint32_t>> tasks;
  for (const MeshPart& part : parts) {
    for (std::size_t first = 0; first < part.indices.size(); first += indices_per_task) {
      tasks.push_back(
          part.indices.subspan(first, std::min(indices_per_task, part.indices.size() - first)));
    }
  }
  std::atomic<std::uint64_t> total = 0;
  parallel_for_each_index(tasks.size(), [&](std::size_t task) {
    const auto corner = [&](std::size_t i) {
      return oracle::Vertex{positions[used.place_of(tasks[task][i])]};
    };
    std::uint64_t drawn = 0;
    for (std::size_t i = 0; i < tasks[task].size(); i += 3) {
      if (is_drawn({corner(i), corner(i + 1), corner(i + 2)}, viewport, call.state)) ++drawn;
    }
    total += drawn;
  });
  return total;
}

/// Vertices share a quad only by chance.
void forget_divergence(Counters& counters) {
  counters.divergent_branches = 0;
  counters.idle_operations = 0;
}

}  // namespace

StageWork count_geometry(const DrawCall& call, const Rect& bounds) {
  const std::vector<MeshPart> parts = checked_parts(*call.mesh, call.ranges);
  if (parts.empty()) return {};
  const UsedVertices used(parts);
  const std::span ids = used.ids();
  const std::unique_ptr<Kernel> bound = call.program->bind_vertex(call.resources);
  const CountingKernel& kernel = as_counting(*bound);
  std::vector<ClipPosition> positions(ids.size());
  parallel_for_each_index((ids.size() - 1) / vertices_per_run + 1, [&](std::size_t run) {
    const std::size_t first = run * vertices_per_run;
    const std::size_t count = std::min(vertices_per_run, ids.size() - first);
    shade_vertices(call, kernel, ids.subspan(first, count), std::span(positions).subspan(first));
  });

  StageWork work = kernel.work();
  Counters& counters = work.counters;
  forget_divergence(counters);
  for (LineCost& line : work.lines) forget_divergence(line.counters);
  std::erase_if(work.lines, [](const LineCost& line) { return line.counters == Counters{}; });
  counters.vertices = ids.size();
  for (const MeshPart& part : parts) counters.triangles += part.indices.size() / 3;
  counters.triangles_drawn = count_drawn(call, call.viewport(bounds), parts, used, positions);
  counters.triangles_culled = counters.triangles - counters.triangles_drawn;
  counters.bytes_read +=
      counters.vertices * call.mesh->stride_bytes + counters.triangles * 3 * sizeof(std::uint32_t);
  return work;
}

}  // namespace ingot::profiler
