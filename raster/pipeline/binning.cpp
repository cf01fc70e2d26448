#include "raster/pipeline/binning.hpp"

#include <bit>
#include <numeric>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/clipper.hpp"
#include "raster/pipeline/vertex_stage.hpp"

namespace ingot::pipeline {

TileGrid::TileGrid(const Rect& bounds, std::size_t triangle_count) : bounds_(Box::of(bounds)) {
  // A few large triangles stream best in whole rows. Many small ones need their tile in cache.
  const bool in_bands = triangle_count <= 64;
  const int whole_width_bits =
      static_cast<int>(std::bit_width(static_cast<unsigned>(bounds.width)));
  width_bits_ = in_bands ? std::max(whole_width_bits, 7) : 7;
  height_bits_ = in_bands ? 3 : 6;
  columns_ = ((bounds.width - 1) >> width_bits_) + 1;
  rows_ = ((bounds.height - 1) >> height_bits_) + 1;
}

Box TileGrid::tile(int index) const {
  const int x = index / rows_;
  const int y = index % rows_;
  return bounds_.intersect(
      {x << width_bits_, y << height_bits_, (x + 1) << width_bits_, (y + 1) << height_bits_});
}

class TriangleBatch::Assembler {
 public:
  Assembler(TriangleBatch& batch, const TileGrid& grid) : batch_(batch), grid_(grid) {
    placements_.clear();
  }

  void add(TriangleRange range, LoopBudget& budget) {
    draw_ = range.draw;
    const std::optional<BoundVertexStage>& shared = draw_->shared_vertex_stage;
    if (range.begins_draw && !shared) own_stage_ = draw_->bind_vertex_stage();
    while (!range.indices.empty()) {
      run_.shade(*draw_, shared ? *shared : own_stage_, range.indices, budget);
      if (std::exchange(range.begins_draw, false)) {
        range.draw->first_varyings.resize(draw_->interface->varyings.size());
        int word = vertex_word::varyings;
        for (std::uint32_t& varying : range.draw->first_varyings) {
          varying = run_.words(word++)[run_.slot(0, 0)];
        }
      }
      add_run(range.first_primitive_id);
      range.indices = range.indices.subspan(std::size_t{3} * run_.triangle_count());
      range.first_primitive_id += run_.triangle_count();
    }
  }

  void sort_by_tile() {
    std::vector<std::uint32_t>& starts = batch_.tile_starts_;
    starts.assign(grid_.count() + 1, 0);
    for (const Placement& placement : placements_) ++starts[placement.tile];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    if (batch_.by_tile_.size() < placements_.size()) batch_.by_tile_.resize(placements_.size());
    for (std::size_t i = placements_.size(); i-- > 0;) {
      batch_.by_tile_[--starts[placements_[i].tile]] = placements_[i].triangle;
    }
  }

 private:
  using EachTriangle = std::array<int, VertexRun::max_triangles>;
  static constexpr std::uint32_t not_kept = ~0U;

  struct Placement {
    Triangle triangle;
    int tile;
  };

  /// In steps without branches, since which triangles survive is not predictable.
  void add_run(std::uint32_t first_primitive_id) {
    const int count = run_.triangle_count();
    std::array<EachTriangle, 3> x;
    std::array<EachTriangle, 3> y;
    EachTriangle in_any;
    EachTriangle in_all;
    const std::uint32_t* xs = run_.words(vertex_word::x_subpixels);
    const std::uint32_t* ys = run_.words(vertex_word::y_subpixels);
    const std::uint32_t* flags = run_.flags();
    for (int i = 0; i < count; ++i) {
      const std::array slots{run_.slot(i, 0), run_.slot(i, 1), run_.slot(i, 2)};
      for (int corner = 0; corner < 3; ++corner) {
        x[corner][i] = xs[slots[corner]];
        y[corner][i] = ys[slots[corner]];
      }
      in_any[i] = flags[slots[0]] | flags[slots[1]] | flags[slots[2]];
      in_all[i] = flags[slots[0]] & flags[slots[1]] & flags[slots[2]];
    }

    std::array<EachTriangle, 4> sides;
    EachTriangle is_kept;
    const Visibility visibility(*draw_);
    for (int i = 0; i < count; ++i) {
      const Box box = visibility.bounds({{x[0][i], x[1][i], x[2][i]}, {y[0][i], y[1][i], y[2][i]}});
      sides[0][i] = box.left;
      sides[1][i] = box.bottom;
      sides[2][i] = box.right;
      sides[3][i] = box.top;
      const int lost = (in_any[i] & position_not_finite) | (in_all[i] & outside_any_plane);
      const int to_clip = lost == 0 ? in_any[i] & outside_any_plane : 0;
      const int extent = std::min(box.right - box.left, box.top - box.bottom);
      is_kept[i] = (in_any[i] == 0 ? extent : to_clip) > 0 ? 1 : 0;
    }

    EachTriangle kept;
    int kept_count = 0;
    for (int i = 0; i < count; ++i) {
      kept[kept_count] = i;
      kept_count += is_kept[i];
    }

    kept_at_.fill(not_kept);
    for (const int i : std::span(kept).first(kept_count)) {
      const std::uint32_t last = keep(run_.slot(i, 2));
      if (in_any[i] != 0) [[unlikely]] {
        add_clipped(i, {draw_, {}, last, first_primitive_id + i});
        continue;
      }
      place({draw_,
             {keep(run_.slot(i, 0)), keep(run_.slot(i, 1)), last},
             last,
             first_primitive_id + i},
            {sides[0][i], sides[1][i], sides[2][i], sides[3][i]});
    }
  }

  [[gnu::noinline]] void add_clipped(int i, Triangle triangle) {
    const std::vector<WindowVertex> polygon = clip(
        *draw_,
        {run_.vertex(run_.slot(i, 0)), run_.vertex(run_.slot(i, 1)), run_.vertex(run_.slot(i, 2))});
    for (std::size_t last = 2; last < polygon.size(); ++last) {
      const std::array fan{polygon.data(), &polygon[last - 1], &polygon[last]};
      if (((fan[0]->flags | fan[1]->flags | fan[2]->flags) & cannot_project) != 0) continue;
      const Box box = Visibility(*draw_).bounds(
          Corners::of({fan[0]->words.data(), fan[1]->words.data(), fan[2]->words.data()}));
      if (box.is_empty()) continue;
      for (int corner = 0; corner < 3; ++corner) {
        triangle.vertices[corner] = make_room(1);
        std::ranges::copy(fan[corner]->words, &batch_.words_[triangle.vertices[corner]]);
      }
      place(triangle, box);
    }
  }

  /// Where the batch has the vertex.
  std::uint32_t keep(unsigned slot) {
    constexpr unsigned together = VertexRun::slots_per_copy;
    std::uint32_t& first = kept_at_[slot / together];
    if (first == not_kept) {
      first = make_room(together);
      run_.copy_vertices(static_cast<int>(slot / together * together), &batch_.words_[first]);
    }
    return first + slot % together * draw_->vertex_words;
  }

  std::uint32_t make_room(int vertex_count) {
    const std::uint32_t first = word_count_;
    word_count_ += vertex_count * draw_->vertex_words;
    if (batch_.words_.size() < word_count_ + simd::width) [[unlikely]] {
      batch_.words_.resize(word_count_ + word_count_ / 4 + simd::width);
    }
    return first;
  }

  [[gnu::always_inline]] void place(const Triangle& triangle, const Box& box) {
    grid_.for_each_tile(box, [&](int tile) {
      // Not push_back, which would build the value in memory and stall on reading it back whole.
      Placement& placement = placements_.emplace_back();
      placement.triangle = triangle;
      placement.triangle.pixels = box.area();
      placement.tile = tile;
    });
  }

  static std::vector<Placement>& this_threads_placements() {
    static thread_local std::vector<Placement> placements;
    return placements;
  }

  TriangleBatch& batch_;
  const TileGrid& grid_;
  const PreparedDraw* draw_ = nullptr;
  BoundVertexStage own_stage_;
  std::uint32_t word_count_ = 0;
  std::vector<Placement>& placements_ = this_threads_placements();
  VertexRun run_;
  std::array<std::uint32_t, VertexRun::slot_count / VertexRun::slots_per_copy> kept_at_;
};

void TriangleBatch::fill(std::span<const TriangleRange> ranges, const TileGrid& grid,
                         LoopBudget budget) {
  Assembler assembler(*this, grid);
  for (const TriangleRange& range : ranges) assembler.add(range, budget);
  assembler.sort_by_tile();
}

}  // namespace ingot::pipeline
