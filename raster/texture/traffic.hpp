// The bytes that reading a texture stands for, before any cache.
#pragma once

#include "raster/texture/format.hpp"
#include "raster/texture/sampler_state.hpp"

namespace ingot {

/// As a GPU stores it. Ingot's own texels are never smaller than a word.
constexpr int bytes_per_texel(Format format) {
  return format == Format::R16f || format == Format::Depth16 ? 2 : 4 * words_per_texel(format);
}

/// The most that one filtered lookup reads.
constexpr int texels_per_lookup(const SamplerState& state) {
  const bool is_bilinear = state.min_filter == Filter::Linear || state.mag_filter == Filter::Linear;
  const int levels = state.mip_filter == MipFilter::Linear ? 2 : 1;
  return is_bilinear ? 4 * levels : levels;
}

}  // namespace ingot
