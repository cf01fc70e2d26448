#include "raster/pipeline/triangle_group.hpp"

#include <bit>

#include "raster/lanes/simd.hpp"

namespace ingot::pipeline {
namespace {

/// Large triangles overflow, and never read the result.
int wrapping_cross(int a, int b, int c, int d) {
  const auto product = [](std::uint32_t p, std::uint32_t q) { return p * q; };
  return static_cast<int>(product(a, b) - product(c, d));
}

int in_subpixels(int pixels) { return pixels << subpixel_bits; }

}  // namespace

void TriangleGroup::set_up(const PreparedDraw& draw, const Box& tile) {
  for (int i = 0; i < count; ++i) {
    const VertexWords vertices = vertices_of(*triangles[i], words[i]);
    for (int corner = 0; corner < 3; ++corner) {
      x[corner][i] = static_cast<int>(vertices[corner][vertex_word::x_subpixels]);
      y[corner][i] = static_cast<int>(vertices[corner][vertex_word::y_subpixels]);
      z[corner][i] = std::bit_cast<float>(vertices[corner][vertex_word::z]);
    }
  }

  const Box region = draw.region.intersect(tile);
  const int padded_count = round_up(count, simd::width);
  for (int i = 0; i < padded_count; ++i) {
    const Corners at = corners(i);
    area[i] = at.area();
    const float scale = pixel_subpixels / area[i];
    const auto scaled = [&](int subpixels) { return static_cast<float>(subpixels) * scale; };
    to_centre_x[i] = static_cast<float>(half_pixel_subpixels - at.x[0]) / pixel_subpixels;
    to_centre_y[i] = static_cast<float>(half_pixel_subpixels - at.y[0]) / pixel_subpixels;
    b1_per_x[i] = scaled(at.y[2] - at.y[0]);
    b1_per_y[i] = scaled(at.x[0] - at.x[2]);
    b2_per_x[i] = scaled(at.y[0] - at.y[1]);
    b2_per_y[i] = scaled(at.x[1] - at.x[0]);
    depth_origin[i] = z[0][i];
    depth_per_x[i] = gradient(z[1][i] - z[0][i], z[2][i] - z[0][i], b1_per_x[i], b2_per_x[i]);
    depth_per_y[i] = gradient(z[1][i] - z[0][i], z[2][i] - z[0][i], b1_per_y[i], b2_per_y[i]);

    const Box whole = at.bounds();
    const Box box = whole.intersect(region);
    left[i] = box.left;
    bottom[i] = box.bottom;
    right[i] = box.right;
    top[i] = box.top;
    const int split_quads =
        (box.bottom > whole.bottom ? box.bottom : 0) | (box.top < whole.top ? box.top : 0);
    const int side = std::max(whole.right - whole.left, whole.top - whole.bottom);
    is_small[i] = side <= max_small_side ? ~split_quads & 1 : 0;

    const int first_x = in_subpixels(round_down(box.left, 2)) + half_pixel_subpixels;
    const int first_y = in_subpixels(round_down(box.bottom, 2)) + half_pixel_subpixels;
    const int turn = area[i] > 0 ? 1 : -1;
#pragma GCC unroll 3
    for (int from = 0; from < 3; ++from) {
      const int run = (at.x[(from + 1) % 3] - at.x[from]) * turn;
      const int rise = (at.y[(from + 1) % 3] - at.y[from]) * turn;
      // Left edges and lowest-y horizontal ones own the centres that lie on them.
      const int gives_up_ties = (rise != 0 ? rise : -run) > 0 ? 1 : 0;
      const int inside = wrapping_cross(run, first_y - at.y[from], rise, first_x - at.x[from]);
      edges[from].origin[i] = static_cast<int>(static_cast<std::uint32_t>(inside) - gives_up_ties);
      edges[from].per_x[i] = in_subpixels(-rise);
      edges[from].per_y[i] = in_subpixels(run);
    }
  }

  const PolygonOffset& offset = draw.state().polygon_offset;
  if (offset.factor != 0 || offset.units != 0) apply_polygon_offset(draw);
}

void TriangleGroup::apply_polygon_offset(const PreparedDraw& draw) {
  const auto [factor, units] = draw.state().polygon_offset;
  for (int i = 0; i < count; ++i) {
    float step = draw.depth_format == Format::Depth16 ? 0x1p-16F : 0x1p-24F;
    if (draw.depth_format == Format::Depth32f) {
      const float largest = max(max(abs(z[0][i]), abs(z[1][i])), abs(z[2][i]));
      step = std::bit_cast<float>(std::bit_cast<std::uint32_t>(largest) & 0x7f800000U) * 0x1p-23F;
    }
    depth_origin[i] += factor * max(abs(depth_per_x[i]), abs(depth_per_y[i])) + units * step;
  }
}

}  // namespace ingot::pipeline
