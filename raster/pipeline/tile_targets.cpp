#include "raster/pipeline/tile_targets.hpp"

#include <bit>

#include "raster/pipeline/blend.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

const Channel* color_channels(const Run& run, int color) {
  return run.outputs + fragment_output::colors + std::ptrdiff_t{4} * color;
}

}  // namespace

void Attachment::restore(const Box& tile) const {
  if (!before) return;
  const TexelWords<const std::uint32_t> old = before->words();
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    for (int y = tile.bottom; y < tile.top; ++y) {
      std::copy(old.row(y, plane) + tile.left, old.row(y, plane) + tile.right,
                texels.row(y, plane) + tile.left);
    }
  }
}

[[gnu::noinline]] UInt<Simd> TileTargets::load_at_edge(const Attachment& target, int plane, int x,
                                                       int y) const {
  std::array<simd::Words, 2> rows{};
  for (int row = 0; row < std::min(2, tile_.top - y); ++row) {
    std::copy_n(target.texels.row(y + row, plane) + x, std::min(tile_.right - x, Simd::columns),
                rows[row].begin());
  }
  return UInt<Simd>::from_rep(Simd::load(rows[0].data(), rows[1].data()));
}

[[gnu::noinline]] void TileTargets::store_at_edge(const Attachment& target, int plane, int x, int y,
                                                  UInt<Simd> words) const {
  std::array<simd::Words, 2> rows{};
  Simd::store(rows[0].data(), rows[1].data(), words.rep());
  for (int row = 0; row < std::min(2, tile_.top - y); ++row) {
    std::copy_n(rows[row].begin(), std::min(tile_.right - x, Simd::columns),
                target.texels.row(y + row, plane) + x);
  }
}

void TileTargets::copy_solid(const PreparedDraw& draw, const Run& run,
                             const Segment& segment) const {
  for (int color = 0; color < draw.color_count; ++color) {
    for (int row = 0; row < 2; ++row) {
      std::copy_n(&color_channels(run, color)->rows[row][segment.first_column], segment.columns,
                  attachments_->colors[color].texels.row(segment.y + row) + segment.x);
    }
  }
}

template <bool is_rgba8>
[[gnu::flatten, gnu::noinline]] void TileTargets::blend(const PreparedDraw& draw, int color,
                                                        const Run& run, const Segment& vector,
                                                        const Mask<Simd>& mask) const {
  const Attachment& target = attachments_->colors[color];
  const Format format = is_rgba8 ? Format::Rgba8 : target.format;
  Vec4<UInt<Simd>> old;
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    old[plane] = load(target, plane, vector.x, vector.y);
  }
  const auto source = make_vec<4>([&](int i) {
    return load_channel<float, Simd>(color_channels(run, color)[i], vector.first_column);
  });
  const auto constant = std::bit_cast<Vec4<float>>(draw.state().blend_constant);
  const BlendInputs<Simd> inputs{source, decode_texel(format, old),
                                 is_rgba8 ? saturate(constant) : constant};
  const Vec4<UInt<Simd>> words =
      encode_texel(format, combine(draw.state().colors[color], inputs, format));
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    store(target, plane, vector.x, vector.y, select(mask, words[plane], old[plane]));
  }
}

[[gnu::flatten]] std::uint64_t TileTargets::merge(const PreparedDraw& draw, const Run& run,
                                                  const Segment& segment) const {
  if (segment.is_solid && !draw.interface->discards && !draw.tests_depth_late &&
      std::popcount(draw.packed_colors) == draw.color_count) {
    copy_solid(draw, run, segment);
    return std::uint64_t{2} * segment.columns;
  }

  const Channel& depths = draw.interface->writes_depth ? run.outputs[fragment_output::depth]
                                                       : run.inputs[fragment_input::frag_coord + 2];
  std::uint64_t fragments = 0;
  for (int i = 0; i < segment.columns; i += Simd::columns) {
    const Segment vector{segment.x + i, segment.y, segment.first_column + i};
    Mask<Simd> mask =
        load_channel<bool, Simd>(*run.live, vector.first_column) & (lane_xs(i) < segment.columns);
    if (draw.tests_depth_late) {
      mask = test_depth(draw, vector.x, vector.y,
                        load_channel<float, Simd>(depths, vector.first_column), mask,
                        draw.state().depth_write);
    }
    if (!any_lane(mask)) continue;
    fragments += Simd::count(mask.rep());

    for (int color = 0; color < draw.color_count; ++color) {
      const Attachment& target = attachments_->colors[color];
      if (draw.is_packed(color)) {
        const auto words =
            load_channel<std::uint32_t, Simd>(*color_channels(run, color), vector.first_column);
        store(target, 0, vector.x, vector.y,
              select(mask, words, load(target, 0, vector.x, vector.y)));
      } else if (target.format == Format::Rgba8) {
        blend<true>(draw, color, run, vector, mask);
      } else {
        blend<false>(draw, color, run, vector, mask);
      }
    }
  }
  return fragments;
}

}  // namespace ingot::pipeline
