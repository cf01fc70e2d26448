// What a native stage reads: textures, through GLSL's functions, and uniforms.
#pragma once

#include <bit>
#include <string_view>

#include "raster/lanes/simd.hpp"
#include "raster/program/resources.hpp"
#include "raster/texture/sampler.hpp"

namespace ingot {

/// A stage's handle on a sampler of its draw.
struct BoundSampler : Sampler<Scalar> {
  template <class Place>
  using SimdRead = Vec4<Float<Simd>> (*)(const BoundSampler&, const Place&);

  /// The texture must outlive it.
  BoundSampler(const Texture& texture, const SamplerState& sampler_state);

  /// Whether `texture_rgba8` may read it.
  [[nodiscard]] bool is_plain_rgba8() const { return is_plain_rgba8_; }

  /// Chosen once, for the format and state. The last two read level 0.
  SimdRead<Vec2<Float<Simd>>> simd_sample;
  SimdRead<Lookup<Simd>> simd_look_up;
  SimdRead<Vec2<Int<Simd>>> simd_fetch;

 private:
  bool is_plain_rgba8_ = SamplerKind(*this) == SamplerKind{};
};

template <Lanes L, class Kind>
Sampler<L, Kind> in_lanes(const BoundSampler& sampler, const Kind& its_kind) {
  const Vec2<int> size{value_of(sampler.size.x), value_of(sampler.size.y)};
  return {its_kind,
          sampler.words,
          broadcast<L>(size),
          value_of(sampler.levels),
          value_of(sampler.row_stride),
          value_of(sampler.plane_stride),
          std::same_as<L, Simd> && is_power_of_two(size.x, size.y)};
}

/// While it lives, `Quad` lanes tally one lookup in place of the sampler's arithmetic.
template <Lanes L>
class TalliedLookup {
 public:
  TalliedLookup(const BoundSampler& /*sampler*/, bool /*is_filtered*/) {}
};

template <>
class TalliedLookup<Quad> {
 public:
  TalliedLookup(const BoundSampler& sampler, bool is_filtered);
  ~TalliedLookup() { Quad::tally = after_; }
  TalliedLookup(const TalliedLookup&) = delete;
  TalliedLookup& operator=(const TalliedLookup&) = delete;

 private:
  QuadTally after_ = Quad::tally;
};

inline BoundSampler bind_sampler(const Resources& resources, std::string_view name) {
  const Sampler2D& sampler = resources.sampler(name);
  return {sampler.texture, sampler.state};
}

/// Reads a float, an integer or a vector of them at a std140 byte offset of a block.
template <class T>
T read_uniform(const Resources& resources, std::string_view block, int offset_bytes) {
  if constexpr (detail::vec_size<T> > 0) {
    return make_vec<T::size()>([&](int i) {
      return read_uniform<decltype(T::x)>(resources, block, offset_bytes + 4 * i);
    });
  } else {
    return std::bit_cast<T>(resources.uniform_word(block, offset_bytes));
  }
}

/// Finds the level of detail from derivatives, so a vertex stage uses `texture_lod` instead.
Vec4<Float<Quad>> texture(const BoundSampler& sampler, const Vec2<Float<Quad>>& uv);
inline Vec4<Float<Simd>> texture(const BoundSampler& sampler, const Vec2<Float<Simd>>& uv) {
  // A copy, or whatever holds `uv` would have to be kept in memory.
  return sampler.simd_sample(sampler, Vec2<Float<Simd>>(uv));
}

/// RGBA8, nearest and clamped, as most targets are read.
struct PlainRgba8 {
  static constexpr Format format = Format::Rgba8;
  static constexpr SamplerState state{};
};

/// What `texture` would unpack, for a stage that mostly moves texels. See `is_plain_rgba8`.
template <Lanes L>
UInt<L> texture_rgba8(const BoundSampler& sampler, const Vec2<Float<L>>& uv) {
  const TalliedLookup<L> tallied(sampler, true);
  const Sampler<L, PlainRgba8> plain = in_lanes<L>(sampler, PlainRgba8{});
  return sampling::nearest_words(plain, sampling::base_level(plain), {.uv = uv}).x;
}

/// With an explicit level, and through `lookup` an offset or a depth comparison.
template <Lanes L>
Vec4<Float<L>> texture_lod(const BoundSampler& sampler, const Lookup<L>& lookup,
                           const Float<L>& lod);

template <Lanes L>
Vec4<Float<L>> texture_fetch(const BoundSampler& sampler, const Vec2<Int<L>>& texel, int level = 0);

}  // namespace ingot
