#include "raster/pipeline/interpolator.hpp"

#include <bit>

#include "raster/program/channel_lanes.hpp"

namespace ingot::pipeline {
namespace {

using Offset = Vec2<Float<Simd>>;

/// From this width on, deciding once for each varying beats treating them all alike.
constexpr int long_segment_columns = 6 * Simd::columns;

/// Stores `value(offset, column)` for each vector of the segment. It works on copies, since
/// the compiler must assume that a vector store can change anything in memory.
void fill(const Segment segment, Offset offset, Channel& channel, const auto& value) {
  const int end = segment.first_column + segment.columns;
  for (int column = segment.first_column; column < end; column += Simd::columns) {
    store_channel(channel, column, value(offset, column));
    step_right(offset);
  }
}

void fill_constant(const Segment& segment, Channel& channel, const UInt<Simd>& word) {
  fill(segment, {}, channel, [word](const Offset& /*at*/, int /*column*/) { return word; });
}

void fill_linear(const Segment& segment, const Offset& first, Channel& channel,
                 const Plane& plane) {
  fill(segment, first, channel, [plane](const Offset& at, int /*column*/) { return plane.at(at); });
}

}  // namespace

void Interpolator::begin(const PreparedDraw& draw, const TriangleGroup& group) {
  draw_ = &draw;
  group_ = &group;
  triangle_ = -1;
  row_size_ = draw.interpolations.size();
  if (planes_.size() < FieldCount * row_size_) planes_.resize(FieldCount * row_size_);
  kinds_.resize(row_size_ / simd::width);
}

inline void Interpolator::for_each_varying(std::uint32_t Kinds::* kind, const auto& visit) const {
  int first = 0;
  for (const Kinds& kinds : kinds_) {
    for (std::uint32_t bits = kinds.*kind; bits != 0; bits &= bits - 1) {
      visit(first + std::countr_zero(bits));
    }
    first += simd::width;
  }
}

inline void Interpolator::set_up(int triangle) {
  using simd::Floats;
  using simd::Ints;
  triangle_ = triangle;
  const TriangleGroup& group = *group_;
  const VertexWords vertices = vertices_of(*group.triangles[triangle], group.words[triangle]);
  const std::uint32_t* flat_vertex = group.words[triangle] + group.triangles[triangle]->flat_vertex;
  const auto q =
      make_vec<3>([&](int i) { return std::bit_cast<float>(vertices[i][vertex_word::inverse_w]); });
  const Vec2<float> b1{group.b1_per_x[triangle], group.b1_per_y[triangle]};
  const Vec2<float> b2{group.b2_per_x[triangle], group.b2_per_y[triangle]};
  inverse_w_ = {q.x, gradient(q.y - q.x, q.z - q.x, b1.x, b2.x),
                gradient(q.y - q.x, q.z - q.x, b1.y, b2.y)};

  const std::size_t size = row_size_;
  float* planes = planes_.data();
  const std::int32_t* modes = draw_->interpolations.data();
  for (std::size_t i = 0; i < size; i += simd::width) {
    const auto load = [&](const std::uint32_t* vertex) {
      return simd::cast<Ints>(simd::UInts::load_unaligned(vertex + vertex_word::varyings + i));
    };
    const auto store = [&](Field field, Floats values) {
      values.store_unaligned(planes + field * size + i);
    };
    const auto has_mode = [&](Interpolation mode) {
      return Ints::load_unaligned(modes + i) == Ints(static_cast<std::int32_t>(mode));
    };
    const Ints first = load(vertices[0]);
    const auto is_unread = Ints::load_unaligned(modes + i) == Ints(PreparedDraw::not_read);
    const auto is_constant = has_mode(Interpolation::Flat) | is_unread |
                             ((first == load(vertices[1])) & (first == load(vertices[2])));
    const Ints varies = simd::select(is_constant, Ints(0), Ints(-1));
    const auto origin = simd::cast<Floats>(first & varies);
    const auto delta = [&](int corner) {
      const Floats change = simd::cast<Floats>(load(vertices[corner]) & varies) - origin;
      return xsimd::select(simd::cast<simd::Bools>(has_mode(Interpolation::NoPerspective)), change,
                           change * Floats(q[corner]));
    };
    const Floats delta1 = delta(1);
    const Floats delta2 = delta(2);
    store(Origin, simd::cast<Floats>(
                      simd::select(has_mode(Interpolation::Flat), load(flat_vertex), first)));
    store(PerX, gradient(delta1, delta2, b1.x, b2.x));
    store(PerY, gradient(delta1, delta2, b1.y, b2.y));
    const auto bits_of = [](const auto& mask) {
      return simd::lane_bits(simd::cast<simd::Bools>(mask));
    };
    const std::uint32_t varying = bits_of(~is_constant);
    const std::uint32_t linear = bits_of(has_mode(Interpolation::NoPerspective));
    kinds_[i / simd::width] = {bits_of(is_constant & ~is_unread), varying & linear,
                               varying & ~linear};
  }
}

inline void Interpolator::write_by_vector(const Segment& segment, Channel* varyings) {
  const std::array fields{row(Origin), row(PerX), row(PerY)};
  const auto plane = [fields](int i) {
    return Plane{fields[Origin][i], fields[PerX][i], fields[PerY][i]};
  };
  const Plane inverse_w = inverse_w_;
  Offset at = offset_to(*group_, triangle_, segment.x, segment.y);
  const int end = segment.first_column + segment.columns;
  for (int column = segment.first_column; column < end; column += Simd::columns, step_right(at)) {
    const Float<Simd> w = 1.0F / inverse_w.at(at);
    for_each_varying(&Kinds::constant, [&](int i) {
      store_channel(varyings[i], column, Float<Simd>(fields[Origin][i]));
    });
    for_each_varying(&Kinds::linear,
                     [&](int i) { store_channel(varyings[i], column, plane(i).at(at)); });
    for_each_varying(&Kinds::smooth, [&](int i) {
      store_channel(varyings[i], column, fma(plane(i).slope(at), w, plane(i).origin));
    });
  }
}

[[gnu::flatten, gnu::noinline]] void Interpolator::write_by_varying(const Segment& segment,
                                                                    Channel* varyings) {
  const Offset first = offset_to(*group_, triangle_, segment.x, segment.y);
  // With w at 1 throughout, as in every post pass, the smooth formula is the linear one.
  const bool has_unit_w = inverse_w_.origin == 1 && inverse_w_.per_x == 0 && inverse_w_.per_y == 0;
  const auto plane = [&](int i) { return Plane{row(Origin)[i], row(PerX)[i], row(PerY)[i]}; };
  const auto write_linear = [&](int i) { fill_linear(segment, first, varyings[i], plane(i)); };
  for_each_varying(&Kinds::constant, [&](int i) {
    fill_constant(segment, varyings[i], std::bit_cast<std::uint32_t>(row(Origin)[i]));
  });
  for_each_varying(&Kinds::linear, write_linear);
  if (has_unit_w) {
    for_each_varying(&Kinds::smooth, write_linear);
    return;
  }
  Channel ws;
  fill(segment, first, ws,
       [q = inverse_w_](const Offset& at, int /*column*/) { return 1.0F / q.at(at); });
  for_each_varying(&Kinds::smooth, [&](int i) {
    fill(segment, first, varyings[i], [own = plane(i), &ws](const Offset& at, int column) {
      return fma(own.slope(at), load_channel<float, Simd>(ws, column), own.origin);
    });
  });
}

inline void Interpolator::write_built_ins(const Segment& segment, Channel* inputs) const {
  using namespace fragment_input;  // NOLINT(google-build-using-namespace)
  const PreparedDraw& draw = *draw_;
  const Offset first = offset_to(*group_, triangle_, segment.x, segment.y);
  if (draw.reads(frag_coord + 2)) {
    fill(segment, first, inputs[frag_coord + 2],
         [z = depth_plane(*group_, triangle_)](const Offset& at, int /*column*/) {
           return saturate(z.at(at));
         });
  }
  const Offset centre{to_float(lane_xs(segment.x)) + 0.5F,
                      to_float(by_row(0, 1) + segment.y) + 0.5F};
  if (draw.reads(frag_coord)) {
    fill(segment, centre, inputs[frag_coord],
         [](const Offset& at, int /*column*/) { return at.x; });
  }
  if (draw.reads(frag_coord + 1))
    fill_constant(segment, inputs[frag_coord + 1], raw_bits(centre.y));
  if (draw.reads(frag_coord + 3)) fill_linear(segment, first, inputs[frag_coord + 3], inverse_w_);
  if (draw.reads(front_facing)) {
    fill_constant(segment, inputs[front_facing], group_->area[triangle_] > 0 ? 1U : 0U);
  }
  if (draw.reads(primitive_id)) {
    fill_constant(segment, inputs[primitive_id], group_->triangles[triangle_]->primitive_id);
  }
}

[[gnu::flatten]] void Interpolator::write_inputs(int triangle, const Segment& segment,
                                                 Channel* inputs) {
  if (triangle != triangle_) set_up(triangle);
  if (draw_->read_built_ins != 0) write_built_ins(segment, inputs);
  if (segment.columns >= long_segment_columns) {
    write_by_varying(segment, inputs + fragment_input::varyings);
  } else {
    write_by_vector(segment, inputs + fragment_input::varyings);
  }
}

}  // namespace ingot::pipeline
