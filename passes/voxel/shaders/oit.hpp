// The three outputs of a fragment stage in the OIT stage, as include/oit.glsl has them.
#pragma once

#include "raster/program/native.hpp"

namespace ingot::voxel {

/// Nearer layers count for more. At 300, two hundred opaque white layers still fit in a half.
template <Lanes L>
Float<L> oit_weight(const Float<L>& depth_blocks) {
  const Float<L> squared = depth_blocks * depth_blocks * 2.5e-5F;
  return max(0.03F / (squared * squared + 1e-4F), 0.01F);
}

/// `color` is premultiplied. The stage must declare `color_outputs = 3`.
template <Lanes L>
void write_layer(Fragment<L>& out, const Vec4<Float<L>>& color, const Float<L>& weight,
                 const Float<L>& glow) {
  out.color = color * (color.w * weight);
  out.further_colors[0] = {color.w, color.w, color.w, color.w};
  out.further_colors[1] = {glow, 0.0F, 0.0F, color.w};
}

}  // namespace ingot::voxel
