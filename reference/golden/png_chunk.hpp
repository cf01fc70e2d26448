// The pieces that a PNG file is made of.
#pragma once

#include <libdeflate.h>

#include <cstddef>
#include <string>

namespace ingot {

/// The signature and the IHDR chunk.
inline constexpr std::size_t png_header_bytes = 33;

/// In four bytes.
inline std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// `body` is the chunk's type, then its data.
inline std::string png_chunk(const std::string& body) {
  return big_endian(body.size() - 4) + body +
         big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

}  // namespace ingot
