#include "passes/pack/source_lines.hpp"

#include <algorithm>
#include <limits>

#include "passes/pack/shader_line.hpp"
#include "passes/pack/text.hpp"

namespace ingot {

SourceLines split_into_lines(std::string_view text) {
  constexpr std::string_view directive = "#line ";
  // Minified files have lines of megabytes.
  constexpr std::size_t most_bytes = 200;
  SourceLines lines;
  LinePlace place;
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.starts_with(directive)) {
      place.read(line.substr(directive.size()));
    } else if (place.line < std::numeric_limits<int>::max()) {
      line = line.substr(0, std::min(line.find_last_not_of(" \t\r") + 1, most_bytes));
      if (!line.empty()) lines[{place.file, place.line}] = line;
      ++place.line;
    }
  }
  return lines;
}

}  // namespace ingot
