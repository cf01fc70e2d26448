// The screen, the clock and the canvas that the game is drawn on: canvas.glsl.
#pragma once

#include "raster/math/math.hpp"
#include "raster/program/native_resources.hpp"

namespace ingot::raycaster {

inline constexpr Vec2<int> canvas_limit{512, 288};
inline constexpr float view_range = 24;
inline constexpr int tile_size = 32;

/// In cells.
inline constexpr float key_size = 0.5F;
inline constexpr float cat_size = 0.75F;

struct Canvas {
  /// From the Globals block as game 26.3 lays it out.
  explicit Canvas(const Resources& resources)
      : game_time(read_uniform<float>(resources, "Globals", 28)),
        screen_size(to_int(read_uniform<Vec2<float>>(resources, "Globals", 32))) {}

  float game_time;
  Vec2<int> screen_size;
  int pixel_size = max(max((screen_size.x + canvas_limit.x - 1) / canvas_limit.x,
                           (screen_size.y + canvas_limit.y - 1) / canvas_limit.y),
                       1);
  Vec2<int> size = (screen_size + (pixel_size - 1)) / pixel_size;
  Vec2<float> center = to_float(size) * 0.5F;
  float focal_length = to_float(size.y) * 0.875F;
  float slope_per_pixel = 1.0F / focal_length;

  /// To the right and up, for each cell of depth.
  template <Lanes L>
  [[nodiscard]] Vec2<Float<L>> slope_at(const Vec2<Float<L>>& pixel) const {
    return (pixel - center) * slope_per_pixel;
  }

  /// Counts from 0 to `frames` - 1, a power of two, `rate` times a second.
  [[nodiscard]] int animation_frame(float rate, int frames) const {
    return to_int(game_time * 1200.0F * rate) & (frames - 1);
  }
};

}  // namespace ingot::raycaster
