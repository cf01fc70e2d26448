#include "reference/oracle/targets.hpp"

#include <cmath>

#include "raster/texture/convert.hpp"
#include "reference/oracle/geometry.hpp"

namespace ingot::oracle {
namespace {

/// Of a NaN and a number, the number; of two zeros, the second.
float lesser(float a, float b) { return a < b || std::isnan(b) ? a : b; }
float greater(float a, float b) { return a > b || std::isnan(b) ? a : b; }

struct BlendInputs {
  Vec4<float> source;
  Vec4<float> destination;
  Vec4<float> constant;

  [[nodiscard]] float weigh(float value, BlendFactor factor, int channel) const {
    using enum BlendFactor;
    // clang-format off
    switch (factor) {
      case Zero: return 0;
      case One: return value;
      case SourceColor: return value * source[channel];
      case OneMinusSourceColor: return value * (1 - source[channel]);
      case DestinationColor: return value * destination[channel];
      case OneMinusDestinationColor: return value * (1 - destination[channel]);
      case SourceAlpha: return value * source.w;
      case OneMinusSourceAlpha: return value * (1 - source.w);
      case DestinationAlpha: return value * destination.w;
      case OneMinusDestinationAlpha: return value * (1 - destination.w);
      case ConstantColor: return value * constant[channel];
      case OneMinusConstantColor: return value * (1 - constant[channel]);
      case ConstantAlpha: return value * constant.w;
      case OneMinusConstantAlpha: return value * (1 - constant.w);
      case SourceAlphaSaturate: break;
    }
    // clang-format on
    return channel == 3 ? value : value * lesser(source.w, 1 - destination.w);
  }

  [[nodiscard]] float combine(const BlendFunction& function, int channel) const {
    const float s = weigh(source[channel], function.source, channel);
    const float d = weigh(destination[channel], function.destination, channel);
    // clang-format off
    switch (function.equation) {
      case BlendEquation::Add: return s + d;
      case BlendEquation::Subtract: return s - d;
      case BlendEquation::ReverseSubtract: return d - s;
      case BlendEquation::Min: return lesser(source[channel], destination[channel]);
      case BlendEquation::Max: break;
    }
    // clang-format on
    return greater(source[channel], destination[channel]);
  }
};

}  // namespace

Vec4<float> Target::read(int x, int y) const {
  Vec4<UInt<Scalar>> words;
  for (int plane = 0; plane < words_per_texel(format_); ++plane)
    words[plane] = words_.row(y, plane)[x];
  const Vec4<Float<Scalar>> color = decode_texel(format_, words);
  return make_vec<4>([&](int i) { return value_of(color[i]); });
}

void Target::write(int x, int y, const Vec4<float>& color) const {
  const Vec4<UInt<Scalar>> words = encode_texel(format_, broadcast<Scalar>(color));
  for (int plane = 0; plane < words_per_texel(format_); ++plane) {
    words_.row(y, plane)[x] = value_of(words[plane]);
  }
}

bool Target::passes_depth_test(int x, int y, Compare compare, float depth) const {
  const float incoming = value_of(quantize_depth(format_, Float<Scalar>(depth)));
  const float stored = read(x, y).x;
  // clang-format off
  switch (compare) {
    case Compare::Never: return false;
    case Compare::Less: return incoming < stored;
    case Compare::Equal: return incoming == stored;
    case Compare::LessEqual: return incoming <= stored;
    case Compare::Greater: return incoming > stored;
    case Compare::NotEqual: return incoming != stored;
    case Compare::GreaterEqual: return incoming >= stored;
    case Compare::Always: break;
  }
  // clang-format on
  return true;
}

void Target::blend(int x, int y, const Vec4<float>& source, const ColorState& state,
                   const std::array<float, 4>& constant) const {
  const auto in_range = [&](const auto& color) {
    return make_vec<4>(
        [&](int i) { return format_ == Format::Rgba8 ? clamped(color[i], 0, 1) : color[i]; });
  };
  const BlendInputs inputs{in_range(source), read(x, y), in_range(constant)};
  write(x, y, make_vec<4>([&](int i) {
          if (!state.write_mask[i]) return inputs.destination[i];
          if (!state.blend) return inputs.source[i];
          return inputs.combine(i < 3 ? state.blend->rgb : state.blend->alpha, i);
        }));
}

}  // namespace ingot::oracle
