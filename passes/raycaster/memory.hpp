// Reading and writing the raycaster's memory: memory.glsl and store.glsl.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "passes/raycaster/image.hpp"
#include "passes/raycaster/layout.hpp"

namespace ingot::raycaster {

template <Lanes L>
Float<L> float_in(const UInt<L>& texel) {
  return from_bits(swap_bytes(texel));
}

template <Lanes L>
UInt<L> texel_holding(const Float<L>& value) {
  return swap_bytes(float_bits_to_uint(value));
}
INGOT_COMPONENTWISE(texel_holding)

class Memory : public Image {
 public:
  explicit Memory(const Resources& resources) : Image(resources, "MemorySampler") {}

  [[nodiscard]] int word(int column, int row) const {
    return static_cast<int>(swap_bytes(texel(column, row)));
  }
  [[nodiscard]] int word(Variable variable) const {
    return word(static_cast<int>(variable), Row::variables);
  }
  [[nodiscard]] float number(int column, int row) const {
    return std::bit_cast<float>(word(column, row));
  }
  /// From a row and the next.
  [[nodiscard]] Vec2<float> point(int column, int row) const {
    return {number(column, row), number(column, row + 1)};
  }
  [[nodiscard]] float operator[](Variable variable) const {
    return std::bit_cast<float>(word(variable));
  }
  [[nodiscard]] int whole(Variable variable) const { return to_int((*this)[variable]); }

  [[nodiscard]] Vec2<float> player_position() const {
    return {(*this)[Variable::PlayerX], (*this)[Variable::PlayerY]};
  }
  /// Of the cell within reach straight ahead.
  [[nodiscard]] int aimed_kind() const { return word(Variable::AimCell) & 255; }
  [[nodiscard]] bool is_first_frame() const { return (*this)[Variable::Frames] == 0; }
};

/// What a pass changes in the rows before the rays. The GLSL works this out again for each texel;
/// a native stage does so once for the draw.
class Stores {
 public:
  void put_word(int column, int row, int word) {
    put_texel(column, row, swap_bytes(static_cast<std::uint32_t>(word)));
  }
  void put(int column, int row, float value) { put_texel(column, row, texel_holding(value)); }
  void put_point(int column, int row, const Vec2<float>& point) {
    put(column, row, point.x);
    put(column, row + 1, point.y);
  }
  void set_word(Variable variable, int word) {
    put_word(static_cast<int>(variable), Row::variables, word);
  }
  void set(Variable variable, float value) {
    put(static_cast<int>(variable), Row::variables, value);
  }

  /// The texel that is stored at `point`, or else the memory's.
  template <Lanes L>
  [[nodiscard]] UInt<L> over(const Memory& memory, const Point<L>& point) const {
    UInt<L> carried = memory.load(point);
    const Mask<L> inside = is_within(point, {columns, static_cast<int>(texels_.size()) / columns});
    if (!any_lane(inside)) return carried;
    const Int<L> index = select(inside, point.y * columns + point.x, 0);
    const auto from = [&](const std::vector<std::uint32_t>& words) {
      return UInt<L>::from_rep(L::gather(words.data(), index.rep()));
    };
    return select(inside & (from(is_stored_) != 0U), from(texels_), carried);
  }

 private:
  static constexpr int columns = level_size;

  void put_texel(int column, int row, std::uint32_t texel) {
    const auto size = std::max(texels_.size(), static_cast<std::size_t>(row + 1) * columns);
    texels_.resize(size);
    is_stored_.resize(size);
    texels_.at(row * columns + column) = texel;
    is_stored_.at(row * columns + column) = 1;
  }

  std::vector<std::uint32_t> texels_;
  std::vector<std::uint32_t> is_stored_;
};

}  // namespace ingot::raycaster
