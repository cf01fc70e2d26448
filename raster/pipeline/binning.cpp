#include "raster/pipeline/binning.hpp"

#include <bit>
#include <numeric>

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
  const int x = index % columns_;
  const int y = index / columns_;
  return bounds_.intersect(
      {x << width_bits_, y << height_bits_, (x + 1) << width_bits_, (y + 1) << height_bits_});
}

void TriangleBatch::fill(std::span<const TriangleRange> ranges, const TileGrid& grid) {
  clipper_ = {};
  triangles_.clear();
  bounds_.clear();
  for (const TriangleRange& range : ranges) {
    for (std::size_t i = 0; i < range.count; ++i)
      assemble(*range.draw, *range.part, range.first + i);
  }
  sort_by_tile(grid);
}

void TriangleBatch::assemble(const PreparedDraw& draw, const PreparedPart& part,
                             std::size_t index) {
  const auto corner = [&](std::size_t i) -> const WindowVertex* {
    return &draw.vertices[part.first_slot + (part.indices[3 * index + i] - part.first_vertex)];
  };
  Triangle triangle{&draw,
                    {corner(0), corner(1), corner(2)},
                    corner(2)->varyings,
                    static_cast<std::uint32_t>(index)};
  const auto [a, b, c] = triangle.vertices;
  const std::uint32_t in_any = a->flags | b->flags | c->flags;
  const std::uint32_t in_all = a->flags & b->flags & c->flags;
  if ((in_any & position_not_finite) != 0 || (in_all & outside_any_plane) != 0) return;
  if ((in_any & outside_any_plane) == 0) {
    add_if_visible(triangle);
    return;
  }
  const std::vector<const WindowVertex*> polygon = clipper_.clip(draw, triangle.vertices);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    triangle.vertices = {polygon[0], polygon[i - 1], polygon[i]};
    add_if_visible(triangle);
  }
}

void TriangleBatch::add_if_visible(const Triangle& triangle) {
  const auto [a, b, c] = triangle.vertices;
  if (((a->flags | b->flags | c->flags) & cannot_project) != 0) return;
  const std::int64_t area = triangle.area();
  if (area == 0 || triangle.draw->state().cull == (area > 0 ? Cull::Front : Cull::Back)) return;
  const Box bounds = triangle.bounds();
  if (bounds.is_empty()) return;
  triangles_.push_back(triangle);
  bounds_.push_back(bounds);
}

void TriangleBatch::sort_by_tile(const TileGrid& grid) {
  tile_starts_.assign(grid.count() + 1, 0);
  for (const Box& box : bounds_) grid.for_each_tile(box, [&](int tile) { ++tile_starts_[tile]; });
  std::partial_sum(tile_starts_.begin(), tile_starts_.end(), tile_starts_.begin());
  by_tile_.resize(tile_starts_.back());
  for (std::size_t i = triangles_.size(); i-- > 0;) {
    grid.for_each_tile(bounds_[i],
                       [&](int tile) { by_tile_[--tile_starts_[tile]] = &triangles_[i]; });
  }
}

}  // namespace ingot::pipeline
