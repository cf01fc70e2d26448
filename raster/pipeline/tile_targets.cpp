#include "raster/pipeline/tile_targets.hpp"

#include <bit>
#include <numeric>

#include "raster/pipeline/blend.hpp"
#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

/// Calls `visit(x, column, in_segment)` for each vector of a segment.
void for_each_vector(const Segment segment, const auto& visit) {
  for (int i = 0; i < segment.columns; i += Simd::columns) {
    visit(segment.x + i, segment.first_column + i, lane_xs(0) < segment.columns - i);
  }
}

[[gnu::flatten]] void test_depth_late(const ShadedRun& shaded, const Attachment& target,
                                      const Box& tile) {
  const auto& [draw, run, segments] = shaded;
  const DepthTest test{target.format, draw.state().depth_compare, draw.state().depth_write};
  const Channel& depths = draw.interface->writes_depth ? run.outputs[fragment_output::depth]
                                                       : run.inputs[fragment_input::frag_coord + 2];
  Channel& live = *run.live;
  const Channel before = live;
  for (const Segment& segment : segments) {
    const QuadRow row(target.texels, tile, segment.y);
    for_each_vector(segment, [&](int x, int column, const Mask<Simd>& in_segment) {
      const Mask<Simd> mask = load_channel<bool, Simd>(before, column) & in_segment;
      store_channel(live, column,
                    test.apply(row, x, load_channel<float, Simd>(depths, column), mask));
    });
  }
}

[[gnu::flatten]] void write_packed(const ShadedRun& shaded, const Channel& words,
                                   const Attachment& target, const Box& tile) {
  const Channel& live = *shaded.run.live;
  const bool lanes_survive = !shaded.draw.interface->discards && !shaded.draw.tests_depth_late;
  for (const Segment& segment : shaded.segments) {
    const QuadRow row(target.texels, tile, segment.y);
    if (segment.is_solid && lanes_survive) {
      for_each_vector(segment, [&](int x, int column, const Mask<Simd>& /*in_segment*/) {
        row.store(x, load_channel<std::uint32_t, Simd>(words, column));
      });
      continue;
    }
    for_each_vector(segment, [&](int x, int column, const Mask<Simd>& in_segment) {
      row.store(x, select(load_channel<bool, Simd>(live, column) & in_segment,
                          load_channel<std::uint32_t, Simd>(words, column), row.load(x)));
    });
  }
}

struct ColorWrite {
  const ShadedRun& shaded;
  const Channel* source;
  const Attachment& target;
  const Box& tile;

  void blend(Format format, const ColorState& state) const {
    const Channel& live = *shaded.run.live;
    auto constant = std::bit_cast<Vec4<float>>(shaded.draw.state().blend_constant);
    if (is_unorm(format)) constant = saturate(constant);
    for (const Segment& segment : shaded.segments) {
      const auto row = [&](int plane) { return QuadRow(target.texels, tile, segment.y, plane); };
      for_each_vector(segment, [&](int x, int column, const Mask<Simd>& in_segment) {
        const Mask<Simd> mask = load_channel<bool, Simd>(live, column) & in_segment;
        const int planes = words_per_texel(format);
        const auto old =
            make_vec<4>([&](int plane) { return plane < planes ? row(plane).load(x) : 0U; });
        const BlendInputs<Simd> inputs{
            make_vec<4>([&](int i) { return load_channel<float, Simd>(source[i], column); }),
            decode_texel(format, old), constant};
        const Vec4<UInt<Simd>> words = encode_texel(format, combine(state, inputs, format));
        for (int plane = 0; plane < planes; ++plane)
          row(plane).store(x, select(mask, words[plane], old[plane]));
      });
    }
  }

  /// Blending over gives the source itself where its alpha is 1, as it mostly is on terrain.
  [[gnu::flatten, gnu::noinline]] bool write_if_opaque() const {
    const Run& run = shaded.run;
    Mask<Simd> is_opaque = true;
    for (int column = 0; column < run.columns; column += Simd::columns) {
      is_opaque &= (load_channel<float, Simd>(source[3], column) >= 1.0F) |
                   !load_channel<bool, Simd>(*run.live, column);
    }
    if (!Simd::all(is_opaque.rep())) return false;
    Channel words;
    for (int column = 0; column < run.columns; column += Simd::columns) {
      const auto color =
          make_vec<3>([&](int i) { return load_channel<float, Simd>(source[i], column); });
      store_channel(words, column, pack_rgba8(vec4(color, 1.0F)));
    }
    write_packed(shaded, words, target, tile);
    return true;
  }

  /// Nearly all blending is this, so it is compiled with its state known.
  static constexpr ColorState over{
      Blend{{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
            {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}}};
  [[gnu::flatten, gnu::noinline]] void blend_over_rgba8() const { blend(Format::Rgba8, over); }
  [[gnu::flatten, gnu::noinline]] void blend_any(const ColorState& state) const {
    blend(target.format, state);
  }
};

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

std::uint64_t merge(const ShadedRun& shaded, const Attachments& attachments, const Box& tile) {
  const auto& [draw, run, segments] = shaded;
  if (draw.tests_depth_late) test_depth_late(shaded, *attachments.depth, tile);

  for (int color = 0; color < draw.color_count; ++color) {
    const ColorWrite write{shaded, run.outputs + fragment_output::colors + 4 * color,
                           attachments.colors[color], tile};
    const ColorState& state = draw.state().colors[color];
    if (draw.is_packed(color)) {
      write_packed(shaded, *write.source, write.target, tile);
    } else if (write.target.format == Format::Rgba8 && state == ColorWrite::over) {
      if (!write.write_if_opaque()) write.blend_over_rgba8();
    } else {
      write.blend_any(state);
    }
  }

  // Live lanes are all ones, which is -1.
  std::uint32_t sum = 0;
  for (const auto& row : run.live->rows)
    sum = std::accumulate(row.begin(), row.begin() + run.columns, sum);
  return 0U - sum;
}

}  // namespace ingot::pipeline
