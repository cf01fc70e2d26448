// How a texture is read: OpenGL's sampler parameters.
#pragma once

#include <array>
#include <cstdint>

namespace ingot {

enum class Filter : std::uint8_t { Nearest, Linear };
enum class MipFilter : std::uint8_t { None, Nearest, Linear };
enum class Wrap : std::uint8_t { ClampToEdge, Repeat, MirroredRepeat, ClampToBorder };

/// `incoming OP stored`, for the depth test and for depth-compare sampling. In OpenGL's order.
enum class Compare : std::uint8_t {
  Never,
  Less,
  Equal,
  LessEqual,
  Greater,
  NotEqual,
  GreaterEqual,
  Always,
};

struct SamplerState {
  Filter min_filter = Filter::Nearest;
  Filter mag_filter = Filter::Nearest;
  MipFilter mip_filter = MipFilter::None;
  Wrap wrap_s = Wrap::ClampToEdge;
  Wrap wrap_t = Wrap::ClampToEdge;
  /// Used by shadow samplers only.
  Compare compare = Compare::LessEqual;
  std::array<float, 4> border_color{};

  /// Whether the level of detail can change a result.
  [[nodiscard]] constexpr bool needs_lod() const {
    return mip_filter != MipFilter::None || min_filter != mag_filter;
  }
  bool operator==(const SamplerState&) const = default;
};

}  // namespace ingot
