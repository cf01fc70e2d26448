#include "reference/view/screen.hpp"

#include <algorithm>
#include <cmath>

#include "passes/pack/pack_stack.hpp"
#include "passes/pack/png.hpp"
#include "passes/pack/text.hpp"

namespace ingot::view {
namespace {

constexpr int glyph_side = 8;
constexpr int text_scale = 2;
constexpr int line_height = 10 * text_scale;
constexpr int text_margin = 6;
constexpr int status_height = 2 * line_height + text_margin;

// With red in the low byte.
constexpr std::uint32_t opaque = 0xff000000;
constexpr std::uint32_t backdrop_color = 0xff38302c;
constexpr std::uint32_t panel_color = 0xff1c1816;
constexpr std::uint32_t error_color = 0xff1c1c8c;
constexpr std::uint32_t text_color = 0xfff0f0f0;

Texture load_glyphs() {
  const PackFile file =
      PackStack({}, ignore_warning).read(ResourceId::parse("textures/font/ascii.png"), {});
  return decode_png(file.bytes, file.name, FirstRow::Top).texture;
}

bool has_ink(const Texture& glyphs, int code, int x, int y) {
  return (glyphs.words().row(code / 16 * glyph_side + y)[code % 16 * glyph_side + x] & opaque) != 0;
}

}  // namespace

void Lens::fit(ScreenSize picture, ScreenSize window) {
  if (picture != picture_) reset();
  picture_ = picture;
  room_ = {std::max(window.width, 1), std::max(window.height - status_height, 1)};
}

void Lens::reset() {
  doublings_ = 0;
  shift_x_ = 0;
  shift_y_ = 0;
}

double Lens::scale() const {
  return std::ldexp(std::min(static_cast<double>(room_.width) / picture_.width,
                             static_cast<double>(room_.height) / picture_.height),
                    doublings_);
}

void Lens::zoom(int notches, Point pixel) {
  constexpr int most_doublings = 10;
  const double before = scale();
  doublings_ = std::clamp(doublings_ + notches, 0, most_doublings);
  const double change = 1 / before - 1 / scale();
  shift_x_ = std::clamp(shift_x_ + (pixel.x + 0.5 - room_.width / 2.0) * change,
                        -picture_.width / 2.0, picture_.width / 2.0);
  shift_y_ = std::clamp(shift_y_ - (pixel.y + 0.5 - room_.height / 2.0) * change,
                        -picture_.height / 2.0, picture_.height / 2.0);
  if (doublings_ == 0) reset();
}

int Lens::column_at(int x) const {
  return static_cast<int>(
      std::floor(picture_.width / 2.0 + shift_x_ + (x + 0.5 - room_.width / 2.0) / scale()));
}

int Lens::row_at(int y) const {
  return static_cast<int>(
      std::floor(picture_.height / 2.0 + shift_y_ - (y + 0.5 - room_.height / 2.0) / scale()));
}

std::optional<Point> Lens::texel_at(Point pixel) const {
  const Point texel{column_at(pixel.x), row_at(pixel.y)};
  const bool is_inside = pixel.y < room_.height && texel.x >= 0 && texel.x < picture_.width &&
                         texel.y >= 0 && texel.y < picture_.height;
  return is_inside ? std::optional(texel) : std::nullopt;
}

Screen::Screen() : glyphs_(load_glyphs()) {
  for (int code = 0; code < std::ssize(glyph_widths_); ++code) {
    int width = code == ' ' ? 3 : 0;
    for (int i = 0; i < glyph_side * glyph_side; ++i) {
      if (has_ink(glyphs_, code, i % glyph_side, i / glyph_side))
        width = std::max(width, i % glyph_side + 1);
    }
    glyph_widths_[code] = width;
  }
}

ScreenSize Screen::window_for(ScreenSize picture) {
  constexpr ScreenSize least{640, 360};
  constexpr ScreenSize most{1920, 1080};
  const auto times = [](int side, int wanted) { return (wanted + side - 1) / side; };
  const int enlarged =
      std::min(times(picture.width, least.width), times(picture.height, least.height));
  const int shrunk = std::max(times(most.width, picture.width), times(most.height, picture.height));
  return {std::max(picture.width * enlarged / shrunk, least.width),
          std::max(picture.height * enlarged / shrunk, least.height) + status_height};
}

std::span<const std::uint32_t> Screen::paint(ScreenSize window, const Texture& picture,
                                             const Lens& lens, const Captions& captions) {
  size_ = window;
  pixels_.resize(static_cast<std::size_t>(window.width) * window.height);
  paint_picture(picture, lens);
  paint_notice(captions.notice, captions.is_error ? error_color : panel_color);
  const int top = window.height - status_height;
  fill({0, top}, {window.width, status_height}, panel_color);
  write(captions.status[0], {text_margin, top + text_margin});
  write(captions.status[1], {text_margin, top + text_margin + line_height});
  return pixels_;
}

void Screen::paint_picture(const Texture& picture, const Lens& lens) {
  std::vector<int> columns(size_.width);
  for (int x = 0; x < size_.width; ++x) columns[x] = lens.column_at(x);
  const auto width = static_cast<unsigned>(picture.width());
  for (int y = 0; y < size_.height; ++y) {
    const int row = lens.row_at(y);
    if (row < 0 || row >= picture.height()) {
      fill({0, y}, {size_.width, 1}, backdrop_color);
      continue;
    }
    const std::uint32_t* texels = picture.words().row(row);
    std::ranges::transform(
        columns, pixels_.begin() + std::ptrdiff_t{y} * size_.width, [=](int column) {
          return static_cast<unsigned>(column) < width ? texels[column] | opaque : backdrop_color;
        });
  }
}

void Screen::paint_notice(std::string_view text, std::uint32_t ground) {
  if (text.empty()) return;
  fill({0, 0}, {size_.width, text_margin}, ground);
  for (int y = text_margin; !text.empty() && y < size_.height;) {
    std::string_view line = take_until(text, '\n');
    do {
      fill({0, y}, {size_.width, line_height}, ground);
      line.remove_prefix(write(line, {text_margin, y}));
      y += line_height;
    } while (!line.empty() && y < size_.height);
  }
}

void Screen::fill(Point corner, ScreenSize size, std::uint32_t color) {
  const int width = std::min(size.width, size_.width - corner.x);
  for (int y = std::max(corner.y, 0); y < std::min(corner.y + size.height, size_.height); ++y) {
    if (width > 0)
      std::fill_n(pixels_.begin() + std::ptrdiff_t{y} * size_.width + corner.x, width, color);
  }
}

std::size_t Screen::write(std::string_view text, Point corner) {
  constexpr int tab_stop = 200;
  std::size_t written = 0;
  for (; written < text.size(); ++written) {
    if (text[written] == '\t') {
      corner.x = (corner.x / tab_stop + 1) * tab_stop;
      continue;
    }
    const auto byte = static_cast<unsigned char>(text[written]);
    const int code = byte >= ' ' && byte <= '~' ? byte : '?';
    const int width = glyph_widths_[code];
    if (corner.x + width * text_scale > size_.width - text_margin) break;
    for (int i = 0; i < width * glyph_side; ++i) {
      if (!has_ink(glyphs_, code, i % width, i / width)) continue;
      fill({corner.x + i % width * text_scale, corner.y + i / width * text_scale},
           {text_scale, text_scale}, text_color);
    }
    corner.x += (width + 1) * text_scale;
  }
  return written;
}

}  // namespace ingot::view
