// post/hud.fsh of data/keydisplay, bit for bit.
#pragma once

#include "passes/keydisplay/keys.hpp"
#include "passes/post/sampler_info.hpp"
#include "passes/post/vertex_stages.hpp"

namespace ingot::keydisplay {

/// Copies the scene to the screen, without the markers and with the keys drawn over it.
class HudFragment {
 public:
  explicit HudFragment(const Resources& resources)
      : scene_(bind_sampler(resources, "SceneSampler")),
        sheet_(bind_sampler(resources, "SheetSampler")),
        out_size_(post::SamplerInfo(resources).out_size),
        cells_per_pixel_(1.0F / scale_for(out_size_)),
        keys_(State(resources).read(keys_texel)),
        left_count_(State(resources).read({0, first_queue_row + attack_key})),
        right_count_(State(resources).read({0, first_queue_row + use_key})) {}

  template <Lanes L>
  void operator()(const post::ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec2<Float<L>> pixel = in.tex_coord * out_size_;
    const Vec2<Float<L>> cell =
        Vec2<Float<L>>{pixel.x, out_size_.y - pixel.y} * cells_per_pixel_ - margin;

    const Mask<L> near_left = cell.x < float{panel_size.x};
    if (scene_.is_plain_rgba8() && !any_lane(near_left)) {
      out.set_rgba8(texture_rgba8(scene_, in.tex_coord) | rgba8_alpha);
      return;
    }

    Vec3<Float<L>> color = texture(scene_, in.tex_coord).xyz();
    const Mask<L> on_marker = (pixel.x < float{key_count}) & (pixel.y < 1.0F);
    if (any_lane(on_marker)) {
      const Lookup<L> above{.uv = {in.tex_coord.x, 1.5F / out_size_.y}};
      color = select(on_marker, texture_lod<L>(scene_, above, 0.0F).xyz(), color);
    }
    const Mask<L> on_panel =
        near_left & (cell.x > 0.0F) & (cell.y > 0.0F) & (cell.y < float{panel_size.y});
    if (any_lane(on_panel)) color = select(on_panel, paint_panel<L>(color, to_int(cell)), color);
    out.color = vec4(color, 1.0F);
  }

 private:
  static constexpr Vec2<float> window_per_scale{320, 240};

  /// In cells, which are texels of the sheet, with y down.
  static constexpr float margin = 6;
  static constexpr Vec2<int> panel_size{72, 94};
  static constexpr int key_pitch = 24;
  static constexpr int buttons_top = 62;
  static constexpr int button_pitch = 36;
  static constexpr int key_travel = 2;
  static constexpr Vec2<int> rate_corner{4, 17};
  static constexpr int glyph_size = 8;
  static constexpr int rate_glyphs = 4;

  static float scale_for(const Vec2<float>& window) {
    const Vec2<float> fits = (window + 0.5F) / window_per_scale;
    return max(floor(min(fits.x, fits.y)), 1.0F);
  }

  template <Lanes L>
  static Int<L> key_at(const Vec2<Int<L>>& cell) {
    const Int<L> letter =
        select(cell.x < key_pitch, left_key, select(cell.x < 2 * key_pitch, back_key, right_key));
    const Int<L> button = select(cell.x < button_pitch, attack_key, use_key);
    const Int<L> upper = select(cell.y < key_pitch, forward_key, letter);
    const Int<L> lower = select(cell.y < buttons_top, jump_key, button);
    return select(cell.y < 2 * key_pitch, upper, lower);
  }

  template <Lanes L>
  [[nodiscard]] Vec3<Float<L>> paint(const Vec3<Float<L>>& behind,
                                     const Vec2<Int<L>>& sheet_texel) const {
    const Vec4<Float<L>> ink = texture_fetch(sheet_, sheet_texel);
    return mix(behind, ink.xyz(), ink.w);
  }

  /// Two digits and the unit; or one digit, moved left to stay in the middle.
  template <Lanes L>
  [[nodiscard]] Vec3<Float<L>> paint_rate(const Vec3<Float<L>>& behind, const Vec2<Int<L>>& cell,
                                          const Int<L>& held) const {
    const Mask<L> is_left = cell.x < button_pitch;
    const Int<L> tens = select(is_left, left_count_ / 10, right_count_ / 10);
    const Int<L> ones = select(is_left, left_count_ % 10, right_count_ % 10);

    const Int<L> x = cell.x - rate_corner.x - select(is_left, 0, button_pitch) +
                     select(tens == 0, glyph_size / 2, 0);
    const Int<L> y = cell.y - rate_corner.y - buttons_top - held * key_travel;
    const Mask<L> on_rate = (x >= select(tens == 0, glyph_size, 0)) &
                            (x < rate_glyphs * glyph_size) & (y >= 0) & (y < glyph_size);
    if (!any_lane(on_rate)) return behind;

    const Int<L> glyph_shift =
        select(x < glyph_size, tens, select(x < 2 * glyph_size, ones - 1, 8));
    const Vec2<Int<L>> texel{x + glyph_shift * glyph_size, y + panel_size.y + held * glyph_size};
    return select(on_rate, paint(behind, texel), behind);
  }

  template <Lanes L>
  [[nodiscard]] Vec3<Float<L>> paint_panel(const Vec3<Float<L>>& behind,
                                           const Vec2<Int<L>>& cell) const {
    const Int<L> held = Int<L>(keys_) >> key_at(cell) & 1;
    return paint_rate(paint<L>(behind, {cell.x + held * panel_size.x, cell.y}), cell, held);
  }

  BoundSampler scene_;
  BoundSampler sheet_;
  Vec2<float> out_size_;
  float cells_per_pixel_;
  int keys_;
  int left_count_;
  int right_count_;
};

}  // namespace ingot::keydisplay
