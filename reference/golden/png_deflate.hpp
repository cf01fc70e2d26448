// Deflate (RFC 1951) for the filtered rows of an RGBA8 PNG, in pieces that can be made in parallel.
//
// libdeflate cannot end a piece without ending the stream, and zlib is several times slower.
// Looking for repeats only at whole pixels is quicker than either, and loses little on rendered
// frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace ingot {

/// Appends one block that refers to nothing before it and ends on a byte boundary. Each row is a
/// filter byte and `width` pixels.
void deflate_rows(std::span<const std::uint8_t> rows, std::size_t width, bool ends_stream,
                  std::string& output);

}  // namespace ingot
