// What a `Variation` does to a shader's operations, written once for the JIT and native stages.
// A result depends on the operands alone, so equal expressions stay equal. With every knob at 0
// each function gives Ingot's own value.
#pragma once

#include <type_traits>

#include "raster/math/basic.hpp"
#include "raster/program/variation.hpp"
#include "raster/texture/texel_access.hpp"

namespace ingot {

/// Built-in functions, by the form of their error.
enum class Transcendental : std::uint8_t { Wave, Tangent, Arc, Exponential, Logarithm, Hyperbolic };

constexpr bool is_rounded(Op op) {
  return op == Op::AddFloat || op == Op::SubFloat || op == Op::MulFloat || op == Op::DivFloat ||
         op == Op::Fma || op == Op::Sqrt;
}

template <Lanes L>
class Varier {
  using F = Float<L>;

 public:
  /// `knobs` holds the words of a `Variation`.
  Varier(typename L::Memory knobs, Latitude latitude) : knobs_(knobs), latitude_(latitude) {}

  [[nodiscard]] bool is_fine() const { return latitude_ == Latitude::Fine; }

  [[nodiscard]] F knob(Knob which) const {
    const auto index = static_cast<std::uint32_t>(which);
    if constexpr (std::is_pointer_v<typename L::Memory>) {
      return std::bit_cast<float>(knobs_[index]);
    } else {
      return from_bits(UInt<L>::from_rep(L::gather(knobs_, L::constant(index))));
    }
  }
  [[nodiscard]] Mask<L> is_on(Knob which) const { return knob(which) != 0.0F; }

  /// The knob, negated for some values of `key` if there is a seed.
  [[nodiscard]] F wobble(Knob which, const F& key) const {
    const UInt<L> hash = raw_bits(key) * raw_bits(knob(Knob::Seed));
    return from_bits(raw_bits(knob(which)) ^ (hash & 0x80000000U));
  }

  /// An operation for which `is_rounded` holds. Only an inexact result moves, and by an ulp, which
  /// stands for any rounding mode and for a fused or reordered expression.
  [[nodiscard]] F rounded(Op op, const F& a, const F& b, const F& c) const {
    switch (op) {
      case Op::AddFloat:
        return sum(a, b);
      case Op::SubFloat:
        return sum(a, -b);
      case Op::MulFloat:
        return past(a * b, fma(a, b, -(a * b)), Knob::ProductBelow, Knob::ProductAbove);
      case Op::DivFloat:
        return select(is_on(Knob::Reciprocal), a * approximate(1.0F / b), a / b);
      case Op::Sqrt:
        return approximate(sqrt(a));
      default:
        return past(select(is_on(Knob::Unfused), a * b + c, fma(a, b, c)),
                    fma(a, b, c - fma(a, b, c)), Knob::SumBelow, Knob::SumAbove);
    }
  }

  /// `value`, unless this is a probe and it is undefined.
  template <class T>
  [[nodiscard]] Lane<T, L> undefined_if(const Mask<L>& condition, const Lane<T, L>& value) const {
    if (!is_fine()) return value;
    const Mask<L> replaced = condition & is_on(Knob::Probe);
    if constexpr (std::same_as<T, float>) {
      return select(replaced, knob(Knob::Garbage), value);
    } else {
      return select(replaced, Lane<T, L>::from_rep(round_to_int(knob(Knob::Garbage)).rep()), value);
    }
  }

  /// GPUs need not make a NaN, nor pass one on.
  [[nodiscard]] F undefined_if_nan(const F& value) const {
    return undefined_if(isnan(value), value);
  }

  /// From Ingot's `result` for the argument `x`.
  [[nodiscard]] F transcendental(Transcendental family, const F& result, const F& x) const {
    const F share = wobble(Knob::Function, result);
    const F angle_error = share * fma(abs(x), 0x1p-23F, 0x1p-11F);
    switch (family) {
      case Transcendental::Wave:
        return undefined_if_nan(at_least(-1.0F, at_most(1.0F, result + angle_error)));
      case Transcendental::Tangent:
        return undefined_if_nan(result + angle_error * fma(result, result, 1.0F));
      case Transcendental::Arc:
        return undefined_if_nan(fma(share, 0x1p-11F, result));
      case Transcendental::Exponential:
        return undefined_if_nan(exponential(result, 0.0F));
      case Transcendental::Logarithm: {
        const F error = select(is_whole_power(x), 0.0F, share * 0x1p-20F);
        return undefined_if(!(x > 0.0F), fma(result, 1.0F + error, error));
      }
      default:
        return undefined_if_nan(fma(result, fma(share, 0x1p-19F, 1.0F), share * 0x1p-19F));
    }
  }

  [[nodiscard]] F power(const F& result, const F& x, const F& y) const {
    return undefined_if(!((x > 0.0F) | ((x == 0.0F) & (y > 0.0F))), exponential(result, y));
  }

  /// One taken once for the quad is that of the other row, or of the other column.
  [[nodiscard]] F derivative(const F& own, const F& change_across) const {
    return is_fine() ? fma(knob(Knob::Derivative), change_across, own) : own;
  }

  /// Samplers hold a coordinate in eight bits below a texel of the level that they read, and some
  /// in sixteen in all. One GPU may do both, by the format.
  [[nodiscard]] Vec2<F> coordinate(const Vec2<F>& uv, const SamplerKind& kind,
                                   const Vec2<Int<L>>& size, const F& lod) const {
    Int<L> level = 0;
    if (kind.state.mip_filter != MipFilter::None)
      level = round_to_int(-floor(-at_most(at_least(lod, 0.0F), 15.0F)));
    const Vec2<F> step =
        0x1.4p-8F / to_float(max(Vec2<Int<L>>{size.x >> level, size.y >> level}, 1)) + 0x1.8p-16F;
    const Vec2<F> key = uv + static_cast<float>(kind.format) * 0.137F;
    return uv + Vec2<F>{wobble(Knob::TexelX, key.x), wobble(Knob::TexelY, key.y)} * step;
  }

  /// The largest partial derivative may stand for the gradient, under a rough logarithm.
  [[nodiscard]] F level(const F& lod, bool is_explicit) const {
    return lod + knob(Knob::Level) * (is_explicit ? 0x1p-4F : 0.625F);
  }

  /// What a sampling function read at `lod`. Depth comparisons vary by their coordinate alone.
  [[nodiscard]] Vec4<F> sampled(const Vec4<F>& color, const SamplerKind& kind, const F& lod) const {
    const SamplerState& state = kind.state;
    const bool is_bilinear =
        state.min_filter == Filter::Linear || state.mag_filter == Filter::Linear;
    const bool mixes_levels = state.mip_filter == MipFilter::Linear;
    if (!is_bilinear && !mixes_levels) return fetched(color, kind.format);
    const F interpolations =
        (is_bilinear ? 2.0F : 0.0F) + (mixes_levels ? select(lod > 0.0F, 1.0F, 0.0F) : F());
    return make_vec<4>([&](int i) {
      const F share = wobble(Knob::Filter, color[i]) * interpolations;
      if (kind.format == Format::R16f || kind.format == Format::Rgba16f) {
        return color[i] * fma(share, 0x1p-11F, 1.0F);
      }
      if (kind.format != Format::Rgba8) return color[i];
      // Each interpolation in bytes may truncate or round. Taps that are all 0 or 255 stay so.
      const F moved = saturate(fma(at_most(share, share * 0.5F), 1.0F / 255, color[i]));
      return select((color[i] > 0.0F) & (color[i] < 1.0F), moved, color[i]);
    });
  }

  [[nodiscard]] Vec4<F> fetched(const Vec4<F>& color, Format format) const {
    if (!is_fine() || format != Format::Rgba8) return color;
    return select(is_on(Knob::ByteScale), round_even(color * 255.0F) * (1.0F / 255), color);
  }

  /// texelFetch of a level that is `size` large.
  [[nodiscard]] Vec4<F> fetched(const Vec4<F>& color, Format format, const Vec2<Int<L>>& texel,
                                const Vec2<Int<L>>& size) const {
    const Vec4<F> read = fetched(color, format);
    const Mask<L> outside = !sampling::contains(size, texel);
    return make_vec<4>([&](int i) { return undefined_if(outside, read[i]); });
  }

  /// A colour on its way to a target. A blender may round its source before it uses it.
  [[nodiscard]] F output(const F& value, Format format, bool is_blended) const {
    F color = undefined_if_nan(value);
    const F share = wobble(Knob::Output, color);
    if (format == Format::Rgba8) return fma(share, (is_blended ? 0.6F : 0.1F) / 255, color);
    if (format != Format::R16f && format != Format::Rgba16f) return color;
    // Just under half a step, so that it rounds to the half below it or the one above.
    const F binade = from_bits(raw_bits(color) & 0x7f800000U);
    return fma(share * 0x1.ffp-12F, at_most(at_least(binade, 0x1p-14F), 0x1p15F), color);
  }

 private:
  /// Also zero and infinity. Hardware is exact for them, and packs rely on it.
  static Mask<L> is_whole_power(const F& x) { return (raw_bits(x) & 0x7fffffU) == 0U; }

  [[nodiscard]] F past(const F& value, const F& remainder, Knob if_below, Knob if_above) const {
    const Int<L> ulps = select(remainder > 0.0F, round_to_int(knob(if_below)),
                               select(remainder < 0.0F, round_to_int(knob(if_above)), 0));
    return from_bits(as_int(raw_bits(value)) + ulps);
  }

  [[nodiscard]] F sum(const F& a, const F& b) const {
    const F total = a + b;
    const F from_b = total - a;
    return past(total, (a - (total - from_b)) + (b - from_b), Knob::SumBelow, Knob::SumAbove);
  }

  [[nodiscard]] F approximate(const F& x) const {
    const Int<L> ulps = select(is_whole_power(x) | isnan(x), 0, round_to_int(knob(Knob::Quotient)));
    return from_bits(as_int(raw_bits(x)) + ulps);
  }

  /// The error grows with the result's exponent, and in pow with the power too.
  [[nodiscard]] F exponential(const F& result, const F& y) const {
    const F exponent = to_float(abs(as_int((raw_bits(result) >> 23) & 255U) - 127));
    const F error = wobble(Knob::Function, result) * 0x1p-21F * (2.0F + exponent + abs(y));
    return select(is_whole_power(result), result, fma(result, error, result));
  }

  typename L::Memory knobs_;
  Latitude latitude_;
};

}  // namespace ingot
