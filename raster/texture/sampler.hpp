// GLSL's texture functions, written once for every lane type.
#pragma once

#include "raster/math/polynomial.hpp"
#include "raster/texture/filter.hpp"

namespace ingot {

/// From the derivatives of uv. Callers can skip it, and pass 0, unless `state.needs_lod()`.
template <Lanes L, class Kind>
Float<L> level_of_detail(const Sampler<L, Kind>& sampler, const Vec2<Float<L>>& uv_dx,
                         const Vec2<Float<L>>& uv_dy) {
  const auto squared_texels = [&](const Vec2<Float<L>>& gradient) {
    const Vec2<Float<L>> texels = gradient * to_float(sampler.size);
    return fma(texels.x, texels.x, texels.y * texels.y);
  };
  const Float<L> longer =
      at_least(squared_texels(uv_dx), at_least(squared_texels(uv_dy), 0x1p-64F));
  // A cubic log2, exact at powers of two and within 0.001: a level's weight has only eight bits.
  const Int<L> bits = as_int(raw_bits(longer));
  const Float<L> fraction = to_float(bits & 0x7fffff) * 0x1p-23F;
  return fma(polynomial(fraction, 0.7114F, -0.291F, 0.0796F), fraction,
             to_float((bits >> 23) - 127) * 0.5F);
}

/// The level, fractional under linear mip filtering, that `lod` reads: textureQueryLod's x.
template <Lanes L, class Kind>
Float<L> level_accessed(const Sampler<L, Kind>& sampler, const Float<L>& lod) {
  if (sampler.state.mip_filter == MipFilter::None) return 0.0F;
  const Float<L> level = at_most(at_least(lod, 0.0F), to_float(sampler.levels - 1));
  return sampler.state.mip_filter == MipFilter::Linear ? level : abs(floor(0.5F - level));
}

/// textureLod, with `lod` including any bias.
template <Lanes L, class Kind>
Vec4<Float<L>> sample(const Sampler<L, Kind>& sampler, const Lookup<L>& lookup,
                      const Float<L>& lod) {
  using namespace sampling;  // NOLINT(google-build-using-namespace)
  const auto magnified = [&] {
    return filter<&SamplerState::mag_filter>(sampler, base_level(sampler), lookup);
  };
  if (!sampler.state.needs_lod()) return magnified();

  const auto minified = [&] {
    if (sampler.state.mip_filter == MipFilter::None)
      return filter<&SamplerState::min_filter>(sampler, base_level(sampler), lookup);
    const Int<L> fixed = round_to_int(level_accessed(sampler, lod) * float{weight_one});
    const Int<L> level = fixed >> weight_bits;
    const Image<L> finer = mip_level(sampler, level);
    if (sampler.state.mip_filter == MipFilter::Nearest)
      return filter<&SamplerState::min_filter>(sampler, finer, lookup);
    const Image<L> coarser = mip_level(sampler, min(level + 1, sampler.levels - 1));
    const Int<L> weight = fixed & (weight_one - 1);
    if (sampler.state.min_filter == Filter::Nearest && filters_in_integers(sampler, lookup)) {
      const UInt<L> first = nearest_words(sampler, finer, lookup).x;
      return mix_rgba8(first, nearest_words(sampler, coarser, lookup).x, weight);
    }
    const Vec4<Float<L>> first = filter<&SamplerState::min_filter>(sampler, finer, lookup);
    return lerp(first, filter<&SamplerState::min_filter>(sampler, coarser, lookup), weight);
  };
  return if_all(lod <= 0.0F, magnified, [&] {
    const Vec4<Float<L>> color = minified();
    return sampler.state.min_filter == sampler.state.mag_filter
               ? color
               : select(lod > 0.0F, color, magnified());
  });
}

/// Level 0 of the face that `direction` points at (OpenGL 3.3, table 3.19).
template <Lanes L>
Vec4<Float<L>> sample_cube(Sampler<L> sampler, const Vec3<Float<L>>& direction) {
  const Vec3<Float<L>> extent = abs(direction);
  const Mask<L> on_z = (extent.z >= extent.x) & (extent.z >= extent.y);
  const Mask<L> on_y = (!on_z) & (extent.y >= extent.x);
  const Float<L> major = select(on_z, direction.z, select(on_y, direction.y, direction.x));
  const Mask<L> negative = major < 0.0F;
  const auto flipped = [&](const Float<L>& x) { return select(negative, -x, x); };
  const Vec2<Float<L>> on_face{
      select(on_z, flipped(direction.x), select(on_y, direction.x, flipped(-direction.z))),
      select(on_y, flipped(direction.z), -direction.y)};
  const Int<L> face = select(on_z, 4, select(on_y, 2, 0)) + select(negative, 1, 0);

  const Int<L> face_rows = max(sampler.size.y / 6, 1);
  const sampling::Image<L> image{{sampler.size.x, face_rows},
                                 min(face * face_rows, sampler.size.y - face_rows)};
  sampler.state.wrap_s = sampler.state.wrap_t = Wrap::ClampToEdge;
  sampler.is_power_of_two = false;
  return sampling::filter<&SamplerState::mag_filter>(sampler, image,
                                                     {.uv = on_face / abs(major) * 0.5F + 0.5F});
}

/// textureGather: one component of the four texels that bilinear filtering of level 0 would read.
template <Lanes L, class Kind>
Vec4<Float<L>> gather_texels(const Sampler<L, Kind>& sampler, const Lookup<L>& lookup,
                             int component) {
  const sampling::Image<L> image = sampling::base_level(sampler);
  const Vec2<Int<L>> corner = sampling::footprint(image, lookup).texel;
  return make_vec<4>([&](int i) {
    const Vec2<int> step{i == 1 || i == 2 ? 1 : 0, i < 2 ? 1 : 0};
    return sampling::read_tap(sampler, image, lookup, corner + step)[component];
  });
}

/// Zero outside the image or its levels. An R32i texel's bits are in x.
template <Lanes L, class Kind>
Vec4<Float<L>> texel_fetch(const Sampler<L, Kind>& sampler, const Vec2<Int<L>>& texel,
                           const Int<L>& level) {
  const Mask<L> has_level = as_uint(level) < as_uint(sampler.levels);
  const sampling::Image<L> image = sampling::mip_level(sampler, select(has_level, level, 0));
  const Vec2<Int<L>> confined = sampling::confine(image.size, texel);
  const Mask<L> inside = (confined.x == texel.x) & ((confined.y == texel.y) & has_level);
  const Vec4<UInt<L>> words =
      sampling::read_words(sampler, sampling::index_of(sampler, image, confined));
  if (sampler.format == Format::Rgba8) return unpack_rgba8(select(inside, words.x, 0U));
  return select(inside, decode_texel(sampler.format, words), 0.0F);
}

/// texelFetch of a buffer texture.
template <Lanes L, class Kind>
Vec4<Float<L>> buffer_fetch(const Sampler<L, Kind>& sampler, const Int<L>& index) {
  const Int<L> row = index / sampler.size.x;
  return texel_fetch(sampler, {index - row * sampler.size.x, row}, Int<L>(0));
}

/// Zero for a level that the texture lacks.
template <Lanes L, class Kind>
Vec2<Int<L>> texture_size(const Sampler<L, Kind>& sampler, const Int<L>& level) {
  return select(as_uint(level) < as_uint(sampler.levels), sampling::mip_level(sampler, level).size,
                0);
}

}  // namespace ingot
