#include "passes/items/atlas/packing.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <list>
#include <numeric>
#include <utility>

#include "raster/support/limits.hpp"

namespace ingot {
namespace {

int sheet_side(int needed) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(needed)));
}

/// The game walks a tree of regions depth first. Its empty leaves, in that order, are this list.
class FreeSpace {
 public:
  /// Slots must come tallest first.
  std::optional<SheetRectangle> take(int width, int height) {
    // What was too small for the last slot is too small for another of that size.
    if (last_size_ != std::pair(width, height)) next_ = free_.begin();
    last_size_ = {width, height};
    next_ = std::find_if(next_, free_.end(), [&](const SheetRectangle& region) {
      return width <= region.width && height <= region.height;
    });
    if (next_ == free_.end() && !grow(width, height)) return std::nullopt;
    const SheetRectangle region = *next_;
    split(width, height);
    return region;
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

 private:
  bool grow(int width, int height) {
    if (height_ == 0) height_ = sheet_side(height);
    // The game would add a strip too narrow for the slot, and lose the sprite.
    const bool to_the_right = width_ <= height_ || width > width_;
    SheetRectangle strip;
    if (to_the_right) {
      strip = {width_, 0, sheet_side(width_ + width) - width_, height_};
      width_ += strip.width;
    } else {
      strip = {0, height_, width_, sheet_side(height_ + height) - height_};
      height_ += strip.height;
    }
    next_ = free_.insert(free_.end(), strip);
    return !is_past_limit(Limit::ImageSide, std::max(width_, height_)) &&
           !is_past_limit(Limit::ImagePixels, std::int64_t{width_} * height_);
  }

  /// Replaces the next region with what a slot in its corner leaves.
  void split(int width, int height) {
    const SheetRectangle region = *next_;
    SheetRectangle below{region.x, region.y + height, width, region.height - height};
    SheetRectangle beside{region.x + width, region.y, region.width - width, height};
    const bool cut_is_vertical =
        std::max(region.height, beside.width) >= std::max(region.width, below.height);
    if (cut_is_vertical) {
      beside.height = region.height;
    } else {
      below.width = region.width;
    }
    next_ = free_.erase(next_);
    // Each goes in before the one before it.
    for (const SheetRectangle& rest : {cut_is_vertical ? beside : below,  //
                                       cut_is_vertical ? below : beside}) {
      if (rest.width > 0 && rest.height > 0) next_ = free_.insert(next_, rest);
    }
  }

  std::list<SheetRectangle> free_;
  std::list<SheetRectangle>::iterator next_;
  std::pair<int, int> last_size_{0, 0};
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

std::optional<SheetLayout> pack_sheet(std::span<const SheetRectangle> sizes, int padding) {
  const int step = padding > 0 ? padding : 1 << max_sprite_mip_level;
  const auto slot_side = [&](int side) { return (side + 2 * padding + step - 1) / step * step; };
  std::vector<std::size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(-slot_side(sizes[index].height), -slot_side(sizes[index].width));
  });

  FreeSpace space;
  std::vector<SheetRectangle> places(sizes.begin(), sizes.end());
  for (const std::size_t index : order) {
    SheetRectangle& place = places[index];
    const auto region = space.take(slot_side(place.width), slot_side(place.height));
    if (!region) return std::nullopt;
    place.x = region->x + padding;
    place.y = region->y + padding;
  }
  return SheetLayout{space.width(), space.height(), std::move(places)};
}

}  // namespace ingot
