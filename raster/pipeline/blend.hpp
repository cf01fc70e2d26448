// OpenGL's blending (3.3 core, section 4.1.7).
#pragma once

#include "raster/math/basic.hpp"
#include "raster/pipeline/state.hpp"

namespace ingot::pipeline {

template <Lanes L>
struct BlendInputs {
  Vec4<Float<L>> source;
  Vec4<Float<L>> destination;
  Vec4<float> constant;

  [[nodiscard]] Float<L> weigh(const Float<L>& value, BlendFactor factor, int channel) const {
    using enum BlendFactor;
    // clang-format off
    switch (factor) {
      case Zero: return 0.0F;
      case One: return value;
      case SourceColor: return value * source[channel];
      case OneMinusSourceColor: return value * (1.0F - source[channel]);
      case DestinationColor: return value * destination[channel];
      case OneMinusDestinationColor: return value * (1.0F - destination[channel]);
      case SourceAlpha: return value * source.w;
      case OneMinusSourceAlpha: return value * (1.0F - source.w);
      case DestinationAlpha: return value * destination.w;
      case OneMinusDestinationAlpha: return value * (1.0F - destination.w);
      case ConstantColor: return value * constant[channel];
      case OneMinusConstantColor: return value * (1.0F - constant[channel]);
      case ConstantAlpha: return value * constant.w;
      case OneMinusConstantAlpha: return value * (1.0F - constant.w);
      case SourceAlphaSaturate: break;
    }
    // clang-format on
    return channel == 3 ? value : value * min(source.w, 1.0F - destination.w);
  }

  [[nodiscard]] Float<L> blend(const BlendFunction& function, int channel) const {
    if (function.equation == BlendEquation::Min) return min(source[channel], destination[channel]);
    if (function.equation == BlendEquation::Max) return max(source[channel], destination[channel]);
    const Float<L> incoming = weigh(source[channel], function.source, channel);
    const Float<L> stored = weigh(destination[channel], function.destination, channel);
    if (function.equation == BlendEquation::Add) return incoming + stored;
    return function.equation == BlendEquation::Subtract ? incoming - stored : stored - incoming;
  }
};

/// The colour to write: blended, with the channels that are masked left as they were.
template <Lanes L>
Vec4<Float<L>> combine(const ColorState& state, BlendInputs<L> inputs, Format format) {
  if (format == Format::Rgba8) inputs.source = saturate(inputs.source);
  return make_vec<4>([&](int channel) {
    if (!state.write_mask[channel]) return inputs.destination[channel];
    if (!state.blend) return inputs.source[channel];
    return inputs.blend(channel == 3 ? state.blend->alpha : state.blend->rgb, channel);
  });
}

}  // namespace ingot::pipeline
