#include "raster/pipeline/interpolator.hpp"

#include <bit>

#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {

void Interpolator::begin(const Triangle& triangle) {
  triangle_ = &triangle;
  has_inputs_ = false;
  const auto [v0, v1, v2] = triangle.vertices;
  const float scale = pixel_subpixels / static_cast<float>(triangle.area());
  const auto scaled = [&](std::int32_t subpixels) { return static_cast<float>(subpixels) * scale; };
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
  smooth_.clear();
  linear_.clear();
  constants_.clear();
  frag_coord_components_.clear();
  const auto [v0, v1, v2] = triangle_->vertices;
  inverse_w_ = plane(v0->inverse_w, v1->inverse_w - v0->inverse_w, v2->inverse_w - v0->inverse_w);

  for (const int channel : triangle_->draw->fragment_inputs) {
    if (channel >= fragment_input::varyings) {
      set_up_varying(channel);
    } else if (channel == fragment_input::front_facing) {
      constants_.push_back({triangle_->area() > 0 ? 1U : 0U, channel});
    } else if (channel == fragment_input::primitive_id) {
      constants_.push_back({triangle_->primitive_id, channel});
    } else {
      frag_coord_components_.push_back(channel - fragment_input::frag_coord);
    }
  }
}

inline void Interpolator::set_up_varying(int channel) {
  const int index = channel - fragment_input::varyings;
  const Interpolation mode = triangle_->draw->interface->varyings[index];
  const auto [v0, v1, v2] = triangle_->vertices;
  const std::uint32_t first = v0->varyings[index];
  if (mode == Interpolation::Flat) {
    constants_.push_back({triangle_->flat_varyings[index], channel});
    return;
  }
  if (first == v1->varyings[index] && first == v2->varyings[index]) {
    constants_.push_back({first, channel});
    return;
  }
  const auto origin = std::bit_cast<float>(first);
  const float delta1 = std::bit_cast<float>(v1->varyings[index]) - origin;
  const float delta2 = std::bit_cast<float>(v2->varyings[index]) - origin;
  // With w at 1 throughout, as in every post pass, the smooth formula is the linear one.
  const bool has_unit_w = v0->inverse_w == 1 && v1->inverse_w == 1 && v2->inverse_w == 1;
  if (mode == Interpolation::NoPerspective || has_unit_w) {
    linear_.push_back(plane(origin, delta1, delta2, channel));
  } else {
    smooth_.push_back(plane(origin, delta1 * v1->inverse_w, delta2 * v2->inverse_w, channel));
  }
}

namespace {

/// Stores `value(x)` for each vector of the segment.
void fill(const Segment segment, Channel& channel, const auto value) {
  for (int i = 0; i < segment.columns; i += Simd::columns) {
    store_channel(channel, segment.first_column + i, value(segment.x + i));
  }
}

}  // namespace

[[gnu::flatten]] void Interpolator::write_inputs(const Segment& segment, Channel* inputs) {
  if (!has_inputs_) set_up_inputs();
  for (const int component : frag_coord_components_) {
    write_frag_coord(segment, component, inputs[fragment_input::frag_coord + component]);
  }
  for (const auto [word, channel] : constants_) {
    fill(segment, inputs[channel], [lanes = UInt<Simd>(word)](int /*x*/) { return lanes; });
  }

  const Float<Simd> dy = y_offsets(segment.y);
  const std::int32_t origin_x = triangle_->vertices[0]->x_subpixels;
  for (const Plane& linear : linear_) {
    fill(segment, inputs[linear.channel],
         [=](int x) { return slope(linear, offsets(lane_xs(x), origin_x), dy) + linear.origin; });
  }
  if (smooth_.empty()) return;
  for (int i = 0; i < segment.columns; i += Simd::columns) {
    const Float<Simd> dx = offsets(lane_xs(segment.x + i), origin_x);
    const Float<Simd> w = 1.0F / (slope(inverse_w_, dx, dy) + inverse_w_.origin);
    const int column = segment.first_column + i;
    for (const Plane& smooth : smooth_) {
      store_channel(inputs[smooth.channel], column, fma(slope(smooth, dx, dy), w, smooth.origin));
    }
  }
}

void Interpolator::write_frag_coord(const Segment& segment, int component, Channel& channel) const {
  const int y = segment.y;
  if (component == 0) {
    fill(segment, channel, [](int x) { return to_float(lane_xs(x)) + 0.5F; });
  } else if (component == 1) {
    fill(segment, channel, [=](int /*x*/) { return to_float(by_row(y, y + 1)) + 0.5F; });
  } else if (component == 2) {
    fill(segment, channel, [&](int x) { return depth(x, y); });
  } else {
    fill(segment, channel,
         [&](int x) { return slope(inverse_w_, x_offsets(x), y_offsets(y)) + inverse_w_.origin; });
  }
}

}  // namespace ingot::pipeline
