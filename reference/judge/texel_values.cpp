#include "reference/judge/texel_values.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "raster/math/half.hpp"

namespace ingot::judge {
namespace {

float ordered(float value) {
  return std::isnan(value) ? std::numeric_limits<float>::infinity() : value;
}

const std::vector<float>& every_half() {
  static const std::vector<float> table = [] {
    std::vector<float> values(1U << 16);
    for (std::uint32_t half = 0; half < values.size(); ++half) {
      values[half] = ordered(value_of(half_to_float(UInt<Scalar>(half))));
    }
    return values;
  }();
  return table;
}

}  // namespace

TexelReading::TexelReading(Format format, std::optional<TexelEncoding> encoding)
    : format_(format), is_data_(encoding.has_value()), halves_(every_half().data()) {
  if (format == Format::Rgba8 && encoding != TexelEncoding::Bytes) number_ = encoding;
}

TexelValue TexelReading::read_other(const TexelWords<const std::uint32_t>& texels, int x,
                                    int y) const {
  const std::uint32_t word = texels.row(y)[x];
  if (number_) return {ordered(decode_number(word, *number_))};
  if (format_ == Format::R16f) return {halves_[word & 0xffffU]};
  if (format_ == Format::R32i) return {static_cast<float>(static_cast<std::int32_t>(word))};
  TexelValue value{};
  for (int plane = 0; plane < words_per_texel(format_); ++plane) {
    value[plane] = ordered(std::bit_cast<float>(texels.row(y, plane)[x]));
  }
  return value;
}

std::optional<TexelEncoding> encoding_of(const Target& target, const FrameSequence& sequence) {
  const auto named = sequence.data_targets.find(target.name);
  if (named != sequence.data_targets.end()) return named->second;
  if (!target.persistent || is_depth(target.format)) return std::nullopt;
  return target.format == Format::Rgba8 ? TexelEncoding::Bytes : TexelEncoding::Float32;
}

bool have_same_texels(const Texture& a, const Texture& b) {
  const TexelWords<const std::uint32_t> first = a.words();
  const TexelWords<const std::uint32_t> second = b.words();
  for (int y = 0; first.words != second.words && y < a.height(); ++y) {
    for (int plane = 0; plane < words_per_texel(a.format()); ++plane) {
      const std::uint32_t* row = first.row(y, plane);
      if (!std::equal(row, row + a.width(), second.row(y, plane))) return false;
    }
  }
  return true;
}

}  // namespace ingot::judge
