// Depth tests and colour writes within one tile. No texel outside it is touched, even by a read.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/interpolator.hpp"
#include "raster/texture/compare.hpp"
#include "raster/texture/convert.hpp"

namespace ingot::pipeline {

/// A texture that tiles write in parallel.
struct Attachment {
  explicit Attachment(Texture& texture)
      : format(texture.format()), before(texture.detach()), texels(texture.writable_words()) {}

  /// Brings in the tile's old texels, if they lie elsewhere.
  void restore(const Box& tile) const;

  /// Asks for the quad's rows to be brought into the cache.
  void prefetch(int x, int y) const {
    __builtin_prefetch(texels.row(y) + x, 1);
    __builtin_prefetch(texels.row(y + 1) + x, 1);
  }

  Format format;
  std::optional<Texture> before;
  TexelWords<std::uint32_t> texels;
};

struct Attachments {
  std::vector<Attachment> colors;
  /// Absent if no draw uses depth.
  std::optional<Attachment> depth;
};

/// One plane of a row of quads in a tile. Callers store back what they loaded in idle lanes.
class QuadRow {
 public:
  QuadRow() = default;
  QuadRow(const TexelWords<std::uint32_t>& texels, const Box& tile, int y, int plane = 0)
      : lower_(texels.row(y, plane)),
        upper_(y + 1 < tile.top ? lower_ + texels.row_stride : lower_),
        right_(tile.right) {}

  [[nodiscard]] UInt<Simd> load(int x) const {
    const int room = right_ - x;
    if (room >= Simd::columns) return UInt<Simd>::from_rep(Simd::load(lower_ + x, upper_ + x));
    return UInt<Simd>::from_rep(
        {simd::load_first(lower_ + x, room), simd::load_first(upper_ + x, room)});
  }

  void store(int x, const UInt<Simd>& words) const {
    const int room = right_ - x;
    if (room >= Simd::columns) {
      Simd::store(lower_ + x, upper_ + x, words.rep());
    } else {
      simd::store_first(upper_ + x, room, words.rep().upper);
      simd::store_first(lower_ + x, room, words.rep().lower);
    }
  }

 private:
  std::uint32_t* lower_ = nullptr;
  std::uint32_t* upper_ = nullptr;
  int right_ = 0;
};

struct DepthTest {
  Format format = Format::Depth32f;
  Compare compare = Compare::Always;
  bool writes = false;

  /// The lanes of `mask` that pass.
  [[nodiscard]] Mask<Simd> apply(const auto& row, int x, const Float<Simd>& depth,
                                 Mask<Simd> mask) const {
    const Float<Simd> incoming = quantize_depth(format, depth);
    const Float<Simd> stored = from_bits(row.load(x));
    mask &= compare == Compare::LessEqual ? incoming <= stored : passes(compare, incoming, stored);
    if (writes) row.store(x, raw_bits(select(mask, incoming, stored)));
    return mask;
  }
};

struct ShadedRun {
  const PreparedDraw& draw;
  const Run& run;
  std::span<const Segment> segments;
};

/// Takes a run through the late depth test to the colour targets, and returns how many fragments
/// got there.
std::uint64_t merge(const ShadedRun& shaded, const Attachments& attachments, const Box& tile);

}  // namespace ingot::pipeline
