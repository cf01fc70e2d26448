// Any bytes as UTF-8 that is safe to show.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ingot {

struct CodePoint {
  char32_t value = 0;
  std::size_t size_bytes = 0;
};

/// The character that starts `text`. Nothing if that is not valid UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

/// Valid UTF-8 without control characters: other bytes become \xNN.
std::string printable(std::string_view bytes);

}  // namespace ingot
