// A claim about one texel, in the encoding that a pack keeps its data in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "passes/scenario/shot.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

enum class TexelEncoding : std::uint8_t {
  Bytes,    ///< Red, green, blue and perhaps alpha, from 0 to 255.
  Int24,    ///< An unsigned integer in red, green and blue. Red is the high byte.
  Float32,  ///< The bits of a float in all four, red high. Of a depth image, the depth.
};

/// The number in an RGBA8 texel, for `Int24` or `Float32`.
float decode_number(std::uint32_t word, TexelEncoding encoding);

/// A texel or a rectangle of a data target, by name.
struct DataField {
  std::string name;
  /// Of the lower left texel.
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
  TexelEncoding encoding = TexelEncoding::Bytes;
  /// What the numbers 0, 1 and so on stand for.
  std::vector<std::string> labels;
  SourceLocation location;
};

/// A target that holds data and not colours. Its shot has no frame.
struct DataTarget {
  Shot shot;
  TexelEncoding encoding = TexelEncoding::Bytes;
  /// Targets that have a field of one name are copies of one memory.
  std::vector<DataField> fields;
};

struct Expectation {
  Shot shot;
  /// As texelFetch takes them: row 0 is the bottom of the screen.
  int x = 0;
  int y = 0;
  TexelEncoding encoding = TexelEncoding::Bytes;
  /// Three or four for `Bytes`, else one.
  std::vector<double> values;
  /// How far each value may be off.
  double within = 0;
};

/// What is there instead, or nothing if the expectation holds. Throws InputError if the texture
/// has no such texel, or cannot hold that encoding.
std::optional<std::string> find_violation(const Expectation& expectation, const Texture& texture);

}  // namespace ingot
