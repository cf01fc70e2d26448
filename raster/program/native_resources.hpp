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

  /// Chosen once, for the format and state. The last two read level 0.
  SimdRead<Vec2<Float<Simd>>> simd_sample;
  SimdRead<Lookup<Simd>> simd_look_up;
  SimdRead<Vec2<Int<Simd>>> simd_fetch;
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
  return sampler.simd_sample(sampler, uv);
}

/// With an explicit level, and through `lookup` an offset or a depth comparison.
template <Lanes L>
Vec4<Float<L>> texture_lod(const BoundSampler& sampler, const Lookup<L>& lookup,
                           const Float<L>& lod);

template <Lanes L>
Vec4<Float<L>> texture_fetch(const BoundSampler& sampler, const Vec2<Int<L>>& texel, int level = 0);

}  // namespace ingot
