// Turns vertices into channels and back, four by four. xsimd 8 has no transposition.
#pragma once

#include <cstdint>
#include <cstring>

namespace ingot::pipeline {

/// Word j at `from(i)` goes to word i at `to(j)`, for i and j below 4.
[[gnu::always_inline]] inline void transpose(const auto& from, const auto& to) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
  const auto load = [&](int i) {
    Four four;
    std::memcpy(&four, from(i), sizeof(four));
    return four;
  };
  const auto store = [&](int j, Four four) { std::memcpy(to(j), &four, sizeof(four)); };
  const auto zip_low = [](Four a, Four b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
  const auto zip_high = [](Four a, Four b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
  const Four even_low = zip_low(load(0), load(2));
  const Four odd_low = zip_low(load(1), load(3));
  const Four even_high = zip_high(load(0), load(2));
  const Four odd_high = zip_high(load(1), load(3));
  store(0, zip_low(even_low, odd_low));
  store(1, zip_high(even_low, odd_low));
  store(2, zip_low(even_high, odd_high));
  store(3, zip_high(even_high, odd_high));
}

}  // namespace ingot::pipeline
