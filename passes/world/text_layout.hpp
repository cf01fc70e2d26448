// Text as lines of glyphs, broken and coloured as the game does it.
#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "passes/core/scene.hpp"
#include "passes/world/font.hpp"

namespace ingot {

struct TextStyle {
  Argb color = 0xFFFFFFFF;
  bool bold = false;
  bool italic = false;
  bool underlined = false;
  bool struck_through = false;
};

struct PlacedGlyph {
  const Glyph* glyph = nullptr;
  TextStyle style;
  /// From the start of the line.
  float x = 0;
  float advance = 0;
};

struct TextLine {
  /// Spaces too.
  std::vector<PlacedGlyph> glyphs;
  /// The sum of the advances, rounded up.
  float width = 0;
};

struct TextLayout {
  Font* font = nullptr;
  std::vector<TextLine> lines;
  /// Of the widest line, and at least 0.
  float width = 0;
};

/// A line ends at '\n', and before it passes `max_width`: at its last space if it has one. The
/// section sign starts the game's formatting codes. The font must outlive the result.
TextLayout lay_out_text(Font& font, std::string_view text, Argb color,
                        const SourceLocation& location,
                        float max_width = std::numeric_limits<float>::infinity());

}  // namespace ingot
