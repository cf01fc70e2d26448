// The level in memory, and rays and bodies that move through it: grid.glsl.
#pragma once

#include "passes/raycaster/memory.hpp"

namespace ingot::raycaster {

/// All around the level is unlit wall.
template <Lanes L>
UInt<L> cell_at(const Memory& memory, const Point<L>& cell) {
  return select(is_within(cell, {level_size, level_size}),
                memory.load<L>({cell.x, cell.y + Row::level}), std::uint32_t{Kind::wall} << 24U);
}

template <Lanes L>
Int<L> kind_of(const UInt<L>& cell) {
  return as_int(cell >> 24);
}

inline int kind_at(const Memory& memory, const Vec2<int>& cell) {
  return value_of(kind_of(cell_at(memory, broadcast<Scalar>(cell))));
}

template <class T>
auto cell_of(const T& point) {
  return to_int(floor(point));
}

/// Where the player stands and looks.
struct Eye {
  Vec2<float> position;
  Vec2<float> forward;
  Vec2<float> right{-forward.y, forward.x};

  Eye(const Vec2<float>& at, float heading) : position(at), forward{cos(heading), sin(heading)} {}
  explicit Eye(const Memory& memory) : Eye(memory.player_position(), memory[Variable::Heading]) {}
};

template <Lanes L>
struct Hit {
  /// In lengths of the ray's direction. The range, if nothing was hit.
  Float<L> depth;
  Point<L> cell;
  /// Whether the ray came into the cell through its east or west face.
  Mask<L> across_x;
};

/// Visits every cell that the ray crosses, in order.
template <Lanes L>
Hit<L> cast_ray(const Memory& memory, const Vec2<float>& origin, const Vec2<Float<L>>& direction,
                float range) {
  const Point<L> ahead{select(direction.x > 0.0F, 1, 0), select(direction.y > 0.0F, 1, 0)};
  const Vec2<Float<L>> depth_per_cell = 1.0F / at_least(abs(direction), 1e-9F);
  Hit<L> hit{.cell = broadcast<L>(cell_of(origin))};
  Mask<L> flying = true;
  for (int crossed = 0; crossed < 2 * level_size && any_lane(flying); ++crossed) {
    const Vec2<Float<L>> depths =
        at_least(abs(to_float(hit.cell + ahead) - origin), 1e-6F) * depth_per_cell;
    const Mask<L> across_x = depths.x < depths.y;
    hit.across_x = select(flying, across_x, hit.across_x);
    hit.depth = select(flying, min(select(across_x, depths.x, depths.y), range), hit.depth);
    hit.cell.x += select(flying & across_x, ahead.x * 2 - 1, 0);
    hit.cell.y += select(flying & !across_x, ahead.y * 2 - 1, 0);
    flying &= (hit.depth != range) & (kind_of(cell_at(memory, hit.cell)) < Kind::wall);
  }
  return hit;
}

/// Moves a body by less than a cell, along x and then along y, and stops it at walls.
inline Vec2<float> slide(const Memory& memory, Vec2<float> position, const Vec2<float>& change) {
  constexpr float half_body = 0.25F;
  for (const int axis : {0, 1}) {
    const float side = change[axis] > 0 ? half_body : -half_body;
    const int front = cell_of(position[axis] + change[axis] + side);
    const auto is_blocked = [&](float flank) {
      Vec2<int> cell{front, front};
      cell[1 - axis] = cell_of(position[1 - axis] + flank);
      return kind_at(memory, cell) >= Kind::wall;
    };
    if (change[axis] != 0 && (is_blocked(-0.24F) || is_blocked(0.24F))) {
      position[axis] = to_float(change[axis] > 0 ? front : front + 1) - side;
    } else {
      position[axis] += change[axis];
    }
  }
  return position;
}

}  // namespace ingot::raycaster
