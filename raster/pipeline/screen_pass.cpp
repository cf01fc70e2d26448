#include "raster/pipeline/screen_pass.hpp"

#include <algorithm>

#include "raster/pipeline/interpolator.hpp"
#include "raster/pipeline/run_buffers.hpp"
#include "raster/program/channel_lanes.hpp"
#include "raster/texture/filter.hpp"

namespace ingot::pipeline {
namespace {

/// Runs of one row of quads would mostly be padding in anything narrower.
constexpr int min_row_columns = 128;
static_assert(min_row_columns > TriangleGroup::max_small_side, "rows are drawn as spans");

constexpr std::uint32_t negative_zero = 0x80000000U;

/// Whether a varying's plane has a gradient of exactly 0 along the axis. With one w, it has if two
/// vertices side by side agree: the terms of the third are then zero, or cancel.
bool is_level(const VertexWords& vertices, int axis, int word) {
  const auto agree = [&](int a, int b, int at) { return vertices[a][at] == vertices[b][at]; };
  if (agree(0, 1, word) && agree(0, 2, word)) return true;
  // Added to that origin, a slope of zero would show its sign.
  if (vertices[0][word] == negative_zero) return false;
  if (!agree(0, 1, vertex_word::inverse_w) || !agree(0, 2, vertex_word::inverse_w)) return false;
  const int across = axis == 0 ? vertex_word::y_subpixels : vertex_word::x_subpixels;
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int from) {
    return agree(from, (from + 1) % 3, across) && agree(from, (from + 1) % 3, word);
  });
}

}  // namespace

ScreenPass::ScreenPass(const PreparedDraw& draw, const TriangleBatch& batch, const TileGrid& grid)
    : draw_(draw), words_(batch.vertex_words()) {
  for (int tile = 0; tile < grid.count(); ++tile) {
    for (const Triangle& triangle : batch.in_tile(tile)) {
      if (std::ranges::count(triangles_, triangle.vertices, &Triangle::vertices) == 0) {
        triangles_.push_back(triangle);
      }
    }
  }
}

bool ScreenPass::is_constant_along(int axis, int channel) const {
  const int varying = channel - fragment_input::varyings;
  if (varying < 0) return channel == fragment_input::frag_coord + 1 - axis;
  return draw_.interface->varyings[varying] == Interpolation::Flat ||
         std::ranges::all_of(triangles_, [&](const Triangle& triangle) {
           return is_level(vertices_of(triangle, words_), axis, vertex_word::varyings + varying);
         });
}

std::uint64_t ScreenPass::row_inputs() const {
  const bool is_wide = std::ranges::any_of(triangles_, [&](const Triangle& triangle) {
    const Box box = Corners::of(vertices_of(triangle, words_)).bounds().intersect(draw_.region);
    return box.right - box.left >= min_row_columns;
  });
  const int channels =
      fragment_input::varyings + static_cast<int>(draw_.interface->varyings.size());
  std::uint64_t inputs = 0;
  for (int channel = 0; is_wide && channel < std::min(channels, 64); ++channel) {
    if (is_constant_along(0, channel)) inputs |= std::uint64_t{1} << channel;
  }
  return inputs;
}

bool ScreenPass::covers_once(const Rect& bounds) const {
  const auto coverage_of = [&](const Triangle& triangle) {
    return Coverage(Corners::of(vertices_of(triangle, words_)), draw_.region);
  };
  const Coverage first = coverage_of(triangles_.front());
  const Coverage last = coverage_of(triangles_.back());
  for (int y = 0; y < bounds.height; ++y) {
    Span left = first.row(y);
    Span right = triangles_.size() > 1 ? last.row(y) : Span{};
    if (left.is_empty() || (!right.is_empty() && right.begin < left.begin)) std::swap(left, right);
    if (right.is_empty()) right = {left.end, left.end};
    if (left.begin != 0 || left.end != right.begin || right.end != bounds.width) return false;
  }
  return true;
}

/// Each coordinate depends on one axis, so one row and one column tell all.
bool ScreenPass::reads_own_texels(const TexelCopy& copy, const Rect& bounds) const {
  if (!is_constant_along(1, copy.uv[0]) || !is_constant_along(0, copy.uv[1])) return false;
  TriangleGroup group;
  for (const Triangle& triangle : triangles_) group.add(triangle, words_);
  group.set_up(draw_, Box::of(bounds));
  Interpolator interpolator;
  interpolator.begin(draw_, group);
  Channel* inputs =
      RunBuffers::with_room(fragment_input::varyings + draw_.interface->varyings.size(), 0)
          .inputs.data();

  const Vec2<int> size{bounds.width, bounds.height};
  const sampling::Image<Simd> image{broadcast<Simd>(copy.is_in_texels ? Vec2<int>{1, 1} : size), 0};
  Mask<Simd> strays;
  const auto check = [&](int triangle, int axis, int x, int y) {
    interpolator.write_inputs(triangle, {.x = x, .y = y, .columns = Simd::columns}, inputs);
    const Float<Simd> coordinate = load_channel<float, Simd>(inputs[copy.uv[axis]], 0);
    const Int<Simd> own = axis == 0 ? lane_xs(x) : by_row(y, y + 1);
    strays |= (own < size[axis]) &
              (sampling::unwrapped_nearest(image, {.uv{coordinate, coordinate}}, axis) != own);
  };
  for (int triangle = 0; triangle < group.count; ++triangle) {
    for (int x = 0; x < size.x; x += Simd::columns) check(triangle, 0, x, 0);
    for (int y = 0; y < size.y; y += 2) check(triangle, 1, 0, y);
  }
  return !any_lane(strays);
}

const Texture* ScreenPass::copied_texture(const Rect& bounds) const {
  if (triangles_.empty() || triangles_.size() > max_triangles || draw_.color_count != 1 ||
      !draw_.is_packed(0) || draw_.uses_depth || draw_.interface->discards) {
    return nullptr;
  }
  const std::optional<TexelCopy> copy = draw_.fragment_kernel->as_copy();
  if (!copy) return nullptr;
  const Texture& texture = draw_.call->resources.sampler(copy->sampler).texture;
  const bool is_alike = texture.format() == Format::Rgba8 && texture.levels() == 1 &&
                        texture.width() == bounds.width && texture.height() == bounds.height;
  return is_alike && covers_once(bounds) && reads_own_texels(*copy, bounds) ? &texture : nullptr;
}

}  // namespace ingot::pipeline
