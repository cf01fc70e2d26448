#include "reference/judge/focus.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "raster/pipeline/box.hpp"

namespace ingot::judge {
namespace {

constexpr int neighbourhood_pixels = 6;

/// The first of the cells that holds `value`, or `end`.
int find_cell(const std::uint8_t* cells, int first, int end, bool value) {
  const void* found = std::memchr(cells + first, value ? 1 : 0, end - first);
  return found ? static_cast<int>(static_cast<const std::uint8_t*>(found) - cells) : end;
}

}  // namespace

Focus::Focus(int width, int height)
    : width_(width),
      height_(height),
      columns_((width + cell_width - 1) / cell_width),
      cells_(static_cast<std::size_t>(columns_) * height) {}

void Focus::for_each_run(bool is_in, const Rect& area, const auto& visit) const {
  const int end = (area.x + area.width + cell_width - 1) / cell_width;
  for (int y = area.y; y < area.y + area.height; ++y) {
    const std::uint8_t* row = cells_.data() + y * columns_;
    for (int first = find_cell(row, area.x / cell_width, end, is_in); first < end;) {
      const int past = find_cell(row, first, end, !is_in);
      visit(y, first * cell_width, std::min(past * cell_width, width_));
      first = find_cell(row, past, end, is_in);
    }
  }
}

void Focus::clear() {
  std::ranges::fill(cells_, 0);
  occluder_.reset();
  is_wide_current_ = false;
  for (auto& [pass, triangles] : triangles_) triangles.are_current = false;
}

Focus& Focus::widened() {
  if (!wide_) wide_ = std::make_unique<Focus>(width_, height_);
  Focus& wide = *wide_;
  if (std::exchange(is_wide_current_, true)) return wide;
  wide.clear();
  for_each_run(true, whole(), [&](int y, int first, int end) {
    const int left = std::max(first - neighbourhood_pixels, 0) / cell_width;
    const int right = (std::min(end + neighbourhood_pixels, width_) - 1) / cell_width;
    const int top = std::min(y + neighbourhood_pixels, height_ - 1);
    for (int row = std::max(y - neighbourhood_pixels, 0); row <= top; ++row) {
      std::fill_n(wide.cells_.begin() + row * columns_ + left, right - left + 1, 1);
    }
  });
  return wide;
}

bool Focus::is_sparse() const { return 2 * std::ranges::count(cells_, 1) < std::ssize(cells_); }

Rect Focus::bounds() const {
  Vec2<int> low{width_, height_};
  Vec2<int> high;
  for_each_run(true, whole(), [&](int y, int first, int end) {
    low = {std::min(low.x, first), std::min(low.y, y)};
    high = {std::max(high.x, end), y + 1};
  });
  return high.x == 0 ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

bool Focus::touches(const Rect& area) const {
  const auto box = pipeline::Box::of(area).intersect(pipeline::Box::of(whole()));
  if (box.is_empty()) return false;
  const int end = (box.right - 1) / cell_width + 1;
  for (int y = box.bottom; y < box.top; ++y) {
    if (find_cell(cells_.data() + y * columns_, box.left / cell_width, end, true) < end)
      return true;
  }
  return false;
}

void Focus::occlude(Texture& depth) const {
  const TexelWords<std::uint32_t> texels = depth.writable_words();
  for_each_run(false, bounds(), [&](int y, int first, int end) {
    std::fill(texels.row(y) + first, texels.row(y) + end, 0);
  });
}

Texture& Focus::occluder() {
  if (occluder_) return *occluder_;
  const TexelWords<std::uint32_t> texels =
      occluder_.emplace(Format::Depth32f, width_, height_).writable_words();
  for_each_run(true, bounds(), [&](int y, int first, int end) {
    std::fill(texels.row(y) + first, texels.row(y) + end, std::bit_cast<std::uint32_t>(2.0F));
  });
  return *occluder_;
}

Texture Focus::merge(const Texture& inside, Texture outside) const {
  const TexelWords<const std::uint32_t> from = inside.words();
  const TexelWords<std::uint32_t> to = outside.writable_words();
  for_each_run(true, bounds(), [&](int y, int first, int end) {
    for (int plane = 0; plane < words_per_texel(inside.format()); ++plane) {
      std::copy(from.row(y, plane) + first, from.row(y, plane) + end, to.row(y, plane) + first);
    }
  });
  return outside;
}

}  // namespace ingot::judge
