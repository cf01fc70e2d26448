#include "raster/pipeline/tile_renderer.hpp"

#include <algorithm>
#include <bit>

#include "raster/pipeline/blocks.hpp"
#include "raster/pipeline/run_buffers.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

/// Spans this wide start on a cache line in the target and in the run, at the cost of idle lanes.
constexpr int wide_span_columns = 96;
constexpr int cache_line_columns = 16;

class TileRenderer {
 public:
  TileRenderer(const BinnedPass& pass, const Box& tile)
      : budget_(pass.budget), attachments_(pass.attachments), tile_(tile) {}

  void add(const Triangle& triangle, const std::uint32_t* batch_words) {
    if (triangle.draw != draw_) switch_draw(*triangle.draw);
    if (group_.count == TriangleGroup::capacity) draw_group();
    for (const std::uint32_t* vertex : vertices_of(triangle, batch_words))
      __builtin_prefetch(vertex);
    group_.add(triangle, batch_words);
  }

  std::uint64_t finish() {
    draw_group();
    shade();
    return fragments_;
  }

 private:
  void switch_draw(const PreparedDraw& draw) {
    finish();
    draw_ = &draw;
    early_depth_ = {draw.depth_format, draw.state().depth_compare,
                    draw.state().depth_write && !draw.tests_depth_late};
    buffers_ = &RunBuffers::with_room(fragment_input::varyings + draw.interface->varyings.size(),
                                      fragment_output::colors + 4 * draw.interface->color_outputs);
  }

  void draw_group() {
    if (group_.count == 0) return;
    group_.set_up(*draw_, tile_);
    interpolator_.begin(*draw_, group_);
    for (int i = 0; i < group_.count;) {
      if (group_.is_small[i] == 0) {
        add_spans(i++);
        continue;
      }
      i = blocks_.find(group_, i, tile_, draw_->tests_depth_early ? &*attachments_.depth : nullptr,
                       early_depth_);
      if (draw_->shades) {
        add_blocks();
      } else {
        fragments_ += blocks_.lane_count();
      }
    }
    group_.count = 0;
  }

  /// Trims each block to the quads in use.
  [[gnu::flatten, gnu::noinline]] void add_blocks() {
    const UInt<Simd> lane_bit = UInt<Simd>(1U) << as_uint(lane_xs(0) + by_row(0, 16));
    const std::span colors = std::span(attachments_.colors).first(draw_->color_count);
    blocks_.for_each_live([&](std::uint32_t lane_bits, const Blocks::Place& place) {
      const std::uint32_t used_columns = (lane_bits | lane_bits >> 16) & 0xffffU;
      const int first = round_down(std::countr_zero(used_columns), 2);
      const int columns = round_up(static_cast<int>(std::bit_width(used_columns)), 2) - first;
      if (columns_ + columns > max_run_columns) shade();
      for (const Attachment& color : colors) color.prefetch(place.x + first, place.y);
      store_channel(buffers_->live, columns_, (lane_bit & (lane_bits >> first)) == lane_bit);
      append(place.triangle, {place.x + first, place.y, columns_, columns});
    });
  }

  [[gnu::noinline]] void add_spans(int triangle) {
    const Coverage coverage(group_.corners(triangle), draw_->region.intersect(tile_));
    for (int y = round_down(coverage.box().bottom, 2); y < coverage.box().top; y += 2) {
      add_rows(triangle, y, coverage.row(y), coverage.row(y + 1));
    }
  }

  void add_rows(int triangle, int y, const Span& lower, const Span& upper) {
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
      add_quads(triangle, {.x = x, .y = y, .columns = columns}, lower, upper);
      x += columns;
    }
  }

  void store_padding() {
    for (auto& row : buffers_->live.rows)
      std::fill_n(row.begin() + columns_, cache_line_columns, 0);
  }

  /// The quads fit in the run.
  [[gnu::flatten]] void add_quads(int triangle, const Segment& quads, const Span& lower,
                                  const Span& upper) {
    const int end = quads.x + quads.columns;
    const bool is_covered =
        std::max(lower.begin, upper.begin) <= quads.x && std::min(lower.end, upper.end) >= end;
    Segment segment{.x = quads.x, .y = quads.y, .first_column = columns_, .is_solid = true};
    Channel& live = buffers_->live;
    const bool tests_depth = draw_->tests_depth_early;
    const bool shades = draw_->shades;
    if (is_covered && !tests_depth && shades && quads.columns % Simd::columns == 0) {
      for (auto& row : live.rows) std::fill_n(row.begin() + columns_, quads.columns, ~0U);
      segment.columns = quads.columns;
      append(triangle, segment);
      return;
    }

    const DepthTest depth_test = early_depth_;
    const Plane depth = depth_plane(group_, triangle);
    const QuadRow depths =
        tests_depth ? QuadRow(attachments_.depth->texels, tile_, quads.y) : QuadRow();
    const Int<Simd> before_spans = by_row(lower.begin - 1, upper.begin - 1);
    const Int<Simd> span_ends = by_row(std::min(lower.end, end), std::min(upper.end, end));
    Vec2<Float<Simd>> offset = offset_to(group_, triangle, quads.x, quads.y);
    for (int x = quads.x; x < end; x += Simd::columns, step_right(offset)) {
      Mask<Simd> mask = (lane_xs(x) > before_spans) & (lane_xs(x) < span_ends);
      if (tests_depth) mask = depth_test.apply(depths, x, depth.at(offset), mask);
      if (!shades) {
        fragments_ += std::popcount(Simd::lane_bits(mask.rep()));
        continue;
      }
      if (any_lane(mask)) {
        store_channel(live, segment.first_column + segment.columns, mask);
        segment.columns += std::min(Simd::columns, end - x);
        segment.is_solid &= Simd::all(mask.rep());
        continue;
      }
      if (segment.columns != 0) append(triangle, segment);
      segment = {.x = x + Simd::columns,
                 .y = segment.y,
                 .first_column = segment.first_column + segment.columns,
                 .is_solid = true};
    }
    if (segment.columns != 0) append(triangle, segment);
  }

  void append(int triangle, const Segment segment) {
    segments_[segment_count_] = segment;
    interpolator_.write_inputs(triangle, segments_[segment_count_++], buffers_->inputs.data());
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
  TriangleGroup group_;
  Interpolator interpolator_;
  Blocks blocks_;
  const PreparedDraw* draw_ = nullptr;
  RunBuffers* buffers_ = nullptr;
  std::array<Segment, max_run_columns / 2> segments_;
  std::size_t segment_count_ = 0;
  int columns_ = 0;
  std::uint64_t fragments_ = 0;
};

/// The colours whose old texels cannot show, because the tile opens with a full-screen triangle
/// or quad that replaces them.
std::uint32_t replaced_colors(const TriangleBatch& batch, int tile_index, const Box& tile) {
  const std::span triangles = batch.in_tile(tile_index);
  if (triangles.empty()) return 0;
  const PreparedDraw& draw = *triangles.front().draw;
  if (draw.interface->discards || draw.uses_depth) return 0;
  const bool has_pair = triangles.size() > 1 && triangles[1].draw == &draw;
  const auto coverage_of = [&](const Triangle& triangle) {
    return Coverage(Corners::of(vertices_of(triangle, batch.vertex_words())),
                    draw.region.intersect(tile));
  };
  const Coverage first = coverage_of(triangles.front());
  const Coverage second = coverage_of(triangles[has_pair ? 1 : 0]);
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
  const std::uint32_t replaced = replaced_colors(pass.batches.front(), tile, box);
  for (std::size_t color = 0; color < pass.attachments.colors.size(); ++color) {
    if ((replaced >> color & 1U) == 0) pass.attachments.colors[color].restore(box);
  }
  if (pass.attachments.depth) pass.attachments.depth->restore(box);

  TileRenderer renderer(pass, box);
  for (const TriangleBatch& batch : pass.batches) {
    for (const Triangle& triangle : batch.in_tile(tile))
      renderer.add(triangle, batch.vertex_words());
  }
  return renderer.finish();
}

}  // namespace ingot::pipeline
