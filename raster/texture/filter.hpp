// Nearest and bilinear filtering of one image, as docs/numerics.md defines them.
#pragma once

#include <optional>
#include <type_traits>

#include "raster/texture/compare.hpp"
#include "raster/texture/texel_access.hpp"

namespace ingot {

/// What a shader passes to a sampling function, after any projective division.
template <Lanes L>
struct Lookup {
  Vec2<Float<L>> uv;
  /// In texels.
  std::optional<Vec2<Int<L>>> offset;
  /// For a shadow sampler. The result is then in x.
  std::optional<Float<L>> reference;
};

namespace sampling {

inline constexpr float max_texel_coordinate = 0x1p22F;
inline constexpr int weight_bits = 8;
inline constexpr int weight_one = 1 << weight_bits;

template <Lanes L>
Float<L> limit(const Float<L>& x, const std::type_identity_t<Float<L>>& bound) {
  return at_most(at_least(x, -bound), bound);
}

template <Lanes L>
Int<L> apply_offset(const Lookup<L>& lookup, int axis, const Int<L>& texel) {
  // Bounded, so that wrapping stays exact.
  return lookup.offset ? texel + clamp((*lookup.offset)[axis], -1024, 1024) : texel;
}

template <Lanes L, class Kind>
Vec4<Float<L>> apply_compare(const Sampler<L, Kind>& sampler, const Lookup<L>& lookup,
                             const Vec4<Float<L>>& texel) {
  if (!lookup.reference) return texel;
  const Float<L> reference =
      is_unorm(sampler.format) ? saturate(*lookup.reference) : *lookup.reference;
  return {select(passes(sampler.state.compare, reference, texel.x), 1.0F, 0.0F), 0.0F, 0.0F, 1.0F};
}

template <Lanes L, class Kind>
Vec4<Float<L>> read_tap(const Sampler<L, Kind>& sampler, const Image<L>& image,
                        const Lookup<L>& lookup, const Vec2<Int<L>>& texel) {
  return apply_compare(sampler, lookup, read_wrapped(sampler, image, texel));
}

template <Lanes L>
Int<L> unwrapped_nearest(const Image<L>& image, const Lookup<L>& lookup, int axis) {
  const Float<L> scaled = lookup.uv[axis] * to_float(image.size[axis]);
  const Float<L> bound = from_bits(std::bit_cast<int>(max_texel_coordinate) - (image.level << 23));
  return apply_offset(lookup, axis, truncate_to_int(floor(limit(scaled, bound))));
}

/// Wrapped. g++ would leave a lambda in its place out of line, even under `flatten`.
template <Lanes L, class Kind>
[[gnu::always_inline]] inline Int<L> nearest_texel(const Sampler<L, Kind>& sampler,
                                                   const Image<L>& level, const Lookup<L>& lookup,
                                                   int axis) {
  // Halving is exact then, so two levels share most of the work.
  const bool halves =
      sampler.state.mip_filter != MipFilter::None && sampler.is_power_of_two && !lookup.offset;
  const Image<L> image = halves ? base_level(sampler) : level;
  Int<L> texel;
  if (wrap_mode(sampler.state, axis) != Wrap::ClampToEdge || lookup.offset) {
    texel = wrap(sampler, axis, unwrapped_nearest(image, lookup, axis), image.size[axis]);
  } else {
    const Float<L> size = to_float(image.size[axis]);
    texel = truncate_to_int(at_most(at_least(lookup.uv[axis] * size, 0.0F), size - 1.0F));
  }
  return halves ? texel >> level.level : texel;
}

/// For a sampler with no border.
template <Lanes L, class Kind>
Int<L> nearest_index(const Sampler<L, Kind>& sampler, const Image<L>& image,
                     const Lookup<L>& lookup) {
  return index_of(
      sampler, image,
      {nearest_texel(sampler, image, lookup, 0), nearest_texel(sampler, image, lookup, 1)});
}

template <Lanes L, class Kind>
Vec4<UInt<L>> nearest_words(const Sampler<L, Kind>& sampler, const Image<L>& image,
                            const Lookup<L>& lookup) {
  return read_words(sampler, nearest_index(sampler, image, lookup));
}

template <Lanes L, class Kind>
Vec4<Float<L>> nearest(const Sampler<L, Kind>& sampler, const Image<L>& image,
                       const Lookup<L>& lookup) {
  if (has_border(sampler.state)) {
    return read_tap(sampler, image, lookup,
                    make_vec<2>([&](int axis) { return unwrapped_nearest(image, lookup, axis); }));
  }
  return apply_compare(sampler, lookup,
                       decode_texel(sampler.format, nearest_words(sampler, image, lookup)));
}

/// The lower left of four texels, unwrapped, and the weights of the far ones out of `weight_one`.
template <Lanes L>
struct Footprint {
  Vec2<Int<L>> texel;
  Vec2<Int<L>> weight;
};

/// With `stops_at_edges`, it goes no further than the centres of the outermost texels.
template <Lanes L>
Footprint<L> footprint(const Image<L>& image, const Lookup<L>& lookup,
                       bool stops_at_edges = false) {
  const Vec2<Int<L>> fixed = make_vec<2>([&](int axis) {
    constexpr float half_texel = 0.5F * weight_one;
    const Float<L> size = to_float(image.size[axis] << weight_bits);
    const Float<L> scaled = lookup.uv[axis] * size;
    return round_to_int(stops_at_edges ? at_most(at_least(scaled, half_texel), size - half_texel)
                                       : limit(scaled, max_texel_coordinate * weight_one)) -
           weight_one / 2;
  });
  return {{apply_offset(lookup, 0, fixed.x >> weight_bits),
           apply_offset(lookup, 1, fixed.y >> weight_bits)},
          {fixed.x & (weight_one - 1), fixed.y & (weight_one - 1)}};
}

template <class Value, Lanes L>
Value lerp(const Value& a, const Value& b, const Int<L>& weight) {
  const Float<L> fraction = to_float(weight) * (1.0F / weight_one);
  return select(weight == 0, a, fma(b - a, fraction, a));
}

/// Each channel times `weight_one`. Two channels share each multiplication.
template <Lanes L>
Vec4<UInt<L>> lerp_rgba8(const UInt<L>& a, const UInt<L>& b, const Int<L>& weight) {
  const UInt<L> far = as_uint(weight);
  const UInt<L> near = weight_one - far;
  const UInt<L> red_blue = (a & 0x00ff00ffU) * near + (b & 0x00ff00ffU) * far;
  const UInt<L> green_alpha = ((a >> 8) & 0x00ff00ffU) * near + ((b >> 8) & 0x00ff00ffU) * far;
  return {red_blue & 0xffffU, green_alpha & 0xffffU, red_blue >> 16, green_alpha >> 16};
}

template <Lanes L>
Vec4<Float<L>> mix_rgba8(const UInt<L>& a, const UInt<L>& b, const Int<L>& weight) {
  const Vec4<UInt<L>> sum = lerp_rgba8(a, b, weight);
  return make_vec<4>([&](int i) { return divide_by_255(as_int(sum[i]), 0x1p-8F); });
}

template <Lanes L, class Kind>
bool filters_in_integers(const Sampler<L, Kind>& sampler, const Lookup<L>& lookup) {
  return sampler.format == Format::Rgba8 && !lookup.reference && !has_border(sampler.state);
}

template <Lanes L, class Kind>
Vec4<Float<L>> bilinear_rgba8(const Sampler<L, Kind>& sampler, const Image<L>& image,
                              const Lookup<L>& lookup) {
  // Clamping the place gives what clamping each texel would, since the mix is exact.
  const bool clamps = sampler.state.wrap_s == Wrap::ClampToEdge &&
                      sampler.state.wrap_t == Wrap::ClampToEdge && !lookup.offset;
  const Footprint<L> taps = footprint(image, lookup, clamps);
  const Mask<L> horizontal = taps.weight.y == 0;
  const Vec2<Int<L>> low = clamps ? taps.texel : wrap(sampler, taps.texel, image.size);
  const Vec2<Int<L>> apart =
      clamps ? Vec2<Int<L>>{1, 1} : wrap(sampler, taps.texel + 1, image.size) - low;
  const Int<L> index = index_of(sampler, image, low);
  const Int<L> up = select(horizontal, 0, apart.y * sampler.row_stride);
  const Int<L> above = index + up;
  const auto load = [&](const Int<L>& at) { return load_consecutive(sampler, at); };

  // Separable blurs sample between two texels along one axis only.
  const Int<L> neighbour = index + select(horizontal, apart.x, up);
  const auto two_taps = [&] {
    return mix_rgba8(load(index), load(neighbour), taps.weight.x | taps.weight.y);
  };

  const auto load_corners = [&] {
    return Vec4<UInt<L>>{load(index), load(index + 1), load(above), load(above + 1)};
  };
  const auto gather_corners = [&] {
    return if_all(
        apart.x == 1, [&] { return gather_square(sampler, index, above); },
        [&] {
          return Vec4<UInt<L>>{gather(sampler, index), gather(sampler, index + apart.x),
                               gather(sampler, above), gather(sampler, above + apart.x)};
        });
  };
  const Mask<L> in_one_row = is_aligned(sampler, index);
  const auto four_taps = [&] {
    const Vec4<UInt<L>> corners = if_all(in_one_row & is_aligned(sampler, above) & (apart.x == 1),
                                         load_corners, gather_corners);
    const Vec4<UInt<L>> lower = lerp_rgba8(corners.x, corners.y, taps.weight.x);
    const Vec4<UInt<L>> upper = lerp_rgba8(corners.z, corners.w, taps.weight.x);
    const UInt<L> far = as_uint(taps.weight.y);
    const Vec4<UInt<L>> sum = lower * (weight_one - far) + upper * far;
    return make_vec<4>([&](int i) { return divide_by_255(as_int(sum[i]), 0x1p-16F); });
  };

  return if_all(in_one_row & (horizontal | (taps.weight.x == 0)) & is_aligned(sampler, neighbour),
                two_taps, four_taps);
}

template <Lanes L, class Kind>
Vec4<Float<L>> bilinear(const Sampler<L, Kind>& sampler, const Image<L>& image,
                        const Lookup<L>& lookup) {
  if (filters_in_integers(sampler, lookup)) return bilinear_rgba8(sampler, image, lookup);
  const Footprint<L> taps = footprint(image, lookup);
  const auto mix_taps = [&](const auto& read) {
    const auto row = [&](int up) {
      const auto left = read(0, up);
      return lerp(left, read(1, up), taps.weight.x);
    };
    const auto lower = row(0);
    return lerp(lower, row(1), taps.weight.y);
  };
  const auto anywhere = [&] {
    return mix_taps([&](int right, int up) {
      return read_tap(sampler, image, lookup, taps.texel + Vec2<int>{right, up});
    });
  };
  if (!lookup.reference || !is_depth(sampler.format)) return anywhere();

  // A shadow map is seldom read at its edge, and never in step with the screen.
  const auto inside = [&] {
    const Int<L> index = index_of(sampler, image, taps.texel);
    const Vec4<UInt<L>> words = gather_square(sampler, index, index + sampler.row_stride);
    const Float<L> share = mix_taps([&](int right, int up) {
      return apply_compare(sampler, lookup, {from_bits(words[2 * up + right])}).x;
    });
    return Vec4<Float<L>>{share, 0.0F, 0.0F, 1.0F};
  };
  return if_all(contains(image.size - 1, taps.texel), inside, anywhere);
}

template <Filter SamplerState::* mode, Lanes L, class Kind>
Vec4<Float<L>> filter(const Sampler<L, Kind>& sampler, const Image<L>& image,
                      const Lookup<L>& lookup) {
  return sampler.state.*mode == Filter::Nearest || sampler.format == Format::R32i
             ? nearest(sampler, image, lookup)
             : bilinear(sampler, image, lookup);
}

}  // namespace sampling
}  // namespace ingot
