// Long shaders from short patterns.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace ingot {

/// In copy i of `text`, {0} is i and {1} is i + 1.
inline std::string repeat(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += fmt::format(fmt::runtime(text), i, i + 1);
  return result;
}

}  // namespace ingot
