// update_map.fsh of data/raycaster, bit for bit.
#pragma once

#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/level_image.hpp"
#include "passes/raycaster/rules.hpp"

namespace ingot::raycaster {

/// Loads the level on the first frame. Later it breaks walls, opens doors and spreads the light.
class UpdateMapFragment {
 public:
  explicit UpdateMapFragment(const Resources& resources)
      : memory_(resources), level_(resources), stores_(act_on_map(resources)) {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const BuiltIns<L>& built_ins) const {
    const Point<L> point = pixel_of(built_ins);
    const Point<L> cell{point.x, point.y - Row::level};
    const UInt<L> carried = stores_.over(memory_, point);
    const UInt<L> next = loads_ ? cell_from(level_.pixel(cell)) : updated(cell, carried);
    out.set_rgba8(select(cell.y >= 0, next, carried));
  }

 private:
  static constexpr int light_range = 32;

  template <Lanes L>
  static UInt<L> cell_from(const UInt<L>& pixel) {
    const Vec4<Int<L>> bytes = bytes_of(pixel);
    const auto where = [&](int alpha, const Int<L>& kind) {
      return select(bytes.w == alpha, kind, 0);
    };
    const Int<L> wall = (bytes.x >> 7) + (bytes.y >> 7) * 2 + (bytes.z >> 7) * 4 + Kind::wall;
    const Int<L> kind = where(Alpha::wall, wall) | where(Alpha::door, Kind::door) |
                        where(Alpha::lamp, Kind::lamp) | where(Alpha::exit, Kind::exit) |
                        where(Alpha::carpet, Kind::carpet);
    return as_uint(kind << 24) | select(kind >= Kind::door, pixel & 0xffffffU, 0U);
  }

  template <Lanes L>
  [[nodiscard]] Vec3<Int<L>> light_from_neighbours(const Point<L>& cell) const {
    const auto brighter_of = [&](const Vec2<int>& offset) {
      return max(bytes_of(cell_at(memory_, cell + offset)).xyz(),
                 bytes_of(cell_at(memory_, cell - offset)).xyz());
    };
    const Vec3<Int<L>> beside = max(brighter_of({1, 0}), brighter_of({0, 1}));
    const Vec3<Int<L>> diagonal = max(brighter_of({1, 1}), brighter_of({1, -1}));
    return make_vec<3>([&](int i) { return max(beside[i] * 42, diagonal[i] * 35) >> 6; });
  }

  template <Lanes L>
  [[nodiscard]] UInt<L> updated(const Point<L>& cell, const UInt<L>& carried) const {
    const Point<L> away = abs(cell - player_cell_);
    const Mask<L> is_near = max(away.x, away.y) <= light_range;
    if (!any_lane(is_near)) return carried;
    Int<L> kind = kind_of(cell_at(memory_, cell));
    if (outcome_ == Message::opened || outcome_ == Message::broken) {
      const int cleared = outcome_ == Message::opened ? Kind::floor : Kind::rubble;
      kind = select((cell.x == aim_.x) & (cell.y == aim_.y), cleared, kind);
    }
    const Mask<L> takes_light = is_near & (kind < Kind::wall);
    if (!any_lane(takes_light)) return carried;
    return select(takes_light, texel_of(vec4(light_from_neighbours(cell), kind)), carried);
  }

  Memory memory_;
  LevelImage level_;
  Stores stores_;
  bool loads_ = memory_.is_first_frame();
  int outcome_ = outcome_of_action(memory_);
  Vec2<int> player_cell_ = cell_of(memory_.player_position());
  Vec2<int> aim_{memory_.whole(Variable::AimX), memory_.whole(Variable::AimY)};
};

}  // namespace ingot::raycaster
