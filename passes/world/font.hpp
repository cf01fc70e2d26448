// The game's fonts: bitmap, space and reference providers, gathered from every pack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "passes/pack/assets.hpp"
#include "passes/pack/json.hpp"
#include "passes/world/glyph_pages.hpp"

namespace ingot {

/// Lengths are in the pixels of text, with y down from the top of the line.
struct Glyph {
  float advance = 0;
  /// Absent for a space.
  std::optional<GlyphPlace> place;
  float top = 0;
  float width = 0;
  float height = 0;
};

/// Reads a provider's picture when one of its glyphs is first wanted.
class Font {
 public:
  /// From an id such as "minecraft:default". The assets must outlive it.
  Font(Assets& assets, const Reference& id);

  /// A character that no provider has is a hollow box, and a warning at `used_at`. The result
  /// lives as long as the font.
  const Glyph& glyph(char32_t character, const SourceLocation& used_at);

  /// All white, for lines under and through text.
  const Glyph& solid_glyph();

  GlyphPages& pages() { return pages_; }

 private:
  struct Bitmap {
    Reference file;
    int height = 0;
    int ascent = 0;
    int columns = 0;
    int rows = 0;
  };
  /// A cell of a bitmap, or else a space.
  struct Source {
    std::optional<std::size_t> bitmap;
    int column = 0;
    int row = 0;
    float advance = 0;
  };
  using Sources = std::map<char32_t, Source>;

  void read_definitions(const Reference& id, std::vector<ResourceId>& open);
  void read_provider(const Json& provider, Origin origin, std::vector<ResourceId>& open);
  Sources read_bitmap(const Json& provider);
  static Sources read_spaces(const Json& provider);
  Glyph cut_glyph(const Bitmap& bitmap, const Source& source);
  const Glyph& missing_glyph();
  Glyph box_glyph(std::uint32_t inside);

  Assets* assets_;
  ResourceId id_;
  std::set<ResourceId> files_read_;
  std::vector<Bitmap> bitmaps_;
  Sources sources_;
  std::map<char32_t, Glyph> glyphs_;
  std::optional<Glyph> missing_;
  std::optional<Glyph> solid_;
  GlyphPages pages_;
};

/// The characters of UTF-8 text. A byte that is not UTF-8 gives U+FFFD.
std::u32string decode_utf8(std::string_view text);

}  // namespace ingot
