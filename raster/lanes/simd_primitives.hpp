// The few operations that xsimd lacks, or rounds differently from one CPU to the next. Each has
// a plain loop as its definition, and an instruction where the build's CPU has an exact one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "raster/lanes/op.hpp"

namespace ingot::simd {

using Floats = xsimd::batch<float>;
using Ints = xsimd::batch<std::int32_t>;
using UInts = xsimd::batch<std::uint32_t>;
using Bools = xsimd::batch_bool<float>;
using IntBools = xsimd::batch_bool<std::int32_t>;

inline constexpr int width = static_cast<int>(Floats::size);
using Words = std::array<std::uint32_t, width>;

/// `op` by its definition, a lane at a time.
template <Op op, class Result, class... Batches>
Result each_lane(const Batches&... operands) {
  Words result{};
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = evaluate(op, std::bit_cast<Words>(operands)[i]...);
  }
  return std::bit_cast<Result>(result);
}

// NOLINTBEGIN(portability-simd-intrinsics)
// clang-format off
#if defined(__AVX512F__)

inline Floats fma(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
inline Floats lesser(Floats a, Floats b) { return _mm512_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm512_max_ps(a, b); }
inline Floats floor(Floats a) { return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEG_INF); }
inline Floats round_even(Floats a) { return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEAREST_INT); }
inline Ints truncate_to_int(Floats a) { return _mm512_cvttps_epi32(a); }
inline Ints round_to_int(Floats a) { return _mm512_cvtps_epi32(a); }
inline Floats even_lanes(Floats a) { return _mm512_moveldup_ps(a); }
inline Floats odd_lanes(Floats a) { return _mm512_movehdup_ps(a); }
inline std::int32_t first_lane(Ints a) { return _mm512_cvtsi512_si32(a); }
inline Ints gather(const std::uint32_t* words, Ints index) { return _mm512_i32gather_epi32(index, words, 4); }
inline std::uint32_t lane_bits(Bools a) { return a.data; }
inline Ints load_first(const std::uint32_t* words, int count) { return _mm512_maskz_loadu_epi32((1U << count) - 1, words); }
inline void store_first(std::uint32_t* words, int count, Ints a) { _mm512_mask_storeu_epi32(words, (1U << count) - 1, a); }

#elif defined(__AVX2__) && defined(__FMA__)

inline Floats fma(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats floor(Floats a) { return _mm256_floor_ps(a); }
inline Floats round_even(Floats a) { return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT); }
inline Ints truncate_to_int(Floats a) { return _mm256_cvttps_epi32(a); }
inline Ints round_to_int(Floats a) { return _mm256_cvtps_epi32(a); }
inline Floats even_lanes(Floats a) { return _mm256_moveldup_ps(a); }
inline Floats odd_lanes(Floats a) { return _mm256_movehdup_ps(a); }
inline std::int32_t first_lane(Ints a) { return _mm256_cvtsi256_si32(a); }
/// By plain loads, which beat the gather instructions on AMD's cores.
inline Ints gather(const std::uint32_t* words, Ints index) {
  const auto at = std::bit_cast<std::array<std::uint64_t, 4>>(index);
  const auto low = [&](int i) { return static_cast<int>(words[static_cast<std::uint32_t>(at[i])]); };
  const auto high = [&](int i) { return static_cast<int>(words[at[i] >> 32]); };
  return _mm256_setr_epi32(low(0), high(0), low(1), high(1), low(2), high(2), low(3), high(3));
}
inline std::uint32_t lane_bits(Bools a) { return _mm256_movemask_ps(a); }
inline __m256i first_lanes(int count) { return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)); }
inline Ints load_first(const std::uint32_t* words, int count) { return _mm256_maskload_epi32(reinterpret_cast<const int*>(words), first_lanes(count)); }
inline void store_first(std::uint32_t* words, int count, Ints a) { _mm256_maskstore_epi32(reinterpret_cast<int*>(words), first_lanes(count), a); }

#else

#if defined(__aarch64__)
inline Floats fma(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
inline Floats floor(Floats a) { return vrndmq_f32(a); }
inline Floats round_even(Floats a) { return vrndnq_f32(a); }
/// ARM's conversions saturate, and make 0 of a NaN.
inline Ints if_it_fits(Floats a, int32x4_t converted) { return vbslq_s32(vcltq_f32(a, vdupq_n_f32(0x1p31F)), converted, vdupq_n_s32(INT32_MIN)); }
inline Ints truncate_to_int(Floats a) { return if_it_fits(a, vcvtq_s32_f32(a)); }
inline Ints round_to_int(Floats a) { return if_it_fits(a, vcvtnq_s32_f32(a)); }
#else
inline Floats fma(Floats a, Floats b, Floats c) { return each_lane<Op::Fma, Floats>(a, b, c); }
inline Floats floor(Floats a) { return each_lane<Op::Floor, Floats>(a); }
inline Floats round_even(Floats a) { return each_lane<Op::RoundEven, Floats>(a); }
inline Ints truncate_to_int(Floats a) { return each_lane<Op::TruncateToInt, Ints>(a); }
inline Ints round_to_int(Floats a) { return each_lane<Op::RoundToInt, Ints>(a); }
#endif
inline Floats lesser(Floats a, Floats b) { return xsimd::select(a < b, a, b); }
inline Floats greater(Floats a, Floats b) { return xsimd::select(a > b, a, b); }
inline std::int32_t first_lane(Ints a) { return static_cast<std::int32_t>(std::bit_cast<Words>(a)[0]); }
// clang-format on

inline Floats even_lanes(Floats a) {
  auto words = std::bit_cast<Words>(a);
  for (std::size_t i = 0; i < words.size(); i += 2) words[i + 1] = words[i];
  return std::bit_cast<Floats>(words);
}
inline Floats odd_lanes(Floats a) {
  auto words = std::bit_cast<Words>(a);
  for (std::size_t i = 0; i < words.size(); i += 2) words[i] = words[i + 1];
  return std::bit_cast<Floats>(words);
}
inline Ints gather(const std::uint32_t* words, Ints index) {
  auto result = std::bit_cast<Words>(index);
  for (std::uint32_t& word : result) word = words[word];
  return std::bit_cast<Ints>(result);
}
inline Ints load_first(const std::uint32_t* words, int count) {
  Words result{};
  std::copy_n(words, count, result.begin());
  return std::bit_cast<Ints>(result);
}
inline void store_first(std::uint32_t* words, int count, Ints a) {
  std::copy_n(std::bit_cast<Words>(a).begin(), count, words);
}
inline std::uint32_t lane_bits(Bools a) {
  const auto words = std::bit_cast<Words>(xsimd::select(a, Floats(-1.0F), Floats(0.0F)));
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < words.size(); ++i) bits |= words[i] >> 31 << i;
  return bits;
}

#endif

// On ARM, xsimd only refines estimates of these two. Never divide `Floats` with the operator.
#if defined(__aarch64__)
inline Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
inline Floats sqrt(Floats a) { return vsqrtq_f32(a); }
#else
inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats sqrt(Floats a) { return xsimd::sqrt(a); }
#endif

inline Ints select(IntBools mask, Ints yes, Ints no) {
#if defined(__AVX512F__)
  // g++ cannot compile that of xsimd 8 without optimisation.
  return _mm512_mask_blend_epi32(mask.data, no.data, yes.data);
#else
  return xsimd::select(mask, yes, no);
#endif
}

/// The word at each index, and the word after it.
inline std::pair<Ints, Ints> gather_pairs(const std::uint32_t* words, Ints index) {
#if defined(__AVX2__) && defined(__FMA__) && !defined(__AVX512F__)
  // Plain loads, which beat the gather instructions on AMD's cores.
  const auto at = std::bit_cast<std::array<std::uint64_t, 4>>(index);
  const auto two_pairs = [&](std::uint64_t places) {
    const __m128 first =
        _mm_castsi128_ps(_mm_loadu_si64(words + static_cast<std::uint32_t>(places)));
    return _mm_loadh_pi(first, reinterpret_cast<const __m64*>(words + (places >> 32)));
  };
  const __m256 a = _mm256_set_m128(two_pairs(at[2]), two_pairs(at[0]));
  const __m256 b = _mm256_set_m128(two_pairs(at[3]), two_pairs(at[1]));
  return {_mm256_castps_si256(_mm256_shuffle_ps(a, b, 0b10'00'10'00)),
          _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0b11'01'11'01))};
#else
  return {gather(words, index), gather(words + 1, index)};
#endif
}
// clang-format on
// NOLINTEND(portability-simd-intrinsics)

}  // namespace ingot::simd
