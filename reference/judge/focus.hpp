// The part of a target that is still in question. A variation need not be rendered elsewhere.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "raster/pipeline/state.hpp"
#include "raster/texture/texture.hpp"

namespace ingot::judge {

class Focus {
 public:
  /// Empty.
  Focus(int width, int height);

  void add(int x, int y) { cells_[y * columns_ + x / cell_width] = 1; }
  /// With the neighbourhood that a later pass is likely to read.
  [[nodiscard]] Focus widened() const;

  [[nodiscard]] bool fits(const Texture& target) const {
    return target.width() == width_ && target.height() == height_;
  }
  /// Whether leaving out the rest saves more than it costs.
  [[nodiscard]] bool is_sparse() const;
  [[nodiscard]] Rect bounds() const;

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
};

}  // namespace ingot::judge
