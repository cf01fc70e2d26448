// The textures that glyphs are copied to. They are 256x256, as the game's are: packs' text shaders
// count on that size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raster/texture/texture.hpp"

namespace ingot {

inline constexpr int glyph_page_size = 256;

struct GlyphPlace {
  std::size_t page = 0;
  /// The top left and the bottom right, each a hundredth of a texel inside the glyph.
  Vec2<float> uv_from;
  Vec2<float> uv_to;
};

class GlyphPages {
 public:
  /// RGBA8 texels by row, at most a page either way. Throws InputError at `wanted_at` past the
  /// limit on pages.
  GlyphPlace add(int width, int height, std::span<const std::uint32_t> texels,
                 const SourceLocation& wanted_at);

  /// Its address stays the same until that page gains a glyph.
  std::shared_ptr<const Texture> texture(std::size_t page);

 private:
  struct Page {
    std::vector<std::uint32_t> texels;
    std::shared_ptr<const Texture> texture;
  };

  std::vector<Page> pages_;
  /// Glyphs fill the last page in rows, one texel apart.
  int row_left_ = 0;
  int row_top_ = 0;
  int next_row_top_ = 0;
};

}  // namespace ingot
