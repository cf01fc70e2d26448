#include "raster/program/native_resources.hpp"

namespace ingot {
namespace {

/// Callers that pass a constant format or state get code for just that, as the JIT would make.
template <Lanes L>
Sampler<L> in_lanes(const BoundSampler& sampler, Format format, const SamplerState& state) {
  const Vec2<int> size{value_of(sampler.size.x), value_of(sampler.size.y)};
  return {format,
          state,
          sampler.words,
          broadcast<L>(size),
          value_of(sampler.levels),
          value_of(sampler.row_stride),
          value_of(sampler.plane_stride),
          std::same_as<L, Simd> && is_power_of_two(size.x, size.y)};
}

template <Lanes L>
Sampler<L> in_lanes(const BoundSampler& sampler) {
  return in_lanes<L>(sampler, sampler.format, sampler.state);
}

template <Lanes L>
Vec4<Float<L>> sample_at_derivatives(const Sampler<L>& sampler, const Vec2<Float<L>>& uv) {
  const Float<L> lod =
      sampler.state.needs_lod() ? level_of_detail(sampler, dfdx(uv), dfdy(uv)) : 0.0F;
  return sample(sampler, {.uv = uv}, lod);
}

using SimdColor = Vec4<Float<Simd>>;

template <Format format, Filter filter, MipFilter mip_filter, Wrap wrap>
[[gnu::flatten, gnu::noinline]] SimdColor sample_with(const BoundSampler& sampler,
                                                      const Vec2<Float<Simd>>& uv) {
  static constexpr SamplerState state{filter, filter, mip_filter, wrap, wrap};
  return sample_at_derivatives(in_lanes<Simd>(sampler, format, state), uv);
}

template <Lanes L>
Vec4<Float<L>> sample_with_any_state(const BoundSampler& sampler, const Vec2<Float<L>>& uv) {
  return sample_at_derivatives(in_lanes<L>(sampler), uv);
}

template <Filter filter, MipFilter mip_filter>
BoundSampler::SimdSample rgba8_code(Wrap wrap) {
  return wrap == Wrap::Repeat ? sample_with<Format::Rgba8, filter, mip_filter, Wrap::Repeat>
                              : sample_with<Format::Rgba8, filter, mip_filter, Wrap::ClampToEdge>;
}

/// Render targets and pixel art have code of their own.
BoundSampler::SimdSample code_for(Format format, const SamplerState& state) {
  using enum Filter;
  const Wrap wrap = state.wrap_s;
  if (state.min_filter != state.mag_filter || wrap != state.wrap_t ||
      (wrap != Wrap::ClampToEdge && wrap != Wrap::Repeat)) {
    return sample_with_any_state<Simd>;
  }
  const auto is = [&](Filter filter, MipFilter mip) {
    return state.min_filter == filter && state.mip_filter == mip;
  };
  if (format == Format::Rgba8) {
    if (is(Nearest, MipFilter::None)) return rgba8_code<Nearest, MipFilter::None>(wrap);
    if (is(Linear, MipFilter::None)) return rgba8_code<Linear, MipFilter::None>(wrap);
    if (is(Nearest, MipFilter::Linear)) return rgba8_code<Nearest, MipFilter::Linear>(wrap);
  }
  if (is_depth(format) && is(Nearest, MipFilter::None) && wrap == Wrap::ClampToEdge) {
    return sample_with<Format::Depth32f, Nearest, MipFilter::None, Wrap::ClampToEdge>;
  }
  return sample_with_any_state<Simd>;
}

[[gnu::flatten, gnu::noinline]] SimdColor fetch_rgba8(const BoundSampler& sampler,
                                                      const Vec2<Int<Simd>>& texel) {
  return texel_fetch(in_lanes<Simd>(sampler, Format::Rgba8, {}), texel, Int<Simd>(0));
}

}  // namespace

BoundSampler::BoundSampler(const Texture& texture, const SamplerState& sampler_state)
    : Sampler<Scalar>(make_sampler<Scalar>(texture, sampler_state)),
      simd_sample(code_for(format, state)) {}

Vec4<Float<Quad>> texture(const BoundSampler& sampler, const Vec2<Float<Quad>>& uv) {
  return sample_with_any_state(sampler, uv);
}

template <Lanes L>
Vec4<Float<L>> texture_lod(const BoundSampler& sampler, const Lookup<L>& lookup,
                           const Float<L>& lod) {
  if (!sampler.state.needs_lod() && !lookup.offset && !lookup.reference)
    return texture(sampler, lookup.uv);
  return sample(in_lanes<L>(sampler), lookup, lod);
}

template <Lanes L>
Vec4<Float<L>> texture_fetch(const BoundSampler& sampler, const Vec2<Int<L>>& texel, int level) {
  if constexpr (std::same_as<L, Simd>) {
    if (sampler.format == Format::Rgba8 && level == 0) return fetch_rgba8(sampler, texel);
  }
  return texel_fetch(in_lanes<L>(sampler), texel, Int<L>(level));
}

template Vec4<Float<Simd>> texture_lod(const BoundSampler&, const Lookup<Simd>&,
                                       const Float<Simd>&);
template Vec4<Float<Quad>> texture_lod(const BoundSampler&, const Lookup<Quad>&,
                                       const Float<Quad>&);
template Vec4<Float<Simd>> texture_fetch(const BoundSampler&, const Vec2<Int<Simd>>&, int);
template Vec4<Float<Quad>> texture_fetch(const BoundSampler&, const Vec2<Int<Quad>>&, int);

}  // namespace ingot
