// What a draw offers its program, by name. A program takes what it declares and ignores the rest.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "raster/numerics.hpp"
#include "raster/texture/sampler_state.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// Uniform blocks in std140 layout, by block name, and loose uniforms tightly packed (matrices by
/// column), by variable name. Words that are not supplied read as zero, or as the initialiser.
using Uniforms = std::map<std::string, std::vector<std::uint32_t>, std::less<>>;

/// A cube map is a texture of six faces, one above the other: +x, -x, +y, -y, +z, -z from row 0.
/// A buffer texture is read in row order.
struct Sampler2D {
  Texture texture;
  SamplerState state;
};

struct Resources {
  Uniforms uniforms;
  std::map<std::string, Sampler2D, std::less<>> samplers;
  LoopLimits limits;

  /// One that is not bound is a single texel of (0, 0, 0, 1), as an incomplete texture reads.
  [[nodiscard]] const Sampler2D& sampler(std::string_view name) const;
  /// The word at a byte offset of a block, or zero.
  [[nodiscard]] std::uint32_t uniform_word(std::string_view block, int offset_bytes) const;
};

}  // namespace ingot
