// The texels of one sprite: the frames of its animation, and their mip levels as the game blends
// them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "passes/pack/pack_stack.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// RGBA8 with red in the low byte, from the top row down.
struct SpritePicture {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> texels;

  static SpritePicture of(const Texture& texture);

  [[nodiscard]] const std::uint32_t* row(int y) const {
    return texels.data() + std::ptrdiff_t{y} * width;
  }
};

SpritePicture decode_sprite_picture(const PackFile& png);

/// Swaps each colour of `key` for the texel at the same place in `colors`, which is as long.
void recolor(SpritePicture& picture, const SpritePicture& key, const SpritePicture& colors);

/// What an animation shows: one frame, or a blend on the way to the next.
struct AnimationMoment {
  int frame = 0;
  int next_frame = 0;
  float progress = 0;

  bool operator==(const AnimationMoment&) const = default;
};

class Json;

class SpriteImage {
 public:
  /// `metadata` is the picture's .mcmeta file. Throws InputError if its animation does not fit.
  explicit SpriteImage(SpritePicture picture, const std::optional<PackFile>& metadata = {});

  /// Of one frame.
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  [[nodiscard]] bool is_animated() const { return step_count_ > 1; }
  /// Each frame that is ever shown, once, in order of first showing.
  [[nodiscard]] std::vector<int> shown_frames() const;
  [[nodiscard]] AnimationMoment moment(std::int64_t ticks) const;
  /// From 0 to 255. Outside the frame it is 0.
  [[nodiscard]] std::uint32_t alpha(int frame, int x, int y) const;

  /// A frame's sides must be multiples of 2 to the power `last_level`.
  void make_mip_levels(int last_level);
  /// Writes every level into a sheet that is `sheet_height` tall at level 0, and repeats the edges
  /// for `padding` texels.
  void paint(const AnimationMoment& moment, const TexelWords<std::uint32_t>& sheet,
             int sheet_height, int x, int y, int padding) const;

 private:
  struct Step {
    int frame = 0;
    std::int64_t end_tick = 0;
  };

  void read_animation(const PackFile& metadata);
  void read_steps(const Json& frames);
  [[nodiscard]] Step step(int index) const;
  [[nodiscard]] int frame_count() const;
  [[nodiscard]] const std::uint32_t* frame_row(int frame, int level, int y) const;

  std::vector<SpritePicture> levels_;
  int width_;
  int height_;
  int step_count_ = 1;
  /// Empty if the frames, of which there may be millions, are shown in turn for `usual_ticks_`.
  std::vector<Step> listed_steps_;
  int usual_ticks_ = 1;
  bool interpolates_ = false;
};

}  // namespace ingot
