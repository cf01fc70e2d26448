// Lays out a uniform block as the game does. That is std140, except that older games give a
// three-component vector 16 bytes, so a scalar after one lands 4 bytes later than GLSL expects.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "raster/lanes/vec.hpp"

namespace ingot {

class Std140Writer {
 public:
  explicit Std140Writer(bool packs_vec3 = false) : packs_vec3_(packs_vec3) {}

  /// A scalar, a vector, or the 16 words of a matrix by column.
  void put_words(std::span<const std::uint32_t> value) {
    const std::size_t alignment = value.size() > 2 ? 4 : value.size();
    pad_to(alignment);
    words_.insert(words_.end(), value.begin(), value.end());
    if (!packs_vec3_) pad_to(alignment);
  }

  void put(std::span<const float> value) {
    std::vector<std::uint32_t> bits;
    for (const float component : value) bits.push_back(std::bit_cast<std::uint32_t>(component));
    put_words(bits);
  }
  void put(std::initializer_list<float> value) { put(std::span(value.begin(), value.size())); }
  void put_vec3(const Vec3<float>& value) { put({value.x, value.y, value.z}); }
  void put_ints(const Vec3<int>& value) {
    put_words(std::bit_cast<std::array<std::uint32_t, 3>>(value));
  }
  void put_int(std::int32_t value) { words_.push_back(static_cast<std::uint32_t>(value)); }

  [[nodiscard]] std::vector<std::uint32_t> finish() && { return std::move(words_); }

 private:
  void pad_to(std::size_t alignment) {
    words_.resize((words_.size() + alignment - 1) / alignment * alignment);
  }

  bool packs_vec3_;
  std::vector<std::uint32_t> words_;
};

}  // namespace ingot
