// What the key display's stages agree on: keys.glsl and state.glsl in data/keydisplay.
#pragma once

#include "raster/program/native.hpp"

namespace ingot::keydisplay {

/// Key k has pixel (k, 0) of the item layer and bit k of the state.
inline constexpr int attack_key = 0;
inline constexpr int use_key = 1;
inline constexpr int forward_key = 2;
inline constexpr int left_key = 3;
inline constexpr int back_key = 4;
inline constexpr int right_key = 5;
inline constexpr int jump_key = 6;
inline constexpr int key_count = 7;

inline constexpr Vec3<int> released_rgb{11, 37, 59};
inline constexpr Vec3<int> held_rgb{83, 37, 59};
inline constexpr int marker_alpha = 233;

inline constexpr Vec2<int> clock_texel{0, 0};
inline constexpr Vec2<int> keys_texel{1, 0};
/// Each button has a row: its count, then the time that each click has left, newest first.
inline constexpr int first_queue_row = 1;
inline constexpr int queue_length = 99;

template <Lanes L>
Vec4<Int<L>> bytes_of(const Vec4<Float<L>>& color) {
  return to_int(color * 255.0F + 0.5F);
}

template <Lanes L>
Mask<L> has_bytes(const Vec4<Int<L>>& bytes, const Vec3<int>& rgb, int alpha) {
  return (bytes.x == rgb.x) & (bytes.y == rgb.y) & (bytes.z == rgb.z) & (bytes.w == alpha);
}

/// A texel that is the same for a whole draw.
inline Vec4<Float<Scalar>> fetch_once(const BoundSampler& sampler, const Vec2<int>& texel) {
  return texel_fetch(sampler, broadcast<Scalar>(texel), Int<Scalar>(0));
}

template <Lanes L>
Int<L> int24_of(const Vec4<Float<L>>& color) {
  const Vec4<Int<L>> bytes = bytes_of(color);
  return bytes.x << 16 | bytes.y << 8 | bytes.z;
}

/// A state target, whose texels are 24-bit integers with red highest.
class State {
 public:
  explicit State(const Resources& resources) : texels_(bind_sampler(resources, "StateSampler")) {}

  template <Lanes L>
  [[nodiscard]] Int<L> read(const Int<L>& column, const Int<L>& row) const {
    return int24_of(texture_fetch<L>(texels_, {column, row}));
  }
  [[nodiscard]] int read(const Vec2<int>& texel) const {
    return value_of(int24_of(fetch_once(texels_, texel)));
  }

 private:
  BoundSampler texels_;
};

}  // namespace ingot::keydisplay
