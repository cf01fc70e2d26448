// What the window shows: a picture, text over it, and a status bar below.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "passes/scenario/screen_size.hpp"
#include "raster/texture/texture.hpp"

namespace ingot::view {

struct Point {
  int x = 0;
  int y = 0;
};

/// Which part of a picture fills the window. Pixels count from the top left, and texels from the
/// bottom left.
class Lens {
 public:
  /// Keeps the zoom while the picture keeps its size.
  void fit(ScreenSize picture, ScreenSize window);
  /// Each notch doubles it, and the texel under the pixel stays there.
  void zoom(int notches, Point pixel);
  void reset();

  [[nodiscard]] std::optional<Point> texel_at(Point pixel) const;
  /// These may lie outside the picture.
  [[nodiscard]] int column_at(int x) const;
  [[nodiscard]] int row_at(int y) const;

 private:
  /// Pixels to a texel.
  [[nodiscard]] double scale() const;

  ScreenSize picture_;
  /// The window without its status bar.
  ScreenSize room_;
  int doublings_ = 0;
  /// Of the middle of the room from the middle of the picture, in texels, right and up.
  double shift_x_ = 0;
  double shift_y_ = 0;
};

struct Captions {
  std::array<std::string, 2> status;
  /// Over the picture, if there is any.
  std::string notice;
  bool is_error = false;
};

class Screen {
 public:
  Screen();

  /// One that shows each texel as a whole number of pixels, and has room for the text.
  static ScreenSize window_for(ScreenSize picture);

  /// From an RGBA8 picture, whose alpha is ignored. As `Window::show` takes it, until the next
  /// call.
  std::span<const std::uint32_t> paint(ScreenSize window, const Texture& picture, const Lens& lens,
                                       const Captions& captions);

 private:
  void paint_picture(const Texture& picture, const Lens& lens);
  void paint_notice(std::string_view text, std::uint32_t ground);
  void fill(Point corner, ScreenSize size, std::uint32_t color);
  /// Returns how many characters fitted.
  std::size_t write(std::string_view text, Point corner);

  /// The built-in font.
  Texture glyphs_;
  std::array<int, 128> glyph_widths_{};
  ScreenSize size_;
  std::vector<std::uint32_t> pixels_;
};

}  // namespace ingot::view
