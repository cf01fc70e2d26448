#include "passes/world/text_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace ingot {
namespace {

constexpr char32_t section_sign = U'\u00a7';

struct StyledCharacter {
  char32_t character = 0;
  /// Null for the end of a line.
  const Glyph* glyph = nullptr;
  TextStyle style;

  [[nodiscard]] float advance() const { return glyph->advance + (style.bold ? 1.0F : 0.0F); }
};

TextStyle after_formatting_code(char32_t code, TextStyle style, Argb plain) {
  constexpr std::u32string_view digits = U"0123456789abcdef";
  constexpr std::array<Argb, 16> colors{0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA,
                                        0xFFAA00, 0xAAAAAA, 0x555555, 0x5555FF, 0x55FF55, 0x55FFFF,
                                        0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF};
  if (code >= U'A' && code <= U'Z') code += U'a' - U'A';
  if (const std::size_t digit = digits.find(code); digit != std::u32string_view::npos) {
    return {(plain & 0xFF000000) | colors[digit]};
  }
  if (code == U'r') return {plain};
  style.bold = style.bold || code == U'l';
  style.italic = style.italic || code == U'o';
  style.underlined = style.underlined || code == U'n';
  style.struck_through = style.struck_through || code == U'm';
  return style;
}

std::vector<StyledCharacter> style_characters(Font& font, std::string_view text, Argb color,
                                              const SourceLocation& location) {
  std::vector<StyledCharacter> styled;
  TextStyle style{color};
  bool is_code = false;
  for (const char32_t character : decode_utf8(text)) {
    if (is_code) {
      style = after_formatting_code(character, style, color);
      // So that the pages are complete once the text is laid out.
      if (style.underlined || style.struck_through) font.solid_glyph();
    } else if (character != section_sign) {
      styled.push_back(
          {character, character == U'\n' ? nullptr : &font.glyph(character, location), style});
    }
    is_code = !is_code && character == section_sign;
  }
  return styled;
}

std::size_t first_line_length(std::span<const StyledCharacter> text, float max_width) {
  std::optional<std::size_t> last_space;
  float width = 0;
  bool has_advanced = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i].character == U'\n') return i;
    if (text[i].character == U' ') last_space = i;
    width += text[i].advance();
    if (has_advanced && width > max_width) return last_space.value_or(i);
    has_advanced = has_advanced || text[i].advance() != 0;
  }
  return text.size();
}

TextLine place_glyphs(std::span<const StyledCharacter> characters) {
  TextLine line;
  float x = 0;
  for (const StyledCharacter& character : characters) {
    line.glyphs.push_back({character.glyph, character.style, x, character.advance()});
    x += character.advance();
  }
  line.width = std::ceil(x);
  return line;
}

}  // namespace

TextLayout lay_out_text(Font& font, std::string_view text, Argb color,
                        const SourceLocation& location, float max_width) {
  const std::vector<StyledCharacter> characters = style_characters(font, text, color, location);
  TextLayout layout{&font};
  for (std::span rest(characters); !rest.empty();) {
    const std::size_t length = first_line_length(rest, std::max(max_width, 1.0F));
    layout.lines.push_back(place_glyphs(rest.first(length)));
    layout.width = std::max(layout.width, layout.lines.back().width);
    rest = rest.subspan(length);
    if (rest.empty()) break;
    if (rest.size() == 1 && rest[0].character == U'\n') layout.lines.emplace_back();
    if (rest[0].character == U'\n' || rest[0].character == U' ') rest = rest.subspan(1);
  }
  return layout;
}

}  // namespace ingot
