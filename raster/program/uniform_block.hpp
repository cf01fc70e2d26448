// A uniform block as a C++ struct, for the code that fills it and the native stage that reads it.
// The struct must have the block's std140 layout with no padding: follow each `Vec3` by a scalar.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "raster/program/resources.hpp"

namespace ingot {

template <class Block>
using BlockWords = std::array<std::uint32_t, sizeof(Block) / 4>;

/// A value for `Uniforms`.
template <class Block>
std::vector<std::uint32_t> block_words(const Block& block) {
  const auto words = std::bit_cast<BlockWords<Block>>(block);
  return {words.begin(), words.end()};
}

/// Words that the draw does not supply are zero.
template <class Block>
Block read_block(const Resources& resources, std::string_view name) {
  BlockWords<Block> words{};
  if (const auto found = resources.uniforms.find(name); found != resources.uniforms.end()) {
    std::copy_n(found->second.begin(), std::min(found->second.size(), words.size()), words.begin());
  }
  return std::bit_cast<Block>(words);
}

}  // namespace ingot
