// post/update.fsh of data/keydisplay, bit for bit.
#pragma once

#include "passes/keydisplay/keys.hpp"
#include "passes/post/sampler_info.hpp"
#include "passes/post/vertex_stages.hpp"

namespace ingot::keydisplay {

/// Makes this frame's state from the last one's, the markers and the clock.
class UpdateFragment {
 public:
  explicit UpdateFragment(const Resources& resources)
      : state_(resources),
        out_size_(post::SamplerInfo(resources).out_size),
        now_(to_int(read_uniform<float>(resources, "Globals", game_time_offset) * 0x1p24F) &
             clock_mask),
        elapsed_(elapsed_between(state_.read(clock_texel), now_)),
        keys_(read_keys(bind_sampler(resources, "MarkersSampler"))),
        newly_held_(keys_ & ~state_.read(keys_texel)) {}

  template <Lanes L>
  void operator()(const post::ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec2<Int<L>> texel = to_int(in.tex_coord * out_size_);
    const Int<L> button = max(texel.y - first_queue_row, 0);
    const Int<L> queued = next_in_queue<L>(texel, Int<L>(newly_held_) >> button & 1);
    const Int<L> header =
        select(texel.x == clock_texel.x, now_, select(texel.x == keys_texel.x, keys_, 0));
    const Int<L> value = select(texel.y < first_queue_row, header, queued);
    const Vec3<Int<L>> bytes{value >> 16 & 255, value >> 8 & 255, value & 255};
    out.color = vec4(to_float(bytes) / 255.0F, 1.0F);
  }

 private:
  static constexpr int game_time_offset = 12;
  /// In steps of 2^-24 of GameTime's period. The GLSL gives the reasons.
  static constexpr int clock_mask = 0xffffff;
  static constexpr int click_lifetime = 13978;
  static constexpr int longest_frame = clock_mask - 0xffff;

  static int elapsed_between(int before, int now) {
    const int advance = (now - before) & clock_mask;
    return advance > longest_frame ? 0 : advance;
  }

  /// A marker outside a narrow window reads as zero, so its key is released.
  static int read_keys(const BoundSampler& markers) {
    int keys = 0;
    for (int key = 0; key < key_count; ++key) {
      const Mask<Scalar> held = has_bytes(bytes_of(fetch_once(markers, {key, 0})), held_rgb, 255);
      if (value_of(held)) keys |= 1 << key;
    }
    return keys;
  }

  /// A binary search, since a queue is sorted.
  template <Lanes L>
  [[nodiscard]] Int<L> count_survivors(const Int<L>& row) const {
    Int<L> count = 0;
    for (int stride = 64; stride > 0; stride >>= 1) {
      const Int<L> probe = min(count + stride, queue_length);
      count = select(state_.read(probe, row) > elapsed_, probe, count);
    }
    return count;
  }

  /// A click moves the others along by one, so a full queue loses its oldest.
  template <Lanes L>
  [[nodiscard]] Int<L> next_in_queue(const Vec2<Int<L>>& texel, const Int<L>& clicks) const {
    const Int<L> source = max(texel.x - clicks, 0);
    const Int<L> time_left = max(state_.read(source, texel.y) - elapsed_, 0);
    Int<L> entry = select(source == 0, click_lifetime, time_left);
    if (!any_lane(texel.x == 0)) return entry;
    return select(texel.x == 0, min(count_survivors(texel.y) + clicks, queue_length), entry);
  }

  State state_;
  Vec2<float> out_size_;
  int now_;
  int elapsed_;
  int keys_;
  int newly_held_;
};

}  // namespace ingot::keydisplay
