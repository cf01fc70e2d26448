// Moves lanes to and from the channels of a run.
#pragma once

#include "raster/lanes/lanes.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// The `L::columns` columns from `column` on.
template <class T, Lanes L>
Lane<T, L> load_channel(const Channel& channel, int column) {
  const auto words = UInt<L>::from_rep(L::load(&channel.rows[0][column], &channel.rows[1][column]));
  if constexpr (std::same_as<T, float>) {
    return from_bits(words);
  } else if constexpr (std::same_as<T, bool>) {
    return words != 0;
  } else {
    return Lane<T, L>::from_rep(words.rep());
  }
}

template <class T, Lanes L>
void store_channel(Channel& channel, int column, const Lane<T, L>& value) {
  if constexpr (std::same_as<T, float>) {
    store_channel(channel, column, raw_bits(value));
  } else if constexpr (std::same_as<T, bool>) {
    store_channel(channel, column, Int<L>::template of<Op::Select>(value, Int<L>(-1), Int<L>(0)));
  } else {
    L::store(&channel.rows[0][column], &channel.rows[1][column], value.rep());
  }
}

}  // namespace ingot
