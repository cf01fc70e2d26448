#include "passes/scenario/expectation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace ingot {
namespace {

std::vector<double> decode(const Expectation& expectation, const Texture& texture) {
  if (texture.format() != Format::Rgba8) {
    if (expectation.encoding != TexelEncoding::Float32) {
      throw InputError(expectation.shot.location, "'{}' holds floats, not bytes",
                       expectation.shot.target)
          .with_hint(R"(use "as": "float")");
    }
    return {texture.texel(expectation.x, expectation.y).x};
  }

  const std::uint32_t word = texture.words().row(expectation.y)[expectation.x];
  if (expectation.encoding != TexelEncoding::Bytes) {
    return {decode_number(word, expectation.encoding)};
  }
  std::vector<double> bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back((word >> shift) & 0xffU);
  bytes.resize(expectation.values.size());
  return bytes;
}

/// As the scenario would write it.
std::string spell(const std::vector<double>& values, TexelEncoding encoding) {
  if (encoding == TexelEncoding::Bytes) return fmt::format("[{}]", fmt::join(values, ", "));
  return fmt::format("{}", static_cast<float>(values.front()));
}

}  // namespace

float decode_number(std::uint32_t word, TexelEncoding encoding) {
  const std::uint32_t red_high = __builtin_bswap32(word);
  return encoding == TexelEncoding::Int24 ? static_cast<float>(red_high >> 8)
                                          : std::bit_cast<float>(red_high);
}

std::optional<std::string> find_violation(const Expectation& expectation, const Texture& texture) {
  if (std::min(expectation.x, expectation.y) < 0 || expectation.x >= texture.width() ||
      expectation.y >= texture.height()) {
    throw InputError(expectation.shot.location, "'{}' has no texel ({}, {})",
                     expectation.shot.target, expectation.x, expectation.y)
        .with_hint("it is {}x{}, and texels count from (0, 0) at the bottom left", texture.width(),
                   texture.height());
  }
  const std::vector<double> found = decode(expectation, texture);
  const auto is_near = [&](double a, double b) { return std::abs(a - b) <= expectation.within; };
  if (std::ranges::equal(found, expectation.values, is_near)) return std::nullopt;

  return fmt::format("texel ({}, {}) of '{}' is {}, but {}{} is expected", expectation.x,
                     expectation.y, expectation.shot.target, spell(found, expectation.encoding),
                     spell(expectation.values, expectation.encoding),
                     expectation.within > 0 ? fmt::format(" within {}", expectation.within) : "");
}

}  // namespace ingot
