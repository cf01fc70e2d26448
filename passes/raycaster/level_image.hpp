// The picture that the level is loaded from: level_image.glsl.
#pragma once

#include <optional>

#include "passes/raycaster/memory.hpp"

namespace ingot::raycaster {

/// What a pixel of the picture is.
struct Alpha {
  static constexpr int carpet = 10;
  static constexpr int exit = 25;
  static constexpr int start = 50;
  static constexpr int cat = 75;
  static constexpr int lamp = 100;
  static constexpr int key = 150;
  static constexpr int door = 200;
  static constexpr int wall = 255;
};

/// The channels of the census, which counts these in each row of the picture.
struct Counted {
  static constexpr int keys = 0;
  static constexpr int cats = 1;
  static constexpr int starts = 2;
};

class LevelImage {
 public:
  explicit LevelImage(const Resources& resources) : image_(resources, "LevelSampler") {}

  [[nodiscard]] bool is_too_large() const {
    return image_.size().x > level_size || image_.size().y > level_size;
  }

  /// A small picture is filled up with wall.
  template <Lanes L>
  [[nodiscard]] UInt<L> pixel(const Point<L>& cell) const {
    const Mask<L> is_beyond = (cell.x >= image_.size().x) | (cell.y >= image_.size().y);
    return select(is_beyond, std::uint32_t{Alpha::wall} << 24U, image_.load(cell));
  }
  [[nodiscard]] std::uint32_t pixel(const Vec2<int>& cell) const {
    return value_of(pixel(broadcast<Scalar>(cell)));
  }

  void take_census(Stores& stores) const;
  /// The cell of the pixel that the census counts as `number`, from 0 in reading order.
  [[nodiscard]] std::optional<Vec2<int>> find(const Memory& memory, int counted, int number) const;

 private:
  Image image_;
};

}  // namespace ingot::raycaster
