// The part of a target that is still in question. A variation need not be rendered elsewhere.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "passes/frame.hpp"

namespace ingot::judge {

class Focus {
 public:
  /// The triangles of a pass that may cover it.
  struct Triangles {
    /// By draw.
    std::vector<std::vector<IndexRange>> ranges;
    /// Otherwise they were found when the focus was larger, or not yet.
    bool are_current = false;
  };

  /// Empty.
  Focus(int width, int height);

  /// What is added afterwards must have been in it before.
  void clear();
  void add(int x, int y) { cells_[y * columns_ + x / cell_width] = 1; }
  /// With the neighbourhood that a later pass is likely to read.
  [[nodiscard]] Focus& widened();
  /// For the caller to fill and keep.
  [[nodiscard]] Triangles& triangles_of(const Pass& pass) { return triangles_[&pass]; }

  [[nodiscard]] bool fits(const Texture& target) const {
    return target.width() == width_ && target.height() == height_;
  }
  /// Whether leaving out the rest saves more than it costs.
  [[nodiscard]] bool is_sparse() const;
  [[nodiscard]] Rect whole() const { return {0, 0, width_, height_}; }
  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] bool touches(const Rect& area) const;

  /// Zeroes the depth elsewhere within `bounds`, so that hardly a fragment is shaded there.
  void occlude(Texture& depth) const;
  /// For a pass with no depth of its own: every fragment is `Less` here, and none elsewhere.
  [[nodiscard]] Texture& occluder();
  /// `inside` here, and `outside` elsewhere.
  [[nodiscard]] Texture merge(const Texture& inside, Texture outside) const;

 private:
  /// Cells are one row high.
  static constexpr int cell_width = 8;

  /// Calls `visit(y, first_x, end_x)` for each run of cells that are in the focus, or are not.
  void for_each_run(bool is_in, const Rect& area, const auto& visit) const;

  int width_;
  int height_;
  int columns_;
  std::vector<std::uint8_t> cells_;
  std::optional<Texture> occluder_;
  std::unique_ptr<Focus> wide_;
  bool is_wide_current_ = false;
  std::map<const Pass*, Triangles> triangles_;
};

}  // namespace ingot::judge
