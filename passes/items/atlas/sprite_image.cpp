#include "passes/items/atlas/sprite_image.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "passes/items/atlas/mip_level.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/png.hpp"

namespace ingot {
namespace {

constexpr std::uint32_t texel_rgb = 0xffffff;

bool is_hole(std::uint32_t texel) { return texel <= texel_rgb; }

std::uint32_t mix_frames(std::uint32_t from, std::uint32_t to, float progress) {
  std::uint32_t mixed = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const auto start = static_cast<float>(from >> shift & 0xff);
    const auto end = static_cast<float>(to >> shift & 0xff);
    mixed |= static_cast<std::uint32_t>(start + std::floor(progress * (end - start))) << shift;
  }
  return mixed;
}

}  // namespace

SpritePicture SpritePicture::of(const Texture& texture) {
  return {texture.width(), texture.height(), texture.to_words()};
}

SpritePicture decode_sprite_picture(const PackFile& png) {
  return SpritePicture::of(decode_png(png.bytes, png.name, FirstRow::Top).texture);
}

void recolor(SpritePicture& picture, const SpritePicture& key, const SpritePicture& colors) {
  std::unordered_map<std::uint32_t, std::uint32_t> swaps;
  for (std::size_t i = 0; i < key.texels.size(); ++i) {
    if (!is_hole(key.texels[i])) swaps[key.texels[i] & texel_rgb] = colors.texels[i];
  }
  for (std::uint32_t& texel : picture.texels) {
    const auto swap = swaps.find(texel & texel_rgb);
    if (is_hole(texel) || swap == swaps.end()) continue;
    const std::uint32_t alpha = (texel >> 24) * (swap->second >> 24) / 255;
    texel = alpha << 24 | (swap->second & texel_rgb);
  }
}

SpriteImage::SpriteImage(SpritePicture picture, const std::optional<PackFile>& metadata)
    : width_(picture.width), height_(picture.height) {
  levels_.push_back(std::move(picture));
  if (metadata) read_animation(*metadata);
  // The game ignores a list of one frame, and shows the picture's first.
  if (!is_animated()) steps_ = {{.frame = 0, .end_tick = 1}};
}

void SpriteImage::read_animation(const PackFile& metadata) {
  const std::optional<Json> animation =
      parse_json(metadata.bytes, metadata.name, JsonRules::GameMetadata).find("animation");
  if (!animation) return;

  const SpritePicture& picture = levels_.front();
  const std::optional<Json> width = animation->find("width");
  const std::optional<Json> height = animation->find("height");
  if (width) width_ = width->as_int(1);
  if (height) height_ = height->as_int(1);
  if (!width && !height) width_ = height_ = std::min(picture.width, picture.height);
  if (picture.width % width_ != 0 || picture.height % height_ != 0) {
    throw animation
        ->error("the {}x{} picture does not divide into frames of {}x{}", picture.width,
                picture.height, width_, height_)
        .with_hint(R"(resize it, or give the frames' "width" and "height")");
  }

  interpolates_ = animation->flag("interpolate");
  const std::optional<Json> frame_time = animation->find("frametime");
  const int usual_ticks = frame_time ? frame_time->as_int(1) : 1;
  const auto add_step = [&](int frame, int ticks) {
    // The game skips a frame that the picture lacks.
    if (frame >= frame_count()) return;
    steps_.push_back({frame, (steps_.empty() ? 0 : steps_.back().end_tick) + ticks});
  };
  if (!animation->find("frames")) {
    for (int frame = 0; frame < frame_count(); ++frame) add_step(frame, usual_ticks);
  }
  for (const Json& step : animation->items_at("frames")) {
    if (step.is(JsonKind::Object)) {
      const std::optional<Json> time = step.find("time");
      add_step(step.at("index").as_int(0), time ? time->as_int(1) : usual_ticks);
    } else {
      add_step(step.as_int(0), usual_ticks);
    }
  }
}

std::vector<int> SpriteImage::shown_frames() const {
  std::vector<int> frames;
  std::vector<bool> seen(static_cast<std::size_t>(frame_count()));
  for (const Step& step : steps_) {
    if (!seen[step.frame]) frames.push_back(step.frame);
    seen[step.frame] = true;
  }
  return frames;
}

AnimationMoment SpriteImage::moment(std::int64_t ticks) const {
  const std::int64_t period = steps_.back().end_tick;
  const std::int64_t tick = (ticks % period + period) % period;
  const auto step = std::ranges::upper_bound(steps_, tick, {}, &Step::end_tick);
  const int next = (step + 1 == steps_.end() ? steps_.begin() : step + 1)->frame;
  if (!interpolates_ || next == step->frame) return {step->frame, step->frame};
  const std::int64_t start = step == steps_.begin() ? 0 : (step - 1)->end_tick;
  return {step->frame, next,
          static_cast<float>(tick - start) / static_cast<float>(step->end_tick - start)};
}

std::uint32_t SpriteImage::alpha(int frame, int x, int y) const {
  return x >= 0 && y >= 0 && x < width_ && y < height_ ? frame_row(frame, 0, y)[x] >> 24 : 0;
}

void SpriteImage::make_mip_levels(int last_level) {
  const bool has_holes = std::ranges::any_of(levels_.front().texels, is_hole);
  while (std::ssize(levels_) <= last_level) {
    levels_.push_back(next_mip_level(levels_.back(), has_holes));
  }
}

void SpriteImage::paint(const AnimationMoment& moment, const TexelWords<std::uint32_t>& sheet,
                        int sheet_height, int x, int y, int padding) const {
  for (int level = 0; level < std::ssize(levels_); ++level) {
    const int first_row = first_row_of_level(sheet_height, level) + (y >> level);
    const int width = width_ >> level;
    const int height = height_ >> level;
    const int border = padding >> level;
    for (int place = -border; place < height + border; ++place) {
      const int row = std::clamp(place, 0, height - 1);
      const std::uint32_t* from = frame_row(moment.frame, level, row);
      std::uint32_t* out = sheet.row(first_row + place) + (x >> level);
      if (moment.progress == 0) {
        std::copy_n(from, width, out);
      } else {
        const std::uint32_t* to = frame_row(moment.next_frame, level, row);
        for (int i = 0; i < width; ++i) out[i] = mix_frames(from[i], to[i], moment.progress);
      }
      std::fill_n(out - border, border, out[0]);
      std::fill_n(out + width, border, out[width - 1]);
    }
  }
}

int SpriteImage::frame_count() const {
  return (levels_.front().width / width_) * (levels_.front().height / height_);
}

const std::uint32_t* SpriteImage::frame_row(int frame, int level, int y) const {
  const int columns = levels_.front().width / width_;
  return levels_[level].row((frame / columns * height_ >> level) + y) +
         (frame % columns * width_ >> level);
}

}  // namespace ingot
