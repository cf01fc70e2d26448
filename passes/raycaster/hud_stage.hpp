// hud.fsh of data/raycaster, bit for bit.
#pragma once

#include "passes/raycaster/grid.hpp"
#include "passes/raycaster/shading.hpp"

namespace ingot::raycaster {

/// The pickaxe, the fade, health, keys, a map, messages and the end screens.
class HudFragment : Scenery {
 public:
  explicit HudFragment(const Resources& resources)
      : Scenery(resources), picture_(resources, "CanvasSampler") {}

  template <Lanes L>
  void operator()(const NoFields<L>& /*in*/, Fragment<L>& out, const BuiltIns<L>& built_ins) const {
    const Point<L> upright = pixel_of(built_ins);
    Pixel<L> pixel{{upright.x, canvas.size.y - 1 - upright.y}, rgb_of(picture_.load(upright))};
    if (phase_ == Phase::playing) draw_pickaxe(pixel);

    const Vec2<Float<L>> outward = (built_ins.frag_coord.xy() - canvas.center) * per_half_canvas_;
    const Float<L> edge = dot(outward, outward);
    pixel.color = pixel.color * ((1.0F - edge * 0.16F) * brightness_);
    pixel.color = mix(pixel.color, Color{0.8F, 0.02F, 0.02F}, hurt_ * (0.25F + edge * 0.7F));

    if (phase_ == Phase::playing) {
      draw_health(pixel);
      draw_keys(pixel);
      draw_map(pixel);
      draw_icons(pixel, canvas.size / 2 - 8, icons.size,
                 [](const Point<L>& /*at*/) { return crosshair; });
      draw_text(pixel, lines, message_, canvas.size.y / 5, message_color_);
      draw_text(pixel, lines, prompt_, canvas.size.y / 5 + lines.size.y, {0.9F, 0.75F, 0.4F});
    } else {
      draw_ending(pixel);
    }
    out.color = vec4(pixel.color, 1.0F);
  }

 private:
  using Color = Vec3<float>;

  /// Here y runs down.
  template <Lanes L>
  struct Pixel {
    Point<L> at;
    Rgb<L> color;
  };

  /// The first of a series in the atlas.
  struct Series {
    Vec2<int> corner;
    Vec2<int> size;
  };

  static constexpr Series pickaxes{{0, 224}, {128, 112}};
  static constexpr Series icons{{0, 336}, {16, 16}};
  static constexpr Series lines{{0, 352}, {256, 12}};
  static constexpr Series titles{{256, 352}, {256, 32}};

  static constexpr int full_heart = 0;
  static constexpr int empty_heart = 1;
  static constexpr int key_icon = 2;
  static constexpr int crosshair = 3;
  static constexpr int controls = 7;
  static constexpr int unlock_prompt = 8;
  static constexpr int break_prompt = 9;

  static constexpr Color plain{1, 1, 1};
  static constexpr int map_radius = 30;

  [[nodiscard]] int find_prompt() const {
    if (memory.aimed_kind() == Kind::door) return unlock_prompt;
    if (memory.aimed_kind() == Kind::cracked_wall) return break_prompt;
    return message_ == Message::welcome ? controls : Message::nothing;
  }

  [[nodiscard]] Vec2<int> find_pickaxe_corner() const {
    const float stride = memory[Variable::Stride] * full_turn;
    const Vec2<int> sway = to_int(Vec2<float>{sin(stride) * 6.0F, abs(cos(stride)) * 5.0F});
    return Vec2<int>{canvas.size.x / 2 + 8, canvas.size.y - pickaxes.size.y} + sway;
  }

  template <Lanes L>
  void paint(Pixel<L>& pixel, const Mask<L>& inside, const Point<L>& texel, const auto& tint,
             const auto& light) const {
    const UInt<L> found = atlas.load(texel);
    const Rgb<L> color = lit(found, [&] { return tint; }, light);
    pixel.color = select(inside & !is_clear(found), color, pixel.color);
  }

  template <Lanes L>
  static Point<L> icon_texel(const Int<L>& icon, const Point<L>& point) {
    return icons.corner + Point<L>{icon * icons.size.x + (point.x & 15), point.y & 15};
  }

  /// Fills a box with the icons that `choose` picks for its points.
  template <Lanes L>
  void draw_icons(Pixel<L>& pixel, const Vec2<int>& corner, const Vec2<int>& size,
                  const auto& choose) const {
    const Point<L> point = pixel.at - corner;
    const Mask<L> inside = is_within(point, size);
    if (any_lane(inside)) paint(pixel, inside, icon_texel<L>(choose(point), point), plain, 1.0F);
  }

  template <Lanes L>
  void draw_text(Pixel<L>& pixel, const Series& series, int number, int top,
                 const Color& tint) const {
    const Point<L> point = pixel.at - Vec2<int>{(canvas.size.x - series.size.x) / 2, top};
    const Mask<L> inside = is_within(point, series.size);
    if (!any_lane(inside)) return;
    const Point<L> texel = series.corner + point + Point<L>{0, Int<L>(number) * series.size.y};
    paint(pixel, inside, texel, tint, 1.0F);
  }

  template <Lanes L>
  void draw_pickaxe(Pixel<L>& pixel) const {
    const Point<L> point = pixel.at - pickaxe_corner_;
    const Mask<L> inside = is_within(point, pickaxes.size);
    if (!any_lane(inside)) return;
    const Point<L> texel =
        pickaxes.corner + point + Point<L>{Int<L>(pickaxe_frame_) * pickaxes.size.x, 0};
    if (!any_lane(!is_clear(atlas.load(texel)))) return;
    paint(pixel, inside, texel, plain, light_at<L>(broadcast<L>(eye_.position), 1.0F) * 0.85F);
  }

  template <Lanes L>
  void draw_health(Pixel<L>& pixel) const {
    draw_icons(pixel, {6, canvas.size.y - 22}, {16 * full_health, 16}, [&](const Point<L>& point) {
      return select((point.x >> 4) < health_, full_heart, empty_heart);
    });
  }

  template <Lanes L>
  void draw_keys(Pixel<L>& pixel) const {
    const Point<L> point = pixel.at - 6;
    const Int<L> entry = (point.y >> 4 << 3) + (point.x >> 4);
    const Mask<L> inside = is_within(point, {128, 64}) & (entry < keys_held_);
    if (!any_lane(inside)) return;
    const Int<L> slot = to_int(float_in(memory.gather<L>({entry, Row::held_slots})));
    const Rgb<L> tint = rgb_of(memory.gather<L>({slot, Row::inventory}));
    paint(pixel, inside, icon_texel<L>(key_icon, point), tint, 1.0F);
  }

  template <Lanes L>
  void draw_map(Pixel<L>& pixel) const {
    const Vec2<Float<L>> offset =
        to_float(pixel.at - Vec2<int>{canvas.size.x - map_radius - 7, map_radius + 6});
    const Float<L> squared = dot(offset, offset);
    const Mask<L> inside = squared <= 930.0F;
    if (!any_lane(inside)) return;
    const Vec2<Float<L>> away = (eye_.right * offset.x - eye_.forward * offset.y) * 0.3F;
    const UInt<L> cell = cell_at(memory, cell_of(eye_.position + away));
    const Int<L> kind = kind_of(cell);
    Rgb<L> ink = select(kind < Kind::wall, Color{0.3F, 0.3F, 0.36F} + rgb_of(cell) * 0.3F,
                        Color{0.05F, 0.05F, 0.08F});
    ink = select((kind == Kind::door) | (kind == Kind::exit), rgb_of(cell), ink);
    ink = select(kind == Kind::cracked_wall, Color{0.55F, 0.4F, 0.2F}, ink);
    const Rgb<L> rim =
        select(squared > 870.0F, Color{0.08F, 0.06F, 0.05F}, Color{0.72F, 0.56F, 0.28F});
    const Rgb<L> color = select(squared > 812.0F, rim, mix(pixel.color, ink, 0.85F));
    const Mask<L> is_arrow = (offset.y <= 2.0F) & (abs(offset.x) * 2.0F <= offset.y + 3.0F);
    pixel.color = select(inside, select(is_arrow, plain, color), pixel.color);
  }

  template <Lanes L>
  void draw_ending(Pixel<L>& pixel) const {
    const Color veil = phase_ == Phase::won ? Color{0.1F, 0.3F, 0.36F} : Color{0.25F, 0, 0.02F};
    pixel.color = phase_ >= Phase::no_start ? broadcast<L>(Color{0.1F, 0.1F, 0.16F})
                                            : mix(pixel.color, veil, ending_progress_ * 0.7F);
    const int middle = canvas.size.y / 2;
    draw_text(pixel, titles, min(phase_, Phase::no_start) - Phase::won, middle - titles.size.y,
              plain);
    draw_text(pixel, lines, break_prompt + phase_, middle + 6, plain);
  }

  Image picture_;
  Eye eye_{memory};
  int phase_ = memory.whole(Variable::Phase);
  int health_ = memory.whole(Variable::Health);
  int keys_held_ = memory.whole(Variable::KeysHeld);
  float hurt_ = memory[Variable::Hurt];
  float brightness_ = smoothstep(0.0F, 1.0F, memory[Variable::Fade]);
  float ending_progress_ = min(memory[Variable::PhaseTime] * 2.0F, 1.0F);
  Vec2<float> per_half_canvas_ = 1.0F / canvas.center;
  int message_ = memory[Variable::MessageTime] > 0 ? memory.whole(Variable::Message)
                                                   : Message::nothing;
  Color message_color_ =
      to_float(
          bytes_of(memory.texel(static_cast<int>(Variable::MessageColor), Row::variables)).xyz()) /
      255.0F;
  int prompt_ = find_prompt();
  Vec2<int> pickaxe_corner_ = find_pickaxe_corner();
  int pickaxe_frame_ = min(to_int(ceil(memory[Variable::Swing] * 10.0F)), 3);
};

}  // namespace ingot::raycaster
