// The plain lane types: one invocation, and one 2x2 quad. They never take a fast path, so they
// are what the others are tested against.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "raster/lanes/lanes.hpp"

namespace ingot {

/// One invocation. Its derivatives are zero.
struct Scalar {
  template <class T>
  using Rep = std::uint32_t;
  using Memory = const std::uint32_t*;

  static std::uint32_t constant(float value) { return std::bit_cast<std::uint32_t>(value); }
  static std::uint32_t constant(std::integral auto value) {
    return static_cast<std::uint32_t>(value);
  }

  template <Op op, class... Reps>
  [[gnu::flatten]] static std::uint32_t apply(Reps... operands) {
    return evaluate(op, operands...);
  }

  static std::uint32_t gather(Memory words, std::uint32_t index) { return words[index]; }
  static std::uint32_t load_consecutive(Memory words, std::uint32_t index) { return words[index]; }
  static auto if_all(std::uint32_t /*condition*/, const auto& /*fast*/, const auto& general) {
    return general();
  }

  static bool any(std::uint32_t mask) { return mask != 0; }
};

/// The plain number that a scalar lane holds.
template <class T>
T value_of(const Lane<T, Scalar>& lane) {
  if constexpr (std::same_as<T, bool>) {
    return lane.rep() != 0;
  } else {
    return std::bit_cast<T>(lane.rep());
  }
}

/// What one thread's `Quad` lanes have done, for each lane. The profiler reads it around a native
/// stage, which so needs no third compilation.
struct QuadTally {
  std::uint64_t operations = 0;
  std::uint64_t texel_fetches = 0;
  std::uint64_t bytes_read = 0;
  /// Calls of `any_lane` on which the lanes disagreed.
  std::uint64_t divergent_tests = 0;
};

/// Four invocations in lock step: lower left, lower right, upper left, upper right.
struct Quad {
  using Words = std::array<std::uint32_t, 4>;
  template <class T>
  using Rep = Words;
  using Memory = const std::uint32_t*;
  static constexpr int columns = 2;
  static constinit inline thread_local QuadTally tally;

  static Words constant(auto value) {
    const std::uint32_t word = Scalar::constant(value);
    return {word, word, word, word};
  }

  template <Op op, class... Reps>
  static Words apply(const Words& first, const Reps&... rest) {
    constexpr bool is_free =
        op == Op::BitsToFloat || op == Op::FloatToBits || (op >= Op::MaskAnd && op <= Op::MaskNot);
    if constexpr (!is_free) ++tally.operations;
    Words result{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
      if constexpr (op == Op::DifferenceX || op == Op::DifferenceY) {
        constexpr std::size_t step = op == Op::DifferenceX ? 1 : 2;
        result[lane] = Scalar::apply<Op::SubFloat>(first[lane | step], first[lane & ~step]);
      } else {
        result[lane] = Scalar::apply<op>(first[lane], rest[lane]...);
      }
    }
    return result;
  }

  static Words gather(Memory words, const Words& index) {
    return {words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
  }
  static Words load_consecutive(Memory words, const Words& index) { return gather(words, index); }
  static auto if_all(const Words& /*condition*/, const auto& /*fast*/, const auto& general) {
    return general();
  }

  static bool any(const Words& mask) {
    const std::uint32_t some = mask[0] | mask[1] | mask[2] | mask[3];
    tally.divergent_tests += some ^ (mask[0] & mask[1] & mask[2] & mask[3]);
    return some != 0;
  }
  static Words load(const std::uint32_t* lower, const std::uint32_t* upper) {
    return {lower[0], lower[1], upper[0], upper[1]};
  }
  static void store(std::uint32_t* lower, std::uint32_t* upper, const Words& words) {
    std::copy_n(words.begin(), 2, lower);
    std::copy_n(words.begin() + 2, 2, upper);
  }
};

/// Whether the mask holds in some lane. For a native stage's loops, and to skip unneeded work.
template <Lanes L>
bool any_lane(const Mask<L>& mask) {
  return L::any(mask.rep());
}

}  // namespace ingot
