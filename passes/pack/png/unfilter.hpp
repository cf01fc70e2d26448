// The fast path for screenshots and goldens: 8-bit RGB and RGBA rows, a whole pixel at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ingot {

/// How far `unfilter_row` may read past a row.
inline constexpr std::size_t unfilter_padding_bytes = 4;

/// `filtered` is the filter byte, then 3 or 4 `channels` a pixel. `above` is the RGBA8 row before,
/// or zeros. False if PNG has no such filter.
[[nodiscard]] bool unfilter_row(const std::uint8_t* filtered, int channels,
                                const std::uint32_t* above, std::span<std::uint32_t> row);

}  // namespace ingot
