#include "passes/world/glyph_pages.hpp"

#include <algorithm>

#include "raster/support/limits.hpp"

namespace ingot {

GlyphPlace GlyphPages::add(int width, int height, std::span<const std::uint32_t> texels,
                           const SourceLocation& wanted_at) {
  if (row_left_ + width > glyph_page_size) {
    row_left_ = 0;
    row_top_ = next_row_top_;
  }
  if (pages_.empty() || row_top_ + height > glyph_page_size) {
    check_limit(Limit::GlyphPages, pages_.size() + 1, wanted_at,
                "the font, for its glyphs in use,");
    pages_.push_back({std::vector<std::uint32_t>(std::size_t{glyph_page_size} * glyph_page_size)});
    row_left_ = row_top_ = next_row_top_ = 0;
  }
  Page& page = pages_.back();
  page.texture.reset();
  for (std::ptrdiff_t y = 0; y < height; ++y) {
    std::ranges::copy(texels.subspan(y * width, width),
                      page.texels.begin() + (row_top_ + y) * glyph_page_size + row_left_);
  }
  const auto uv = [](int x, int y, float inset) {
    return Vec2<float>{(static_cast<float>(x) + inset) / glyph_page_size,
                       (static_cast<float>(y) + inset) / glyph_page_size};
  };
  const GlyphPlace place{pages_.size() - 1, uv(row_left_, row_top_, 0.01F),
                         uv(row_left_ + width, row_top_ + height, -0.01F)};
  row_left_ += width + 1;
  next_row_top_ = std::max(next_row_top_, row_top_ + height + 1);
  return place;
}

std::shared_ptr<const Texture> GlyphPages::texture(std::size_t page) {
  Page& wanted = pages_[page];
  if (!wanted.texture) {
    wanted.texture = std::make_shared<const Texture>(
        Texture::from_words(Format::Rgba8, glyph_page_size, glyph_page_size, wanted.texels));
  }
  return wanted.texture;
}

}  // namespace ingot
