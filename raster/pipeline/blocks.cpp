#include "raster/pipeline/blocks.hpp"

namespace ingot::pipeline {
namespace {

/// A row of quads that lies wholly in its tile.
struct WholeQuadRow {
  std::uint32_t* lower;
  std::uint32_t* upper;

  [[nodiscard]] UInt<Simd> load(int x) const {
    return UInt<Simd>::from_rep(Simd::load(lower + x, upper + x));
  }
  void store(int x, const UInt<Simd>& words) const {
    Simd::store(lower + x, upper + x, words.rep());
  }
};

/// The usual tests are compiled with their state known.
auto with_usual_test(const DepthTest& test, const auto& usual, const auto& otherwise) {
  using enum Compare;
  if (test.format == Format::Depth32f) {
    if (test.compare == Less) return usual(std::integral_constant<Compare, Less>());
    if (test.compare == LessEqual) return usual(std::integral_constant<Compare, LessEqual>());
    if (test.compare == GreaterEqual) return usual(std::integral_constant<Compare, GreaterEqual>());
  }
  return otherwise();
}

using Depth = Float<Simd>;

constexpr auto pass_all = [](int /*x*/, int /*y*/, const Depth& /*z*/, const Mask<Simd>& mask) {
  return mask;
};

}  // namespace

/// The tile and the test are copies, since the compiler must assume that a vector store changes
/// anything.
[[gnu::flatten, gnu::noinline]] int Blocks::scan(const TriangleGroup& group, int first,
                                                 const Box tile, const auto test_depth) {
  constexpr int far_outside = -(1 << 30);
  const int last_whole_x = std::max(round_down(tile.right - Simd::columns + 1, 2), tile.left);
  const int end = group.count;
  std::size_t count = 0;
  int i = first;
  for (; i < end && group.is_small[i] != 0 && count <= max_per_triangle; ++i) {
    const Box box{group.left[i], group.bottom[i], group.right[i], group.top[i]};
    const int first_x = round_down(box.left, 2);
    const int first_y = round_down(box.bottom, 2);
    int from = first_x;
    do {
      // Part of a vector is slow to store, so the last one steps back into the tile.
      const int x = std::min(from, last_whole_x);
      const Int<Simd> xs = lane_xs(x);
      auto edges = make_vec<3>([&](int edge) {
        const auto& [origin, per_x, per_y] = group.edges[edge];
        return (xs - first_x) * per_x[i] + origin[i] + by_row(0, per_y[i]);
      });
      edges.x =
          select((xs > std::max(from, box.left) - 1) & (xs < box.right), edges.x, far_outside);
      Vec2<Float<Simd>> offset = offset_to(group, i, x, first_y);
      int y = first_y;
      do {
        const Mask<Simd> is_inside = !((edges.x | edges.y | edges.z) < 0);
        const Mask<Simd> mask = test_depth(x, y, depth_plane(group, i).at(offset), is_inside);
        lane_bits_[count] = Simd::lane_bits(mask.rep());
        places_[count++] = {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), i};
        edges = edges +
                make_vec<3>([&](int edge) { return Int<Simd>(group.edges[edge].per_y[i]) << 1; });
        offset.y += 2.0F;
        y += 2;
      } while (y < box.top);
      from += Simd::columns;
    } while (from < box.right);
  }
  count_ = static_cast<int>(count);
  std::fill_n(&lane_bits_[count], Simd::columns, 0);
  return i;
}

int Blocks::find(const TriangleGroup& group, int first, const Box& tile, const Attachment* depth,
                 const DepthTest& test) {
  if (depth == nullptr) return scan(group, first, tile, pass_all);
  for (int i = first; i < group.count; ++i) depth->prefetch(group.left[i], group.bottom[i]);

  const auto scan_with = [&](auto compare) {
    return scan(group, first, tile,
                [writes = test.writes, texels = depth->texels](int x, int y, const Depth& z,
                                                               const Mask<Simd>& mask) {
                  return DepthTest{Format::Depth32f, decltype(compare)::value, writes}.apply(
                      WholeQuadRow{texels.row(y), texels.row(y + 1)}, x, z, mask);
                });
  };
  const auto scan_any = [&] {
    return scan(
        group, first, tile,
        [test, tile, texels = depth->texels](int x, int y, const Depth& z, const Mask<Simd>& mask) {
          return test.apply(QuadRow(texels, tile, y), x, z, mask);
        });
  };
  const bool has_whole_quads =
      (tile.right | tile.top) % 2 == 0 && tile.right - tile.left >= Simd::columns;
  return has_whole_quads ? with_usual_test(test, scan_with, scan_any) : scan_any();
}

[[gnu::flatten, gnu::noinline]] void Blocks::scan_row(const TriangleGroup& group, int triangle,
                                                      const Segment quads,
                                                      const std::array<Span, 2>& spans,
                                                      const auto test_depth) {
  const int end = quads.x + quads.columns;
  const Plane depth = depth_plane(group, triangle);
  const Int<Simd> before_spans = by_row(spans[0].begin - 1, spans[1].begin - 1);
  const Int<Simd> span_ends = by_row(std::min(spans[0].end, end), std::min(spans[1].end, end));
  Vec2<Float<Simd>> offset = offset_to(group, triangle, quads.x, quads.y);
  Int<Simd> xs = lane_xs(quads.x);
  std::size_t count = 0;
  for (int x = quads.x; x < end; x += Simd::columns, xs += Simd::columns, step_right(offset)) {
    const Mask<Simd> is_inside = (xs > before_spans) & (xs < span_ends);
    lane_bits_[count++] =
        Simd::lane_bits(test_depth(x, quads.y, depth.at(offset), is_inside).rep());
  }
  count_ = static_cast<int>(count);
}

void Blocks::find_in_row(const TriangleGroup& group, int triangle, const Segment& quads,
                         const std::array<Span, 2>& spans, const Box& tile, const Attachment* depth,
                         const DepthTest& test) {
  if (depth == nullptr) {
    scan_row(group, triangle, quads, spans, pass_all);
    return;
  }
  const QuadRow row(depth->texels, tile, quads.y);
  const auto scan_with = [&](auto test_of) {
    scan_row(group, triangle, quads, spans,
             [row, test_of](int x, int /*y*/, const Depth& z, const Mask<Simd>& mask) {
               return test_of().apply(row, x, z, mask);
             });
  };
  with_usual_test(
      test,
      [&](auto compare) {
        scan_with([writes = test.writes] {
          return DepthTest{Format::Depth32f, decltype(compare)::value, writes};
        });
      },
      [&] { scan_with([test] { return test; }); });
}

int Blocks::lane_count() const {
  int lanes = 0;
  for (int block = 0; block < count_; ++block) lanes += std::popcount(lane_bits_[block]);
  return lanes;
}

std::uint64_t Blocks::live_blocks(int first) const {
  std::uint64_t live = 0;
  for (int i = 0; i < std::min(count_ - first, 64); i += simd::width) {
    const auto bits = simd::cast<simd::Ints>(simd::UInts::load_unaligned(&lane_bits_[first + i]));
    live |= std::uint64_t{simd::lane_bits(~simd::cast<simd::Bools>(bits == simd::Ints(0)))} << i;
  }
  return live;
}

}  // namespace ingot::pipeline
