// Depth tests and colour writes within one tile. No texel outside it is touched, even by a read.
#pragma once

#include <optional>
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

  Format format;
  std::optional<Texture> before;
  TexelWords<std::uint32_t> texels;
};

struct Attachments {
  std::vector<Attachment> colors;
  /// Absent if no draw uses depth.
  std::optional<Attachment> depth;
};

class TileTargets {
 public:
  TileTargets(const Attachments& attachments, const Box& tile)
      : attachments_(&attachments), tile_(tile) {}

  /// The lanes of `mask` that pass.
  [[nodiscard]] Mask<Simd> test_depth(const PreparedDraw& draw, int x, int y,
                                      const Float<Simd>& depth, Mask<Simd> mask, bool write) const {
    const Attachment& target = *attachments_->depth;  // NOLINT(bugprone-unchecked-optional-access)
    const Float<Simd> incoming = quantize_depth(target.format, depth);
    const Float<Simd> stored = from_bits(load(target, 0, x, y));
    mask &= passes(draw.state().depth_compare, incoming, stored);
    if (write) store(target, 0, x, y, raw_bits(select(mask, incoming, stored)));
    return mask;
  }

  /// Takes a shaded segment through the late depth test to the colour targets, and returns how many
  /// fragments got there.
  [[nodiscard]] std::uint64_t merge(const PreparedDraw& draw, const Run& run,
                                    const Segment& segment) const;

 private:
  [[nodiscard]] bool holds_vector(int x, int y) const {
    return x + Simd::columns <= tile_.right && y + 1 < tile_.top;
  }
  [[nodiscard]] UInt<Simd> load(const Attachment& target, int plane, int x, int y) const {
    if (!holds_vector(x, y)) [[unlikely]] {
      return load_at_edge(target, plane, x, y);
    }
    const std::uint32_t* lower = target.texels.row(y, plane) + x;
    return UInt<Simd>::from_rep(Simd::load(lower, lower + target.texels.row_stride));
  }
  void store(const Attachment& target, int plane, int x, int y, const UInt<Simd>& words) const {
    if (!holds_vector(x, y)) [[unlikely]] {
      store_at_edge(target, plane, x, y, words);
      return;
    }
    std::uint32_t* lower = target.texels.row(y, plane) + x;
    Simd::store(lower, lower + target.texels.row_stride, words.rep());
  }
  [[nodiscard]] UInt<Simd> load_at_edge(const Attachment& target, int plane, int x, int y) const;
  void store_at_edge(const Attachment& target, int plane, int x, int y, UInt<Simd> words) const;

  void copy_solid(const PreparedDraw& draw, const Run& run, const Segment& segment) const;
  template <bool is_rgba8>
  void blend(const PreparedDraw& draw, int color, const Run& run, const Segment& vector,
             const Mask<Simd>& mask) const;

  const Attachments* attachments_;
  Box tile_;
};

}  // namespace ingot::pipeline
