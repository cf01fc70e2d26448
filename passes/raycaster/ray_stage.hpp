// raycast.fsh of data/raycaster, bit for bit.
#pragma once

#include <vector>

#include "passes/raycaster/canvas.hpp"
#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/rules.hpp"

namespace ingot::raycaster {

/// Casts a ray for each column of the canvas, and one straight ahead for the action key.
class RaycastFragment {
 public:
  explicit RaycastFragment(const Resources& resources)
      : memory_(resources), canvas_(resources), stores_(take_aim(resources)) {
    for (int object = 0; object < max_objects; ++object) {
      const float depth = memory_.number(object, Row::object_depth);
      if (memory_.word(object, Row::object_color) == 0 || depth < nearest_sprite) continue;
      const float size = object < max_keys ? key_size : cat_size;
      sprites_.push_back({.depth = depth,
                          .column = memory_.number(object, Row::object_screen_x),
                          .half_width = size * 0.5F * canvas_.focal_length / depth,
                          .entry = to_int(depth * 1024.0F) << 8 | (object + 1)});
    }
  }

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const BuiltIns<L>& built_ins) const {
    const Point<L> point = pixel_of(built_ins);
    UInt<L> texel = stores_.over(memory_, point);
    const Mask<L> is_ray =
        (point.y >= Row::ray_depth) & (point.y < Row::level) & (point.x < canvas_.size.x);
    if (any_lane(is_ray)) {
      texel = select(is_ray, cast_column(built_ins.frag_coord.x, point.y), texel);
    }
    out.set_rgba8(texel);
  }

 private:
  static constexpr float nearest_sprite = 0.2F;

  struct Sprite {
    float depth = 0;
    float column = 0;
    float half_width = 0;
    /// Sorts by depth, and has the object's number plus one in its low byte.
    int entry = 0;
  };

  template <Lanes L>
  [[nodiscard]] UInt<L> sprites_in(const Float<L>& column, const Float<L>& wall_depth) const {
    constexpr int none = 0x7fffff00;
    Vec4<Int<L>> nearest{none, none, none, none};
    for (const Sprite& sprite : sprites_) {
      const Mask<L> shows =
          (wall_depth > sprite.depth) & (abs(column - sprite.column) < sprite.half_width);
      const Vec4<Int<L>> moved_back{0, nearest.x, nearest.y, nearest.z};
      nearest = min(nearest, max(moved_back, select(shows, sprite.entry, none)));
    }
    return texel_of(make_vec<4>([&](int i) { return nearest[3 - i] & 255; }));
  }

  template <Lanes L>
  [[nodiscard]] UInt<L> surface_of(const Hit<L>& hit, const Vec2<Float<L>>& point,
                                   const Vec2<Float<L>>& direction, const Int<L>& kind) const {
    const Mask<L> backward = select(hit.across_x, direction.x, direction.y) < 0.0F;
    const Vec2<Float<L>> in_cell = point - to_float(hit.cell);
    const Float<L> along = select(hit.across_x, in_cell.y, in_cell.x);
    const Int<L> u = clamp(to_int(along * float{tile_size}), 0, tile_size - 1);
    const Int<L> face = select(hit.across_x, 2, 0) + select(backward, 1, 0);
    const Int<L> form = hit.cell.x * 3 + hit.cell.y + select(kind >= Kind::door, flicker_, 0);
    return texel_of<L>(
        {select(backward ^ hit.across_x, u, tile_size - 1 - u), kind, face, form & 3});
  }

  template <Lanes L>
  [[nodiscard]] UInt<L> cast_column(const Float<L>& column, const Int<L>& row) const {
    const Vec2<Float<L>> direction =
        eye_.forward + eye_.right * canvas_.slope_at<L>({column, column}).x;
    const Hit<L> hit = cast_ray(memory_, eye_.position, direction, view_range);
    const Vec2<Float<L>> point = eye_.position + direction * hit.depth;
    const UInt<L> cell = cell_at(memory_, hit.cell);

    UInt<L> texel = texel_holding(
        select(row == Row::ray_depth, hit.depth, select(row == Row::ray_x, point.x, point.y)));
    texel =
        select(row == Row::ray_surface, surface_of(hit, point, direction, kind_of(cell)), texel);
    texel = select(row == Row::ray_cell, cell, texel);
    const Mask<L> lists = row == Row::ray_sprites;
    return any_lane(lists) ? select(lists, sprites_in(column, hit.depth), texel) : texel;
  }

  Memory memory_;
  Canvas canvas_;
  Stores stores_;
  Eye eye_{memory_};
  int flicker_ = canvas_.animation_frame(8, 4);
  std::vector<Sprite> sprites_;
};

}  // namespace ingot::raycaster
