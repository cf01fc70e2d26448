// Finding and reading texels. No coordinate, however wild, reads outside the texture.
#pragma once

#include <bit>

#include "raster/lanes/vec.hpp"
#include "raster/math/basic.hpp"
#include "raster/texture/convert.hpp"
#include "raster/texture/sampler_state.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// What chooses a sampler's code. Code for one kind takes a type whose members are constants.
struct SamplerKind {
  Format format = Format::Rgba8;
  SamplerState state;

  bool operator==(const SamplerKind&) const = default;
};

/// A texture as shader code sees it.
template <Lanes L, class Kind = SamplerKind>
struct Sampler : Kind {
  typename L::Memory words{};
  Vec2<Int<L>> size;
  Int<L> levels;
  Int<L> row_stride;
  Int<L> plane_stride;
  /// Both sides are known to be, so `Repeat` can be a mask and a mip level a shift. The oracle
  /// leaves it unset.
  bool is_power_of_two = false;
};

inline bool is_power_of_two(int width, int height) {
  return std::has_single_bit(static_cast<unsigned>(width)) &&
         std::has_single_bit(static_cast<unsigned>(height));
}

/// The texture must outlive the result.
template <Lanes L>
Sampler<L> make_sampler(const Texture& texture, const SamplerState& state) {
  const TexelWords<const std::uint32_t> texels = texture.words();
  return {{texture.format(), state}, texels.words,      {texture.width(), texture.height()},
          texture.levels(),          texels.row_stride, texels.plane_stride};
}

/// `fast()` if the condition holds in every lane, else `general()`. Both must give the same bits
/// there, since which one runs depends on the lane type.
template <Lanes L, class Fast, class General>
auto if_all(const Mask<L>& condition, const Fast& fast, const General& general) {
  return L::if_all(condition.rep(), fast, general);
}

namespace sampling {

/// The rows of one mip level, or of one cube face.
template <Lanes L>
struct Image {
  Vec2<Int<L>> size;
  Int<L> first_row;
  Int<L> level;
};

template <Lanes L, class Kind>
Image<L> base_level(const Sampler<L, Kind>& sampler) {
  return {sampler.size, 0};
}

template <Lanes L, class Kind>
Image<L> mip_level(const Sampler<L, Kind>& sampler, const Int<L>& level) {
  return {{max(sampler.size.x >> level, 1), max(sampler.size.y >> level, 1)},
          first_row_of_level(sampler.size.y, level),
          level};
}

template <Lanes L, class Kind>
Int<L> index_of(const Sampler<L, Kind>& sampler, const Image<L>& image, const Vec2<Int<L>>& texel) {
  return (texel.y + image.first_row) * sampler.row_stride + texel.x;
}

template <Lanes L>
Mask<L> contains(const Vec2<Int<L>>& size, const Vec2<Int<L>>& texel) {
  return (as_uint(texel.x) < as_uint(size.x)) & (as_uint(texel.y) < as_uint(size.y));
}

/// Some texel of the image: this one, if it is inside.
template <Lanes L>
Vec2<Int<L>> confine(const Vec2<Int<L>>& size, const Vec2<Int<L>>& texel) {
  return make_vec<2>(
      [&](int axis) { return as_int(min(as_uint(texel[axis]), as_uint(size[axis] - 1))); });
}

template <Lanes L>
Mask<L> is_consecutive(const Int<L>& index) {
  return Mask<L>::template of<Op::Consecutive>(index);
}

template <Lanes L, class Kind>
UInt<L> gather(const Sampler<L, Kind>& sampler, const Int<L>& index) {
  return UInt<L>::from_rep(L::gather(sampler.words, index.rep()));
}

template <class L>
concept GathersPairs = requires { &L::gather_pairs; };

/// The word at each of two places and the word after it: the lower two, then the upper.
template <Lanes L, class Kind>
Vec4<UInt<L>> gather_square(const Sampler<L, Kind>& sampler, const Int<L>& index,
                            const Int<L>& above) {
  if constexpr (GathersPairs<L>) {
    const auto lower = L::gather_pairs(sampler.words, index.rep());
    const auto upper = L::gather_pairs(sampler.words, above.rep());
    return {UInt<L>::from_rep(lower.first), UInt<L>::from_rep(lower.second),
            UInt<L>::from_rep(upper.first), UInt<L>::from_rep(upper.second)};
  } else {
    return {gather(sampler, index), gather(sampler, index + 1), gather(sampler, above),
            gather(sampler, above + 1)};
  }
}

/// Only where `is_consecutive(index)` holds in every lane.
template <Lanes L, class Kind>
UInt<L> load_consecutive(const Sampler<L, Kind>& sampler, const Int<L>& index) {
  return UInt<L>::from_rep(L::load_consecutive(sampler.words, index.rep()));
}

/// Whether the read is in step with the screen. A mipmapped texture lies on geometry, where the
/// test would only cost time.
template <Lanes L, class Kind>
Mask<L> is_aligned(const Sampler<L, Kind>& sampler, const Int<L>& index) {
  return sampler.state.mip_filter == MipFilter::None ? is_consecutive(index) : false;
}

/// Screen-aligned reads, which most post passes make, are plain loads.
template <Lanes L, class Kind>
Vec4<UInt<L>> read_words(const Sampler<L, Kind>& sampler, const Int<L>& index) {
  const auto each_plane = [&](const auto& read) {
    Vec4<UInt<L>> words{read(index)};
    for (int plane = 1; plane < words_per_texel(sampler.format); ++plane) {
      words[plane] = read(index + sampler.plane_stride * plane);
    }
    return words;
  };
  return if_all(
      is_aligned(sampler, index),
      [&] { return each_plane([&](const Int<L>& at) { return load_consecutive(sampler, at); }); },
      [&] { return each_plane([&](const Int<L>& at) { return gather(sampler, at); }); });
}

/// For |texel| below 2^23, where the float quotient's floor is exact.
template <Lanes L>
Int<L> floor_modulo(const Int<L>& texel, const Int<L>& period) {
  return texel - period * truncate_to_int(floor(to_float(texel) / to_float(period)));
}

constexpr Wrap wrap_mode(const SamplerState& state, int axis) {
  return axis == 0 ? state.wrap_s : state.wrap_t;
}

template <Lanes L, class Kind>
Int<L> wrap(const Sampler<L, Kind>& sampler, int axis, const Int<L>& texel, const Int<L>& size) {
  const Wrap mode = wrap_mode(sampler.state, axis);
  if (mode == Wrap::Repeat)
    return sampler.is_power_of_two ? texel & (size - 1) : floor_modulo(texel, size);
  if (mode != Wrap::MirroredRepeat) return clamp(texel, 0, size - 1);
  const Int<L> folded = floor_modulo(texel, size * 2);
  return min(folded, size * 2 - 1 - folded);
}

template <Lanes L, class Kind>
Vec2<Int<L>> wrap(const Sampler<L, Kind>& sampler, const Vec2<Int<L>>& texel,
                  const Vec2<Int<L>>& size) {
  return make_vec<2>([&](int axis) { return wrap(sampler, axis, texel[axis], size[axis]); });
}

constexpr bool has_border(const SamplerState& state) {
  return state.wrap_s == Wrap::ClampToBorder || state.wrap_t == Wrap::ClampToBorder;
}

/// The border is a texel of the texture's format (OpenGL 3.3, section 3.8.11).
inline Vec4<float> border_texel(Format format, const SamplerState& state) {
  auto color = std::bit_cast<Vec4<float>>(state.border_color);
  if (is_unorm(format)) color = saturate(color);
  return has_four_channels(format) ? color : Vec4<float>{color.x, 0, 0, 1};
}

/// The texel at unwrapped coordinates, or the border colour.
template <Lanes L, class Kind>
Vec4<Float<L>> read_wrapped(const Sampler<L, Kind>& sampler, const Image<L>& image,
                            const Vec2<Int<L>>& texel) {
  const SamplerState& state = sampler.state;
  const Vec2<Int<L>> wrapped = wrap(sampler, texel, image.size);
  Vec4<Float<L>> color =
      decode_texel(sampler.format, read_words(sampler, index_of(sampler, image, wrapped)));
  if (!has_border(state)) return color;
  Mask<L> inside = true;
  if (state.wrap_s == Wrap::ClampToBorder) inside &= wrapped.x == texel.x;
  if (state.wrap_t == Wrap::ClampToBorder) inside &= wrapped.y == texel.y;
  return select(inside, color, border_texel(sampler.format, state));
}

}  // namespace sampling
}  // namespace ingot
