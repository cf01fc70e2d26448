// The sizes that the game gives to every post pass.
#pragma once

#include "raster/program/native_resources.hpp"

namespace ingot::post {

/// The start of the SamplerInfo block, in texels.
struct SamplerInfo {
  Vec2<float> out_size;
  /// Of the first input.
  Vec2<float> in_size;

  explicit SamplerInfo(const Resources& resources)
      : out_size(read_uniform<Vec2<float>>(resources, "SamplerInfo", 0)),
        in_size(read_uniform<Vec2<float>>(resources, "SamplerInfo", 8)) {}
};

}  // namespace ingot::post
