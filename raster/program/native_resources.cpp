#include "raster/program/native_resources.hpp"

namespace ingot {
namespace {

template <Lanes L>
Sampler<L> in_lanes(const BoundSampler& sampler, Format format, const SamplerState& state) {
  return {format,
          state,
          sampler.words,
          {value_of(sampler.size.x), value_of(sampler.size.y)},
          value_of(sampler.levels),
          value_of(sampler.row_stride),
          value_of(sampler.plane_stride)};
}

template <Lanes L>
Sampler<L> in_lanes(const BoundSampler& sampler) {
  return in_lanes<L>(sampler, sampler.format, sampler.state);
}

/// The general code with the state of a render target compiled in, as the JIT would have it.
template <Format format, Filter filter, Lanes L>
[[gnu::flatten, gnu::noinline]] Vec4<Float<L>> sample_target(const BoundSampler& bound,
                                                             const Vec2<Float<L>>& uv) {
  const Sampler<L> sampler = in_lanes<L>(bound, format, {});
  if constexpr (filter == Filter::Nearest) {
    return sampling::nearest(sampler, sampling::base_level(sampler), {.uv = uv});
  } else {
    const sampling::Image<L> image = sampling::base_level(sampler);
    return sampling::bilinear_rgba8(sampler, image, sampling::footprint(image, {.uv = uv}));
  }
}

}  // namespace

template <Lanes L>
Vec4<Float<L>> texture(const BoundSampler& sampler, const Vec2<Float<L>>& uv) {
  const SamplerState& state = sampler.state;
  if (state.needs_lod()) {
    return texture_lod<L>(sampler, {.uv = uv},
                          level_of_detail(in_lanes<L>(sampler), dfdx(uv), dfdy(uv)));
  }
  if constexpr (std::same_as<L, Simd>) {
    if (state.wrap_s == Wrap::ClampToEdge && state.wrap_t == Wrap::ClampToEdge) {
      const bool is_nearest = state.mag_filter == Filter::Nearest;
      if (sampler.format == Format::Rgba8) {
        return is_nearest ? sample_target<Format::Rgba8, Filter::Nearest>(sampler, uv)
                          : sample_target<Format::Rgba8, Filter::Linear>(sampler, uv);
      }
      if (is_nearest && is_depth(sampler.format)) {
        return sample_target<Format::Depth32f, Filter::Nearest>(sampler, uv);
      }
    }
  }
  return texture_lod<L>(sampler, {.uv = uv}, 0.0F);
}

template <Lanes L>
Vec4<Float<L>> texture_lod(const BoundSampler& sampler, const Lookup<L>& lookup,
                           const Float<L>& lod) {
  return sample(in_lanes<L>(sampler), lookup, lod);
}

template <Lanes L>
Vec4<Float<L>> texture_fetch(const BoundSampler& sampler, const Vec2<Int<L>>& texel, int level) {
  return texel_fetch(in_lanes<L>(sampler), texel, Int<L>(level));
}

template Vec4<Float<Simd>> texture(const BoundSampler&, const Vec2<Float<Simd>>&);
template Vec4<Float<Quad>> texture(const BoundSampler&, const Vec2<Float<Quad>>&);
template Vec4<Float<Simd>> texture_lod(const BoundSampler&, const Lookup<Simd>&,
                                       const Float<Simd>&);
template Vec4<Float<Quad>> texture_lod(const BoundSampler&, const Lookup<Quad>&,
                                       const Float<Quad>&);
template Vec4<Float<Simd>> texture_fetch(const BoundSampler&, const Vec2<Int<Simd>>&, int);
template Vec4<Float<Quad>> texture_fetch(const BoundSampler&, const Vec2<Int<Quad>>&, int);

}  // namespace ingot
