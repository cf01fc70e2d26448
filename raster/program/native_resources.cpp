#include "raster/program/native_resources.hpp"

#include <array>
#include <utility>

#include "raster/texture/traffic.hpp"

namespace ingot {
namespace {

constexpr SamplerKind kind(Format format, Filter filter, Wrap wrap = Wrap::ClampToEdge,
                           MipFilter mip_filter = MipFilter::None) {
  return {format, {filter, filter, mip_filter, wrap, wrap}};
}

constexpr SamplerKind with_white_border(SamplerKind result) {
  result.state.wrap_s = result.state.wrap_t = Wrap::ClampToBorder;
  result.state.border_color = {1, 1, 1, 1};
  return result;
}

/// Render targets, pixel art and shadow maps have code of their own, as the JIT would make.
constexpr std::array common_kinds{
    kind(Format::Rgba8, Filter::Nearest),
    kind(Format::Rgba8, Filter::Nearest, Wrap::Repeat),
    kind(Format::Rgba8, Filter::Linear),
    kind(Format::Rgba8, Filter::Linear, Wrap::Repeat),
    kind(Format::Rgba8, Filter::Nearest, Wrap::ClampToEdge, MipFilter::Linear),
    kind(Format::Rgba8, Filter::Nearest, Wrap::Repeat, MipFilter::Linear),
    kind(Format::R16f, Filter::Nearest),
    kind(Format::Rgba16f, Filter::Nearest),
    kind(Format::Rgba16f, Filter::Linear),
    kind(Format::R32f, Filter::Nearest),
    kind(Format::Depth24, Filter::Nearest),
    kind(Format::Depth32f, Filter::Nearest),
    with_white_border(kind(Format::Depth32f, Filter::Linear))};

template <std::size_t index>
struct CommonKind {
  static constexpr Format format = common_kinds[index].format;
  static constexpr SamplerState state = common_kinds[index].state;
};

template <Lanes L>
Sampler<L> of_any_kind(const BoundSampler& sampler) {
  return in_lanes<L, SamplerKind>(sampler, sampler);
}

template <Lanes L, class Kind>
Vec4<Float<L>> sample_at_derivatives(const Sampler<L, Kind>& sampler, const Vec2<Float<L>>& uv) {
  const Float<L> lod =
      sampler.state.needs_lod() ? level_of_detail(sampler, dfdx(uv), dfdy(uv)) : 0.0F;
  return sample(sampler, {.uv = uv}, lod);
}

using SimdColor = Vec4<Float<Simd>>;

template <class Kind>
struct CodeFor {
  [[gnu::flatten]] static SimdColor sample(const BoundSampler& sampler,
                                           const Vec2<Float<Simd>>& uv) {
    return sample_at_derivatives(in_lanes<Simd>(sampler, Kind{}), uv);
  }
  [[gnu::flatten]] static SimdColor look_up(const BoundSampler& sampler,
                                            const Lookup<Simd>& lookup) {
    return ingot::sample(in_lanes<Simd>(sampler, Kind{}), lookup, Float<Simd>(0.0F));
  }
  [[gnu::flatten]] static SimdColor fetch(const BoundSampler& sampler,
                                          const Vec2<Int<Simd>>& texel) {
    return texel_fetch(in_lanes<Simd>(sampler, Kind{}), texel, Int<Simd>(0));
  }

  static void offer(BoundSampler& sampler) {
    if constexpr (Kind::state == SamplerState{}) {
      if (sampler.format == Kind::format) sampler.simd_fetch = fetch;
    }
    if (sampler.format != Kind::format || sampler.state != Kind::state) return;
    if constexpr (sampling::has_border(Kind::state)) {
      sampler.simd_look_up = look_up;
    } else {
      sampler.simd_sample = sample;
    }
  }
};

}  // namespace

BoundSampler::BoundSampler(const Texture& texture, const SamplerState& sampler_state)
    : Sampler<Scalar>(make_sampler<Scalar>(texture, sampler_state)),
      simd_sample([](const BoundSampler& self, const Vec2<Float<Simd>>& uv) {
        return sample_at_derivatives(of_any_kind<Simd>(self), uv);
      }),
      simd_look_up([](const BoundSampler& self, const Lookup<Simd>& lookup) {
        return sample(of_any_kind<Simd>(self), lookup, Float<Simd>(0.0F));
      }),
      simd_fetch([](const BoundSampler& self, const Vec2<Int<Simd>>& texel) {
        return texel_fetch(of_any_kind<Simd>(self), texel, Int<Simd>(0));
      }) {
  [this]<std::size_t... index>(std::index_sequence<index...> /*indices*/) {
    (CodeFor<CommonKind<index>>::offer(*this), ...);
  }(std::make_index_sequence<common_kinds.size()>());
}

TalliedLookup<Quad>::TalliedLookup(const BoundSampler& sampler, bool is_filtered) {
  ++after_.texel_fetches;
  after_.bytes_read +=
      bytes_per_texel(sampler.format) * (is_filtered ? texels_per_lookup(sampler.state) : 1);
}

Vec4<Float<Quad>> texture(const BoundSampler& sampler, const Vec2<Float<Quad>>& uv) {
  const TalliedLookup<Quad> tallied(sampler, true);
  return sample_at_derivatives(of_any_kind<Quad>(sampler), uv);
}

template <Lanes L>
Vec4<Float<L>> texture_lod(const BoundSampler& sampler, const Lookup<L>& lookup,
                           const Float<L>& lod) {
  if constexpr (std::same_as<L, Simd>) {
    if (!sampler.state.needs_lod()) {
      return lookup.offset || lookup.reference ? sampler.simd_look_up(sampler, lookup)
                                               : texture(sampler, lookup.uv);
    }
  }
  const TalliedLookup<L> tallied(sampler, true);
  return sample(of_any_kind<L>(sampler), lookup, lod);
}

template <Lanes L>
Vec4<Float<L>> texture_fetch(const BoundSampler& sampler, const Vec2<Int<L>>& texel, int level) {
  if constexpr (std::same_as<L, Simd>) {
    if (level == 0) return sampler.simd_fetch(sampler, texel);
  }
  const TalliedLookup<L> tallied(sampler, false);
  return texel_fetch(of_any_kind<L>(sampler), texel, Int<L>(level));
}

template Vec4<Float<Simd>> texture_lod(const BoundSampler&, const Lookup<Simd>&,
                                       const Float<Simd>&);
template Vec4<Float<Quad>> texture_lod(const BoundSampler&, const Lookup<Quad>&,
                                       const Float<Quad>&);
template Vec4<Float<Simd>> texture_fetch(const BoundSampler&, const Vec2<Int<Simd>>&, int);
template Vec4<Float<Quad>> texture_fetch(const BoundSampler&, const Vec2<Int<Quad>>&, int);

}  // namespace ingot
