#include "raster/pipeline/interpolator.hpp"

#include <bit>

#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {

void Interpolator::begin(const PreparedDraw& draw) {
  const std::size_t inputs = fragment_input::varyings + draw.read_varyings.size();
  if (constants_.room.size() >= inputs) return;
  smooth_.room.resize(inputs);
  linear_.room.resize(inputs);
  constants_.room.resize(inputs);
}

void Interpolator::begin(const Triangle& triangle) {
  triangle_ = &triangle;
  has_inputs_ = false;
  const auto [v0, v1, v2] = triangle.vertices;
  const float scale = pixel_subpixels / static_cast<float>(triangle.area());
  const auto scaled = [&](std::int32_t subpixels) { return static_cast<float>(subpixels) * scale; };
  to_first_centre_ = {static_cast<float>(half_pixel_subpixels - v0->x_subpixels) / pixel_subpixels,
                      static_cast<float>(half_pixel_subpixels - v0->y_subpixels) / pixel_subpixels};
  b1_ = {0, scaled(v2->y_subpixels - v0->y_subpixels), scaled(v0->x_subpixels - v2->x_subpixels)};
  b2_ = {0, scaled(v0->y_subpixels - v1->y_subpixels), scaled(v1->x_subpixels - v0->x_subpixels)};
  depth_ = plane(v0->z, v1->z - v0->z, v2->z - v0->z);
  const PolygonOffset& offset = triangle.draw->state().polygon_offset;
  if (offset.factor != 0 || offset.units != 0) apply_polygon_offset();
}

void Interpolator::apply_polygon_offset() {
  const auto [v0, v1, v2] = triangle_->vertices;
  const PreparedDraw& draw = *triangle_->draw;
  float step = draw.depth_format == Format::Depth16 ? 0x1p-16F : 0x1p-24F;
  if (draw.depth_format == Format::Depth32f) {
    const float largest = max(max(abs(v0->z), abs(v1->z)), abs(v2->z));
    step = std::bit_cast<float>(std::bit_cast<std::uint32_t>(largest) & 0x7f800000U) * 0x1p-23F;
  }
  const auto [factor, units] = draw.state().polygon_offset;
  depth_.origin += factor * max(abs(depth_.per_x), abs(depth_.per_y)) + units * step;
}

void Interpolator::set_up_inputs() {
  has_inputs_ = true;
  smooth_.size = linear_.size = constants_.size = 0;
  const PreparedDraw& draw = *triangle_->draw;
  const auto [v0, v1, v2] = triangle_->vertices;
  const std::array q{v0->inverse_w, v1->inverse_w, v2->inverse_w};
  inverse_w_ = plane(q[0], q[1] - q[0], q[2] - q[0]);
  if (draw.reads(fragment_input::front_facing)) {
    constants_.add({triangle_->area() > 0 ? 1U : 0U, fragment_input::front_facing});
  }
  if (draw.reads(fragment_input::primitive_id)) {
    constants_.add({triangle_->primitive_id, fragment_input::primitive_id});
  }

  // With w at 1 throughout, as in every post pass, the smooth formula is the linear one.
  const bool has_unit_w = q == std::array{1.0F, 1.0F, 1.0F};
  const std::array words{v0->varyings, v1->varyings, v2->varyings};
  for (const auto& [index, mode] : draw.read_varyings) {
    const int channel = fragment_input::varyings + index;
    const std::uint32_t first = words[0][index];
    const auto origin = std::bit_cast<float>(first);
    const float delta1 = std::bit_cast<float>(words[1][index]) - origin;
    const float delta2 = std::bit_cast<float>(words[2][index]) - origin;
    if (mode == Interpolation::Flat) {
      constants_.add({triangle_->flat_varyings[index], channel});
    } else if (((first ^ words[1][index]) | (first ^ words[2][index])) == 0) {
      constants_.add({first, channel});
    } else if (mode == Interpolation::NoPerspective || has_unit_w) {
      linear_.add({plane(origin, delta1, delta2), channel});
    } else {
      smooth_.add({plane(origin, delta1 * q[1], delta2 * q[2]), channel});
    }
  }
}

namespace {

/// Stores `value(offset)` for each vector of the segment.
void fill(const Segment segment, Vec2<Float<Simd>> offset, Channel& channel, const auto value) {
  for (int i = 0; i < segment.columns; i += Simd::columns, step_right(offset)) {
    store_channel(channel, segment.first_column + i, value(offset));
  }
}

}  // namespace

[[gnu::flatten]] void Interpolator::write_inputs(const Segment& segment_to_fill, Channel* inputs) {
  // Copies, since the compiler must assume that a vector store can change anything in memory.
  const Segment segment = segment_to_fill;
  if (!has_inputs_) set_up_inputs();
  const PreparedDraw& draw = *triangle_->draw;
  for (int component = 0; draw.reads_frag_coord() && component < 4; ++component) {
    const int channel = fragment_input::frag_coord + component;
    if (draw.reads(channel)) write_frag_coord(segment, component, inputs[channel]);
  }

  const Plane inverse_w = inverse_w_;
  const std::span smooth = smooth_.items();
  const std::span linear = linear_.items();
  const std::span constants = constants_.items();
  Vec2<Float<Simd>> at = offset(segment.x, segment.y);
  const int end = segment.first_column + segment.columns;
  for (int column = segment.first_column; column < end; column += Simd::columns, step_right(at)) {
    for (const auto [word, channel] : constants)
      store_channel(inputs[channel], column, UInt<Simd>(word));
    for (const auto& [plane, channel] : linear)
      store_channel(inputs[channel], column, plane.at(at));
    if (smooth.empty()) continue;
    const Float<Simd> w = 1.0F / inverse_w.at(at);
    for (const auto& [plane, channel] : smooth) {
      store_channel(inputs[channel], column, fma(plane.slope(at), w, plane.origin));
    }
  }
}

void Interpolator::write_frag_coord(const Segment& segment, int component, Channel& channel) const {
  using Offset = Vec2<Float<Simd>>;
  if (component < 2) {
    const Offset centre{to_float(lane_xs(segment.x)) + 0.5F,
                        to_float(by_row(0, 1) + segment.y) + 0.5F};
    if (component == 0) fill(segment, centre, channel, [](const Offset& at) { return at.x; });
    if (component == 1) fill(segment, centre, channel, [](const Offset& at) { return at.y; });
    return;
  }
  const Offset first = offset(segment.x, segment.y);
  if (component == 2)
    fill(segment, first, channel, [z = depth_](const Offset& at) { return saturate(z.at(at)); });
  if (component == 3)
    fill(segment, first, channel, [q = inverse_w_](const Offset& at) { return q.at(at); });
}

}  // namespace ingot::pipeline
