#include "raster/pipeline/tile_renderer.hpp"

#include <algorithm>

#include "raster/pipeline/run_buffers.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

/// Spans this wide start on a cache line in the target and in the run, at the cost of idle lanes.
constexpr int wide_span_columns = 96;
constexpr int cache_line_columns = 16;

int round_down(int value, int power_of_two) { return value & -power_of_two; }
int round_up(int value, int power_of_two) { return (value + power_of_two - 1) & -power_of_two; }

class TileRenderer {
 public:
  TileRenderer(const BinnedPass& pass, const Box& tile)
      : budget_(pass.budget), attachments_(pass.attachments), tile_(tile) {}

  void add(const Triangle& triangle) {
    if (triangle.draw != draw_) switch_draw(*triangle.draw);
    const Coverage coverage(triangle, tile_);
    interpolator_.begin(triangle);
    for (int y = round_down(coverage.box().bottom, 2); y < coverage.box().top; y += 2) {
      add_rows(y, coverage.row(y), coverage.row(y + 1));
    }
  }

  std::uint64_t finish() {
    shade();
    return fragments_;
  }

 private:
  void switch_draw(const PreparedDraw& draw) {
    shade();
    draw_ = &draw;
    early_depth_ = {draw.depth_format, draw.state().depth_compare,
                    draw.state().depth_write && !draw.tests_depth_late};
    interpolator_.begin(draw);
    buffers_ = &RunBuffers::with_room(fragment_input::varyings + draw.interface->varyings.size(),
                                      fragment_output::colors + 4 * draw.interface->color_outputs);
  }

  void add_rows(int y, const Span& lower, const Span& upper) {
    if (lower.is_empty() && upper.is_empty()) return;
    Span both = lower.is_empty() ? upper : lower;
    if (!upper.is_empty())
      both = {std::min(both.begin, upper.begin), std::max(both.end, upper.end)};

    const int alignment = both.end - both.begin >= wide_span_columns ? cache_line_columns : 2;
    if (columns_ % alignment != 0) {
      store_padding();
      columns_ = round_up(columns_, alignment);
    }
    const int end = round_up(both.end, 2);
    for (int x = round_down(both.begin, alignment); x < end;) {
      if (columns_ == max_run_columns) shade();
      const int columns = std::min(end - x, max_run_columns - columns_);
      add_quads({.x = x, .y = y, .columns = columns}, lower, upper);
      x += columns;
    }
  }

  void store_padding() {
    for (auto& row : buffers_->live.rows)
      std::fill_n(row.begin() + columns_, cache_line_columns, 0);
  }

  /// The quads fit in the run.
  [[gnu::flatten]] void add_quads(const Segment& quads, const Span& lower, const Span& upper) {
    const int end = quads.x + quads.columns;
    const bool is_covered =
        std::max(lower.begin, upper.begin) <= quads.x && std::min(lower.end, upper.end) >= end;
    Segment segment{.x = quads.x, .y = quads.y, .first_column = columns_, .is_solid = true};
    Channel& live = buffers_->live;
    const bool tests_depth = draw_->tests_depth_early;
    if (is_covered && !tests_depth && quads.columns % Simd::columns == 0) {
      for (auto& row : live.rows) std::fill_n(row.begin() + columns_, quads.columns, ~0U);
      segment.columns = quads.columns;
      append(segment);
      return;
    }

    // Copies, since the compiler must assume that a vector store can change anything in memory.
    const DepthTest depth_test = early_depth_;
    const Plane depth = interpolator_.depth();
    const QuadRow depths =
        tests_depth ? QuadRow(attachments_.depth->texels, tile_, quads.y) : QuadRow();
    const Int<Simd> before_spans = by_row(lower.begin - 1, upper.begin - 1);
    const Int<Simd> span_ends = by_row(std::min(lower.end, end), std::min(upper.end, end));
    Vec2<Float<Simd>> offset = interpolator_.offset(quads.x, quads.y);
    for (int x = quads.x; x < end; x += Simd::columns, step_right(offset)) {
      Mask<Simd> mask = (lane_xs(x) > before_spans) & (lane_xs(x) < span_ends);
      if (tests_depth) mask = depth_test.apply(depths, x, depth.at(offset), mask);
      if (any_lane(mask)) {
        store_channel(live, segment.first_column + segment.columns, mask);
        segment.columns += std::min(Simd::columns, end - x);
        segment.is_solid &= Simd::all(mask.rep());
        continue;
      }
      if (segment.columns != 0) append(segment);
      segment = {.x = x + Simd::columns,
                 .y = segment.y,
                 .first_column = segment.first_column + segment.columns,
                 .is_solid = true};
    }
    if (segment.columns != 0) append(segment);
  }

  void append(const Segment segment) {
    interpolator_.write_inputs(segment, buffers_->inputs.data());
    segments_[segment_count_++] = segment;
    columns_ += segment.columns;
  }

  [[gnu::noinline]] void shade() {
    const std::span segments = std::span(segments_).first(std::exchange(segment_count_, 0));
    const int columns = std::exchange(columns_, 0);
    if (segments.empty()) return;
    const Run run = buffers_->run(columns);
    const RunResult result = draw_->fragment_kernel->shade(run);
    const LoopLimits& limits = draw_->call->resources.limits;
    if (const auto& endless = result.endless_loop) {
      const Segment& segment = *std::ranges::find_if(
          segments, [&](const Segment& s) { return endless->column < s.first_column + s.columns; });
      throw endless_loop_error(
          endless->loop,
          fmt::format("pixel ({}, {})", segment.x + endless->column - segment.first_column,
                      segment.y + endless->row),
          limits);
    }
    budget_.spend(result.iterations, limits);
    fragments_ += merge({*draw_, run, segments}, attachments_, tile_);
  }

  WorkBudget& budget_;
  const Attachments& attachments_;
  Box tile_;
  DepthTest early_depth_;
  Interpolator interpolator_;
  const PreparedDraw* draw_ = nullptr;
  RunBuffers* buffers_ = nullptr;
  std::array<Segment, max_run_columns / 2> segments_;
  std::size_t segment_count_ = 0;
  int columns_ = 0;
  std::uint64_t fragments_ = 0;
};

/// The colours whose old texels cannot show, because the tile opens with a full-screen triangle
/// or quad that replaces them.
std::uint32_t replaced_colors(std::span<const Triangle* const> triangles, const Box& tile) {
  if (triangles.empty()) return 0;
  const PreparedDraw& draw = *triangles.front()->draw;
  if (draw.interface->discards || draw.uses_depth) return 0;
  const bool has_pair = triangles.size() > 1 && triangles[1]->draw == &draw;
  const Coverage first(*triangles.front(), tile);
  const Coverage second(*triangles[has_pair ? 1 : 0], tile);
  for (int y = tile.bottom; y < tile.top; ++y) {
    int covered_to = tile.left;
    for (const Span& span : {first.row(y), second.row(y), first.row(y)}) {
      if (span.begin <= covered_to) covered_to = std::max(covered_to, span.end);
    }
    if (covered_to < tile.right) return 0;
  }
  return draw.packed_colors;
}

}  // namespace

std::uint64_t render_tile(const BinnedPass& pass, int tile) {
  const Box box = pass.grid.tile(tile);
  const std::uint32_t replaced = replaced_colors(pass.batches.front().in_tile(tile), box);
  for (std::size_t color = 0; color < pass.attachments.colors.size(); ++color) {
    if ((replaced >> color & 1U) == 0) pass.attachments.colors[color].restore(box);
  }
  if (pass.attachments.depth) pass.attachments.depth->restore(box);

  TileRenderer renderer(pass, box);
  for (const TriangleBatch& batch : pass.batches) {
    for (const Triangle* triangle : batch.in_tile(tile)) renderer.add(*triangle);
  }
  return renderer.finish();
}

}  // namespace ingot::pipeline
