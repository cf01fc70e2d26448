#include "passes/pack/png/unfilter.hpp"

#include <bit>
#include <cstring>

namespace ingot {
namespace {

static_assert(std::endian::native == std::endian::little);

// One pixel's channels, widened, in the low half of the narrowest vector that every CPU has.
using Channels = std::int16_t __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

Channels widen(std::uint32_t pixel) {
  const auto bytes = std::bit_cast<Bytes>(Words{pixel});
  return std::bit_cast<Channels>(__builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19,
                                                         4, 20, 5, 21, 6, 22, 7, 23));
}

std::uint32_t narrow(Channels channels) {
  const auto bytes = std::bit_cast<Bytes>(channels);
  return std::bit_cast<Words>(__builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2,
                                                      4, 6, 8, 10, 12, 14))[0];
}

Channels magnitude(Channels value) { return value < 0 ? -value : value; }

Channels paeth(Channels left, Channels up, Channels corner) {
  const Channels to_left = magnitude(up - corner);
  const Channels to_up = magnitude(left - corner);
  const Channels to_corner = magnitude(left + (up - corner - corner));
  const Channels nearer_of_above = to_up > to_corner ? corner : up;
  return to_left > (to_up < to_corner ? to_up : to_corner) ? nearer_of_above : left;
}

template <class Predict>
bool add_predictions(const std::uint8_t* bytes, int channels, const std::uint32_t* above,
                     std::span<std::uint32_t> row, Predict predict) {
  const std::uint32_t opaque = channels == 3 ? 0xff000000U : 0;
  Channels left{};
  Channels corner{};
  for (std::uint32_t& pixel : row) {
    std::uint32_t difference = 0;
    std::memcpy(&difference, bytes, sizeof difference);
    bytes += channels;
    const Channels up = widen(*above++);
    left = (widen(difference) + predict(left, up, corner)) & 0xff;
    corner = up;
    pixel = narrow(left) | opaque;
  }
  return true;
}

}  // namespace

bool unfilter_row(const std::uint8_t* filtered, int channels, const std::uint32_t* above,
                  std::span<std::uint32_t> row) {
  const auto with = [&](auto predict) {
    return add_predictions(filtered + 1, channels, above, row, predict);
  };
  switch (filtered[0]) {
    case 0:
      return with([](Channels, Channels, Channels) { return Channels{}; });
    case 1:
      return with([](Channels left, Channels, Channels) { return left; });
    case 2:
      return with([](Channels, Channels up, Channels) { return up; });
    case 3:
      return with([](Channels left, Channels up, Channels) { return (left + up) >> 1; });
    case 4:
      return with(
          [](Channels left, Channels up, Channels corner) { return paeth(left, up, corner); });
    default:
      return false;
  }
}

}  // namespace ingot
