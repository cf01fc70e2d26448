#include "raster/pipeline/tile_renderer.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "raster/pipeline/blocks.hpp"
#include "raster/pipeline/depth_bound.hpp"
#include "raster/pipeline/run_buffers.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

/// Spans this wide start on a cache line in the target and in the run, at the cost of idle lanes.
constexpr int wide_span_columns = 96;
constexpr int cache_line_columns = 16;

/// Triangles that hide each other may be drawn twice, so that only what stays is shaded.
enum class Phase : std::uint8_t { Whole, DepthOnly, ColorOnly };

class TileRenderer {
 public:
  TileRenderer(const BinnedPass& pass, const Box& tile, Phase phase)
      : budget_(tile.area(), pass.grid.bounds().area()),
        attachments_(pass.attachments),
        tile_(tile),
        phase_(phase) {}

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
    __builtin_prefetch(draw.call);
    __builtin_prefetch(draw.interpolations.data());
    __builtin_prefetch(draw.fragment_kernel.get());
    finish();
    draw_ = &draw;
    early_depth_ = {
        draw.depth_format, draw.state().depth_compare,
        draw.state().depth_write && !draw.tests_depth_late && phase_ != Phase::ColorOnly};
    if (draw.uses_depth) bound_.begin(early_depth_);
    shades_ = draw.shades && phase_ != Phase::DepthOnly;
    buffers_ = &RunBuffers::with_room(fragment_input::varyings + draw.interface->varyings.size(),
                                      fragment_output::colors + 4 * draw.interface->color_outputs);
  }

  [[nodiscard]] const Attachment* early_target() const {
    return draw_->tests_depth_early ? &*attachments_.depth : nullptr;
  }

  void store_live(int column, std::uint32_t lane_bits) {
    const UInt<Simd> lane_bit = UInt<Simd>(1U) << as_uint(lane_xs(0) + by_row(0, 16));
    store_channel(buffers_->live, column, (lane_bit & lane_bits) == lane_bit);
  }

  void draw_group() {
    if (group_.count == 0) return;
    group_.set_up(*draw_, tile_);
    interpolator_.begin(*draw_, group_);
    for (int i = 0; i < group_.count;) {
      if (group_.is_small[i] == 0 || draw_->row_inputs != 0) {
        add_spans(i++);
        continue;
      }
      i = blocks_.find(group_, i, tile_, early_target(), early_depth_);
      if (shades_) {
        add_blocks();
      } else {
        fragments_ += blocks_.lane_count();
      }
    }
    group_.count = 0;
  }

  /// Trims each block to the quads in use.
  [[gnu::flatten, gnu::noinline]] void add_blocks() {
    blocks_.for_each_live([&](std::uint32_t lane_bits, const Blocks::Place& place) {
      const std::uint32_t used_columns = (lane_bits | lane_bits >> 16) & 0xffffU;
      const int first = round_down(std::countr_zero(used_columns), 2);
      const int columns = round_up(static_cast<int>(std::bit_width(used_columns)), 2) - first;
      if (columns_ + columns > max_run_columns) shade();
      store_live(columns_, lane_bits >> first);
      append(place.triangle, {place.x + first, place.y, columns_, columns});
    });
  }

  [[gnu::noinline]] void add_spans(int triangle) {
    const Coverage coverage(group_.corners(triangle), draw_->region.intersect(tile_));
    const Attachment* depth = early_target();
    if (depth != nullptr && bound_.hides(group_, triangle, coverage.box(), *depth, tile_)) return;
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
    if (draw_->row_inputs != 0) shade();
  }

  void store_padding() {
    for (auto& row : buffers_->live.rows)
      std::fill_n(row.begin() + columns_, cache_line_columns, 0);
  }

  /// The quads fit in the run.
  void add_quads(int triangle, const Segment& quads, const Span& lower, const Span& upper) {
    const int end = quads.x + quads.columns;
    const bool is_covered =
        std::max(lower.begin, upper.begin) <= quads.x && std::min(lower.end, upper.end) >= end;
    Segment segment{.x = quads.x, .y = quads.y, .first_column = columns_, .is_solid = true};
    if (is_covered && !draw_->tests_depth_early && shades_ && quads.columns % Simd::columns == 0) {
      for (auto& row : buffers_->live.rows) std::fill_n(row.begin() + columns_, quads.columns, ~0U);
      segment.columns = quads.columns;
      append(triangle, segment);
      return;
    }

    blocks_.find_in_row(group_, triangle, quads, {lower, upper}, tile_, early_target(),
                        early_depth_);
    if (!shades_) {
      fragments_ += blocks_.lane_count();
      return;
    }
    constexpr std::uint32_t all_lanes = ((1U << Simd::columns) - 1) * 0x10001U;
    int x = quads.x;
    for (const std::uint32_t lane_bits : blocks_.row()) {
      if (lane_bits != 0) {
        store_live(segment.first_column + segment.columns, lane_bits);
        segment.columns += std::min(Simd::columns, end - x);
        segment.is_solid &= lane_bits == all_lanes;
      } else {
        if (segment.columns != 0) append(triangle, segment);
        segment = {x + Simd::columns, segment.y, columns_, 0, true};
      }
      x += Simd::columns;
    }
    if (segment.columns != 0) append(triangle, segment);
  }

  void append(int triangle, const Segment segment) {
    for (const Attachment& color : std::span(attachments_.colors).first(draw_->color_count)) {
      for (int i = 0; i < segment.columns; i += cache_line_columns)
        color.prefetch(segment.x + i, segment.y);
    }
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
    if (LoopBudget::has_loops(result)) spend(result, run, segments);
    fragments_ += merge({*draw_, run, segments}, attachments_, tile_);
  }

  void spend(const RunResult& result, const Run& run, std::span<const Segment> segments) {
    const auto describe = [&](int column, int row) {
      const Segment& segment = *std::ranges::find_if(
          segments, [&](const Segment& s) { return column < s.first_column + s.columns; });
      return fmt::format("pixel ({}, {})", segment.x + column - segment.first_column,
                         segment.y + row);
    };
    budget_.spend(
        result, run, draw_->call->resources,
        {[this](const Resources& other) { return draw_->bind_fragment(other); }, describe});
  }

  LoopBudget budget_;
  const Attachments& attachments_;
  Box tile_;
  Phase phase_;
  bool shades_ = false;
  DepthTest early_depth_;
  DepthBound bound_;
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

/// How many of the tile's first triangles are worth drawing in two phases: opaque ones that are
/// large, and lie several deep.
std::size_t count_occluders(const BinnedPass& pass, int tile_index, const Box& tile) {
  constexpr int min_mean_box_pixels = 1024;
  constexpr int min_box_depth = 5;
  // Past this many, they are hardly large.
  constexpr std::size_t max_count = 512;
  const auto count_while = [&](const auto& holds) -> std::size_t {
    std::size_t count = 0;
    std::int64_t pixels = 0;
    bool goes_on = true;
    for (std::size_t batch = 0; goes_on && batch < pass.batches.size(); ++batch) {
      for (const Triangle& triangle : pass.batches[batch].in_tile(tile_index)) {
        goes_on = count < max_count && holds(*triangle.draw);
        if (!goes_on) break;
        pixels += std::min(triangle.pixels, 2 * tile.area());
        ++count;
      }
    }
    const bool pays = pixels >= std::int64_t{min_box_depth} * tile.area() &&
                      pixels >= min_mean_box_pixels * static_cast<std::int64_t>(count);
    return pays ? count : 0;
  };
  // Sizes first, since the draws are not in the cache yet.
  if (count_while([](const PreparedDraw& /*draw*/) { return true; }) == 0) return 0;
  std::optional<Compare> compare;
  return count_while([&](const PreparedDraw& draw) {
    if (!compare) compare = draw.state().depth_compare;
    return draw.occludes && draw.state().depth_compare == compare;
  });
}

/// The tile's triangles from `begin` up to `end`.
std::uint64_t render_triangles(const BinnedPass& pass, int tile, Phase phase, std::size_t begin,
                               std::size_t end) {
  TileRenderer renderer(pass, pass.grid.tile(tile), phase);
  for (const TriangleBatch& batch : pass.batches) {
    // A batch often has few triangles in a tile, which leaves no stream to follow.
    if (&batch != &pass.batches.back()) __builtin_prefetch((&batch + 1)->in_tile(tile).data());
    const std::span triangles = batch.in_tile(tile);
    for (std::size_t i = begin; i < std::min(end, triangles.size()); ++i) {
      renderer.add(triangles[i], batch.vertex_words());
    }
    begin -= std::min(begin, triangles.size());
    end -= std::min(end, triangles.size());
  }
  return renderer.finish();
}

}  // namespace

std::uint64_t render_tile(const BinnedPass& pass, int tile) {
  const Box box = pass.grid.tile(tile);
  const std::uint32_t replaced = replaced_colors(pass.batches.front(), tile, box);
  for (std::size_t color = 0; color < pass.attachments.colors.size(); ++color) {
    if ((replaced >> color & 1U) == 0) pass.attachments.colors[color].restore(box);
  }
  if (pass.attachments.depth) pass.attachments.depth->restore(box);

  std::uint64_t fragments = 0;
  const std::size_t occluders = count_occluders(pass, tile, box);
  if (occluders != 0) {
    fragments = render_triangles(pass, tile, Phase::DepthOnly, 0, occluders);
    render_triangles(pass, tile, Phase::ColorOnly, 0, occluders);
  }
  return fragments + render_triangles(pass, tile, Phase::Whole, occluders, SIZE_MAX);
}

}  // namespace ingot::pipeline
