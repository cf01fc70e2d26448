#include "passes/pack/warning.hpp"

#include "raster/support/utf8.hpp"

namespace ingot {

std::string to_string(const Warning& warning) {
  const auto& [file, line, column] = warning.location;
  std::string place = printable(file);
  if (line > 0) place += fmt::format(":{}", line);
  if (line > 0 && column > 0) place += fmt::format(":{}", column);
  return fmt::format("{}{}warning: {}", place, place.empty() ? "" : ": ", warning.message);
}

}  // namespace ingot
