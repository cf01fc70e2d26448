#include "reference/oracle/rasterizer.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <optional>

#include "raster/pipeline/loop_budget.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/parallel.hpp"
#include "reference/oracle/geometry.hpp"
#include "reference/oracle/targets.hpp"

namespace ingot {
namespace {

using oracle::Target;
using oracle::Triangle;
using oracle::Vertex;

/// The rows that one task draws. Even, so that no quad is split.
constexpr int band_rows = 16;

Rect intersect(const Rect& a, const Rect& b) {
  const auto extent = [](std::int64_t first, std::int64_t first_size, std::int64_t second,
                         std::int64_t second_size) {
    const std::int64_t end = std::min(first + first_size, second + second_size);
    return static_cast<int>(std::max<std::int64_t>(end - std::max(first, second), 0));
  };
  return {std::max(a.x, b.x), std::max(a.y, b.y), extent(a.x, a.width, b.x, b.width),
          extent(a.y, a.height, b.y, b.height)};
}

bool contains(const Rect& rect, int x, int y) {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

struct Channels {
  Channel live{};
  std::vector<Channel> inputs;
  std::vector<Channel> outputs;

  Channels(std::size_t input_count, std::size_t output_count)
      : inputs(input_count), outputs(output_count) {}
};

/// What the draws of one pass share.
struct Pass {
  Rect bounds;
  std::vector<Target> colors;
  std::optional<Target> depth;
  LoopBudget vertex_budget{1, 1};
  std::vector<LoopBudget> band_budgets;
  std::atomic<std::uint64_t> fragments = 0;
};

struct Primitive {
  Triangle triangle;
  std::uint32_t id = 0;
  /// The pixels that it may touch.
  Rect area;
};

/// One part of a draw call.
class Draw {
 public:
  Draw(Pass& pass, const DrawCall& call, const MeshPart& part)
      : pass_(pass), call_(call), part_(part), interface_(call.program->interface()) {}

  void run(const Rect& viewport) {
    const std::vector<Vertex> vertices = shade_vertices();
    const std::vector<Primitive> primitives = assemble(vertices, viewport);
    first_varyings_ = vertices.front().varyings;
    fragment_kernel_ = bind_fragment(call_.resources);

    parallel_for_each_index(pass_.band_budgets.size(), [&](std::size_t band) {
      Channels channels(fragment_input::varyings + interface_.varyings.size(),
                        fragment_output::colors + 4 * interface_.color_outputs);
      const Rect rows{0, static_cast<int>(band) * band_rows, pass_.bounds.width, band_rows};
      for (const Primitive& primitive : primitives) {
        draw_part(primitive, intersect(primitive.area, rows), channels);
      }
    });
  }

 private:
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(const Resources& resources) const {
    return call_.program->bind_fragment(resources, {.any_vertex_varyings = first_varyings_});
  }

  void shade(const Kernel& kernel, int columns, Channels& channels, LoopBudget& budget,
             const LoopBudget::Stage& stage) const {
    const Run run{columns, &channels.live, channels.inputs.data(), channels.outputs.data()};
    budget.spend(kernel.shade(run), run, call_.resources, stage);
  }

  /// The vertices go through the lower row of each run.
  [[nodiscard]] std::vector<Vertex> shade_vertices() const {
    const Mesh& mesh = *call_.mesh;
    const std::unique_ptr<Kernel> kernel = call_.program->bind_vertex(call_.resources);
    Channels channels(vertex_input::attributes + 4 * interface_.attributes.size(),
                      vertex_output::varyings + interface_.varyings.size());
    std::vector<Vertex> vertices;
    const int end = part_.first_vertex + part_.vertex_count;
    for (int first = part_.first_vertex; first < end; first += max_run_columns) {
      const int count = std::min(max_run_columns, end - first);
      channels.live = {};
      for (int column = 0; column < count; ++column) {
        channels.live.rows[0][column] = ~0U;
        channels.inputs[vertex_input::vertex_id].rows[0][column] = first + column;
        std::size_t channel = vertex_input::attributes;
        for (const AttributeInput& input : interface_.attributes) {
          for (const std::uint32_t word : read_attribute(mesh, find_attribute(mesh, input.name),
                                                         first + column, input.is_integer)) {
            channels.inputs[channel++].rows[0][column] = word;
          }
        }
      }
      shade(*kernel, count + count % 2, channels, pass_.vertex_budget,
            {[&](const Resources& other) { return call_.program->bind_vertex(other); },
             [&](int column, int /*row*/) { return fmt::format("vertex {}", first + column); }});
      for (int column = 0; column < count; ++column) {
        const auto output = [&](std::size_t channel) {
          return channels.outputs[channel].rows[0][column];
        };
        Vertex& vertex = vertices.emplace_back();
        for (std::size_t i = 0; i < 4; ++i) {
          vertex.position[i] = std::bit_cast<float>(output(vertex_output::position + i));
        }
        for (std::size_t i = 0; i < interface_.varyings.size(); ++i) {
          vertex.varyings.push_back(output(vertex_output::varyings + i));
        }
      }
    }
    return vertices;
  }

  [[nodiscard]] std::vector<Primitive> assemble(const std::vector<Vertex>& vertices,
                                                const Rect& viewport) const {
    const Rect drawable =
        intersect(intersect(pass_.bounds, viewport), call_.state.scissor.value_or(pass_.bounds));
    const Format depth_format = pass_.depth ? pass_.depth->format() : Format::Depth32f;
    std::vector<Primitive> primitives;
    for (std::uint32_t id = 0; id < part_.indices.size() / 3; ++id) {
      const auto corner = [&](std::size_t i) {
        return &vertices[part_.indices[std::size_t{3} * id + i] - part_.first_vertex];
      };
      const std::vector<Vertex> polygon =
          oracle::clip({corner(0), corner(1), corner(2)}, interface_.varyings, call_.state);
      for (std::size_t i = 1; i + 1 < polygon.size(); ++i) {
        std::optional<Triangle> triangle = Triangle::set_up(
            {polygon[0], polygon[i], polygon[i + 1]}, viewport, call_.state, depth_format);
        if (!triangle) continue;
        const Rect area = intersect(drawable, triangle->bounds());
        primitives.push_back({std::move(*triangle), id, area});
      }
    }
    return primitives;
  }

  void draw_part(const Primitive& primitive, const Rect& area, Channels& channels) const {
    if (area.width == 0 || area.height == 0) return;
    const int right = area.x + area.width;
    for (int y = area.y & ~1; y < area.y + area.height; y += 2) {
      for (int x = area.x & ~1; x < right; x += max_run_columns) {
        const int columns = std::min(max_run_columns, (right - x + 1) & ~1);
        draw_run(primitive, {x, y, columns, 2}, channels);
      }
    }
  }

  [[nodiscard]] bool passes_depth_test(int x, int y, float depth) const {
    return !pass_.depth || pass_.depth->passes_depth_test(x, y, call_.state.depth_compare, depth);
  }

  void draw_run(const Primitive& primitive, const Rect& run, Channels& channels) const {
    const auto for_each_pixel = [&](const auto& function) {
      for (int row = 0; row < 2; ++row) {
        for (int column = 0; column < run.width; ++column) {
          function(column, row, run.x + column, run.y + row);
        }
      }
    };
    const Triangle& triangle = primitive.triangle;
    bool any_is_live = false;
    channels.live = {};
    for_each_pixel([&](int column, int row, int x, int y) {
      if (!contains(primitive.area, x, y) || !triangle.covers(x, y)) return;
      if (!interface_.writes_depth && !passes_depth_test(x, y, triangle.frag_coord(x, y)[2]))
        return;
      channels.live.rows[row][column] = ~0U;
      any_is_live = true;
    });
    if (!any_is_live) return;

    for_each_pixel([&](int column, int row, int x, int y) {
      const auto input = [&](std::size_t channel) -> std::uint32_t& {
        return channels.inputs[channel].rows[row][column];
      };
      const std::array<float, 4> frag_coord = triangle.frag_coord(x, y);
      for (std::size_t i = 0; i < 4; ++i) {
        input(fragment_input::frag_coord + i) = std::bit_cast<std::uint32_t>(frag_coord[i]);
      }
      input(fragment_input::front_facing) = triangle.faces_front() ? 1 : 0;
      input(fragment_input::primitive_id) = primitive.id;
      for (std::size_t i = 0; i < interface_.varyings.size(); ++i) {
        input(fragment_input::varyings + i) = triangle.varying(i, interface_.varyings[i], x, y);
      }
    });
    shade(*fragment_kernel_, run.width, channels, pass_.band_budgets[run.y / band_rows],
          {[&](const Resources& other) { return bind_fragment(other); },
           [&](int column, int row) {
             return fmt::format("pixel ({}, {})", run.x + column, run.y + row);
           }});

    std::uint64_t fragments = 0;
    for_each_pixel([&](int column, int row, int x, int y) {
      if (channels.live.rows[row][column] == 0) return;
      const auto output = [&](std::size_t channel) {
        return std::bit_cast<float>(channels.outputs[channel].rows[row][column]);
      };
      const float depth =
          interface_.writes_depth ? output(fragment_output::depth) : triangle.frag_coord(x, y)[2];
      if (!passes_depth_test(x, y, depth)) return;
      write_fragment(x, y, depth, output);
      ++fragments;
    });
    pass_.fragments += fragments;
  }

  void write_fragment(int x, int y, float depth, const auto& output) const {
    if (pass_.depth && call_.state.depth_write) pass_.depth->write(x, y, {depth});
    const auto colors = std::min<std::size_t>(pass_.colors.size(), interface_.color_outputs);
    for (std::size_t c = 0; c < colors; ++c) {
      const auto source =
          make_vec<4>([&](int i) { return output(fragment_output::colors + 4 * c + i); });
      pass_.colors[c].blend(x, y, source, call_.state.colors[c], call_.state.blend_constant);
    }
  }

  Pass& pass_;
  const DrawCall& call_;
  MeshPart part_;
  const ProgramInterface& interface_;
  std::vector<std::uint32_t> first_varyings_;
  std::unique_ptr<Kernel> fragment_kernel_;
};

}  // namespace

DrawCounters reference_draw(const Framebuffer& framebuffer, std::span<const DrawCall> calls) {
  const FloatEnvironment environment;
  Pass pass{.bounds = framebuffer.bounds()};
  for (Texture* color : framebuffer.colors) pass.colors.emplace_back(*color);
  if (framebuffer.depth != nullptr) pass.depth.emplace(*framebuffer.depth);
  for (int row = 0; row < pass.bounds.height; row += band_rows) {
    pass.band_budgets.emplace_back(std::min(band_rows, pass.bounds.height - row),
                                   pass.bounds.height);
  }

  DrawCounters counters;
  for (const DrawCall& call : calls) {
    const Rect viewport = call.viewport(pass.bounds);
    for (const MeshPart& part : checked_parts(*call.mesh, call.ranges)) {
      Draw(pass, call, part).run(viewport);
      counters.triangles += part.indices.size() / 3;
    }
  }
  counters.fragments = pass.fragments;
  return counters;
}

}  // namespace ingot
