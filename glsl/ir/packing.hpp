// Packs a colour into RGBA8. Every byte survives a round trip, so a texel that a shader passes on,
// as most of a HUD's pixels are, is written as it was read.
#pragma once

#include <optional>

#include "glsl/ir/variant.hpp"

namespace ingot::glsl::ir {

struct PackedColor {
  Value word = 0;
  std::optional<Copy> copy;
};

/// The builder must be the one that `Trace` records to.
PackedColor pack_color(Builder& builder, const LinkedStage& stage, const Variant& variant,
                       const Vec4<Float<Trace>>& color);

}  // namespace ingot::glsl::ir
