// RGBA8 inputs, read as whole words. The GLSL goes through floats, which lose no bit of a byte.
#pragma once

#include <cstdint>
#include <string_view>

#include "raster/program/native.hpp"

namespace ingot::raycaster {

template <Lanes L>
using Point = Vec2<Int<L>>;

/// A texel has red in its low byte, and a word of the game has red in its high one.
template <Lanes L>
UInt<L> swap_bytes(const UInt<L>& x) {
  return x << 24 | (x & 0xff00U) << 8 | (x >> 8 & 0xff00U) | x >> 24;
}
INGOT_COMPONENTWISE(swap_bytes)

template <Lanes L>
Vec4<Int<L>> bytes_of(const UInt<L>& texel) {
  return make_vec<4>([&](int i) { return as_int((texel >> (8 * i)) & 255U); });
}
inline Vec4<int> bytes_of(std::uint32_t texel) {
  return make_vec<4>([&](int i) { return static_cast<int>(texel >> (8 * i) & 255U); });
}

template <Lanes L>
UInt<L> texel_of(const Vec4<Int<L>>& bytes) {
  return as_uint(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

template <Lanes L>
Point<L> pixel_of(const BuiltIns<L>& built_ins) {
  return truncate_to_int(built_ins.frag_coord.xy());
}

template <Lanes L>
Mask<L> is_within(const Point<L>& point, const Vec2<int>& size) {
  return sampling::contains(broadcast<L>(size), point);
}

/// Reads zero outside the image, as texelFetch does.
class Image {
 public:
  Image(const Resources& resources, std::string_view sampler) {
    const Texture& texture = resources.sampler(sampler).texture;
    if (texture.format() != Format::Rgba8) {
      throw InputError({}, "the raycaster's native stages need colours in '{}'", sampler)
          .with_hint("bind a colour target, or run with --shaders glsl");
    }
    texels_ = texture.words();
    size_ = {texture.width(), texture.height()};
  }

  [[nodiscard]] Vec2<int> size() const { return size_; }

  [[nodiscard]] std::uint32_t texel(int x, int y) const {
    return x >= 0 && y >= 0 && x < size_.x && y < size_.y ? texels_.row(y)[x] : 0;
  }

  template <Lanes L>
  [[nodiscard]] UInt<L> gather(const Point<L>& point) const {
    return read(point, [&](const Int<L>& index) { return L::gather(texels_.words, index.rep()); });
  }

  /// The same, but faster where neighbouring pixels read neighbouring texels.
  template <Lanes L>
  [[nodiscard]] UInt<L> load(const Point<L>& point) const {
    return read(point, [&](const Int<L>& index) {
      return if_all(
          sampling::is_consecutive(index),
          [&] { return L::load_consecutive(texels_.words, index.rep()); },
          [&] { return L::gather(texels_.words, index.rep()); });
    });
  }

 private:
  template <Lanes L>
  [[nodiscard]] UInt<L> read(const Point<L>& point, const auto& words_at) const {
    const Mask<L> inside = is_within(point, size_);
    const Int<L> index = select(inside, point.y * texels_.row_stride + point.x, 0);
    return select(inside, UInt<L>::from_rep(words_at(index)), 0U);
  }

  TexelWords<const std::uint32_t> texels_;
  Vec2<int> size_;
};

}  // namespace ingot::raycaster
