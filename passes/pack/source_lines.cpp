#include "passes/pack/source_lines.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "passes/pack/text.hpp"

namespace ingot {

SourceLines split_into_lines(std::string_view text) {
  constexpr std::string_view directive = "#line ";
  // Minified files have lines of megabytes.
  constexpr std::size_t most_bytes = 200;
  SourceLines lines;
  std::pair<int, int> place{0, 1};
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.starts_with(directive)) {
      line.remove_prefix(directive.size());
      for (int* number : {&place.second, &place.first}) {
        const std::string_view digits = take_until(line, ' ');
        std::from_chars(digits.data(), digits.data() + digits.size(), *number);
      }
    } else if (place.second < std::numeric_limits<int>::max()) {
      line = line.substr(0, std::min(line.find_last_not_of(" \t\r") + 1, most_bytes));
      if (!line.empty()) lines[place] = line;
      ++place.second;
    }
  }
  return lines;
}

}  // namespace ingot
