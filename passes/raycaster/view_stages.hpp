// The passes that draw the player's view. Each matches the shader that it names, bit for bit.
#pragma once

#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/shading.hpp"

namespace ingot::raycaster {

/// render_map.fsh.
class RenderMapFragment : Scenery {
 public:
  explicit RenderMapFragment(const Resources& resources) : Scenery(resources) {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const BuiltIns<L>& built_ins) const {
    const Int<L> column = pixel_of(built_ins).x;
    const Vec2<Float<L>> slope = canvas.slope_at(built_ins.frag_coord.xy());
    const Float<L> wall_depth = float_in(memory.load<L>({column, Row::ray_depth}));
    const Float<L> flat_depth = 0.5F / at_least(abs(slope.y), 0.001F);
    const Float<L> depth = at_most(wall_depth, flat_depth);
    const Mask<L> is_wall = wall_depth <= flat_depth;

    Surface<L> surface{.place = eye_.position + (eye_.forward + eye_.right * slope.x) * depth};
    if (any_lane(!is_wall)) surface.texel = flat_texel(surface.place, slope.y > 0.0F);
    if (any_lane(is_wall)) take_wall(surface, is_wall, column, slope.y * depth);

    const auto tint = [&] {
      return select(is_wall, rgb_of(memory.load<L>({column, Row::ray_cell})), 1.0F);
    };
    const Rgb<L> light = light_at(surface.place, depth) * surface.exposure;
    out.color = vec4(fogged(lit(atlas.gather(surface.texel), tint, light), depth), 1.0F);
  }

 private:
  template <Lanes L>
  struct Surface {
    /// Where its light is taken.
    Vec2<Float<L>> place;
    Point<L> texel;
    Float<L> exposure = 1.0F;
  };

  template <Lanes L>
  [[nodiscard]] Point<L> flat_texel(const Vec2<Float<L>>& place, const Mask<L>& is_ceiling) const {
    const Point<L> fine = cell_of(place * float{tile_size});
    const Point<L> cell{fine.x >> 5, fine.y >> 5};
    Int<L> kind = Kind::ceiling;
    if (any_lane(!is_ceiling)) kind = select(is_ceiling, kind, kind_of(cell_at(memory, cell)));
    const Point<L> tile{select(kind < Kind::wall, kind, Kind::floor), (cell.x * 3 + cell.y) & 3};
    return tile * tile_size + Point<L>{fine.x & (tile_size - 1), fine.y & (tile_size - 1)};
  }

  template <Lanes L>
  void take_wall(Surface<L>& surface, const Mask<L>& is_wall, const Int<L>& column,
                 const Float<L>& height) const {
    const auto [u, kind, face, form] = bytes_of(memory.load<L>({column, Row::ray_surface}));
    const Int<L> v = clamp(to_int((0.5F - height) * float{tile_size}), 0, tile_size - 1);
    const Mask<L> across_x = face >= 2;
    const Float<L> outward = select((face & 1) == 1, 0.5F, -0.5F);
    surface.texel =
        select(is_wall, Point<L>{kind, form} * tile_size + Point<L>{u, v}, surface.texel);
    surface.place.x += select(is_wall & across_x, outward, 0.0F);
    surface.place.y += select(is_wall & !across_x, outward, 0.0F);
    surface.exposure =
        select(is_wall, select(across_x, 1.0F, 0.82F) - height * height * 1.3F, 1.0F);
  }

  Eye eye_{memory};
};

/// sprites.fsh.
class SpritesFragment : Scenery {
 public:
  explicit SpritesFragment(const Resources& resources)
      : Scenery(resources), picture_(resources, "CanvasSampler") {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const BuiltIns<L>& built_ins) const {
    const Point<L> pixel = pixel_of(built_ins);
    const UInt<L> behind = picture_.load(pixel);
    UInt<L> list = swap_bytes(memory.load<L>({pixel.x, Row::ray_sprites}));
    if (!any_lane(list != 0U)) {
      out.set_rgba8(behind);
      return;
    }
    out.color = unpack_rgba8(behind);
    while (any_lane(list != 0U)) {
      const Int<L> object = as_int(list & 255U) - 1;
      const Mask<L> covered = draw(object, list != 0U, built_ins.frag_coord.xy(), out.color);
      list = select(covered, 0U, list >> 8);
    }
  }

 private:
  static constexpr int sprite_side = 48;
  static constexpr int sprites_top = 128;

  /// Returns the lanes that the object covers.
  template <Lanes L>
  Mask<L> draw(const Int<L>& object, Mask<L> covered, const Vec2<Float<L>>& pixel,
               Vec4<Float<L>>& color) const {
    const auto field = [&](int row) { return memory.gather<L>({object, row}); };
    const Mask<L> is_key = object < max_keys;
    const Float<L> depth = float_in(field(Row::object_depth));
    const Float<L> cells_per_pixel = depth / canvas.focal_length;
    const Float<L> size = select(is_key, key_size, cat_size);
    const Float<L> v =
        ((pixel.y - canvas.center.y) * cells_per_pixel + select(is_key, 0.1F, 0.125F)) / size;
    covered &= !(abs(v) >= 0.5F);
    if (!any_lane(covered)) return covered;

    const Float<L> u = (pixel.x - float_in(field(Row::object_screen_x))) * cells_per_pixel / size;
    const Int<L> frame = to_int(float_in(field(Row::object_frame)));
    const Point<L> inside =
        clamp(to_int(Vec2<Float<L>>{0.5F + u, 0.5F - v} * float{sprite_side}), 0, sprite_side - 1);
    const UInt<L> texel = atlas.gather(Point<L>{frame & 7, frame >> 3} * sprite_side +
                                       Vec2<int>{0, sprites_top} + inside);
    covered &= !is_clear(texel);
    if (!any_lane(covered)) return covered;

    const Rgb<L> light =
        light_at<L>({float_in(field(Row::object_x)), float_in(field(Row::object_y))}, depth);
    const auto tint = [&] { return rgb_of(field(Row::object_color)); };
    color = select(covered, vec4(fogged(lit(texel, tint, light), depth), 1.0F), color);
    return covered;
  }

  Image picture_;
};

/// present.fsh.
class PresentFragment {
 public:
  explicit PresentFragment(const Resources& resources)
      : picture_(resources, "CanvasSampler"),
        scale_(1.0F / to_float(Canvas(resources).pixel_size)) {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out,
                  const Vec2<Float<L>>& frag_xy) const {
    out.set_rgba8(picture_.gather(truncate_to_int(frag_xy * scale_)));
  }

 private:
  Image picture_;
  float scale_;
};

}  // namespace ingot::raycaster
