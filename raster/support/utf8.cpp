#include "raster/support/utf8.hpp"

#include <fmt/format.h>
#include <utf8/unchecked.h>

#include <cstdint>

namespace ingot {
namespace {

/// XML has no way to write U+FFFE and U+FFFF.
bool is_printable(char32_t character) {
  const bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
  return !is_control && character != 0xfffe && character != 0xffff;
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
  constexpr std::size_t most_bytes = 4;
  const std::string_view start = text.substr(0, most_bytes);
  if (utf8::find_invalid(start.begin(), start.end()) == start.begin()) return std::nullopt;
  const char* end = text.data();
  const char32_t value = utf8::unchecked::next(end);
  return CodePoint{value, static_cast<std::size_t>(end - text.data())};
}

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::optional<CodePoint> character = first_code_point(bytes);
    if (character && is_printable(character->value)) {
      text += bytes.substr(0, character->size_bytes);
      bytes.remove_prefix(character->size_bytes);
    } else {
      text += fmt::format("\\x{:02X}", static_cast<std::uint8_t>(bytes[0]));
      bytes.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace ingot
