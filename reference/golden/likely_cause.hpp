// Explains a capture that differs from what was expected in one of the usual ways.
#pragma once

#include <string>

#include "raster/texture/texture.hpp"

namespace ingot {

/// Such as "the capture is flipped vertically (...)". It knows other sizes, flips, shifts, BGRA,
/// gamma, lost or premultiplied alpha and blank captures, together and under a GPU's noise. Empty
/// if none of them accounts for nine tenths of the difference.
std::string likely_cause(const Texture& expected, const Texture& actual);

}  // namespace ingot
