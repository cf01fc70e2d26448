// The fixed-function state of a draw. Names and defaults are OpenGL's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "raster/numerics.hpp"
#include "raster/texture/sampler_state.hpp"

namespace ingot {

/// In pixels, from the lower left.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// Front faces are anticlockwise.
enum class Cull : std::uint8_t { None, Back, Front };

enum class BlendFactor : std::uint8_t {
  Zero,
  One,
  SourceColor,
  OneMinusSourceColor,
  DestinationColor,
  OneMinusDestinationColor,
  SourceAlpha,
  OneMinusSourceAlpha,
  DestinationAlpha,
  OneMinusDestinationAlpha,
  ConstantColor,
  OneMinusConstantColor,
  ConstantAlpha,
  OneMinusConstantAlpha,
  SourceAlphaSaturate,
};

enum class BlendEquation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendFunction {
  BlendFactor source = BlendFactor::One;
  BlendFactor destination = BlendFactor::Zero;
  BlendEquation equation = BlendEquation::Add;

  bool operator==(const BlendFunction&) const = default;
};

struct Blend {
  BlendFunction rgb;
  BlendFunction alpha;

  bool operator==(const Blend&) const = default;
};

/// How one colour output reaches its target.
struct ColorState {
  std::optional<Blend> blend;
  std::array<bool, 4> write_mask{true, true, true, true};

  bool operator==(const ColorState&) const = default;
};

struct PolygonOffset {
  float factor = 0;
  float units = 0;
};

struct DrawState {
  /// The whole target if absent.
  std::optional<Rect> viewport;
  std::optional<Rect> scissor;
  Cull cull = Cull::None;
  Compare depth_compare = Compare::Always;
  bool depth_write = false;
  /// glClipControl: clip z runs from 0 to w, not from -w, which keeps a reversed float depth exact.
  bool depth_zero_to_one = false;
  PolygonOffset polygon_offset;
  std::array<ColorState, max_color_targets> colors;
  std::array<float, 4> blend_constant{};

  /// The viewport, or all of `bounds`. Throws InputError for one past the limits.
  [[nodiscard]] Rect viewport_in(const Rect& bounds) const;
};

}  // namespace ingot
