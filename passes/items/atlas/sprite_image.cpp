#include "passes/items/atlas/sprite_image.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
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
  if (const auto ticks = animation->find("frametime")) usual_ticks_ = ticks->as_int(1);
  step_count_ = frame_count();
  if (const auto frames = animation->find("frames")) read_steps(*frames);
}

void SpriteImage::read_steps(const Json& frames) {
  std::int64_t end_tick = 0;
  for (const Json& entry : frames.items()) {
    const bool is_object = entry.is(JsonKind::Object);
    const int frame = (is_object ? entry.at("index") : entry).as_int(0);
    const std::optional<Json> time = is_object ? entry.find("time") : std::nullopt;
    const int ticks = time ? time->as_int(1) : usual_ticks_;
    // The game skips a frame that the picture lacks.
    if (frame >= frame_count()) continue;
    end_tick += ticks;
    listed_steps_.push_back({frame, end_tick});
  }
  // The game ignores a list of one frame, and shows the picture's first.
  if (listed_steps_.size() == 1) listed_steps_.clear();
  step_count_ = std::max(static_cast<int>(listed_steps_.size()), 1);
}

SpriteImage::Step SpriteImage::step(int index) const {
  if (!listed_steps_.empty()) return listed_steps_[index];
  return {index, std::int64_t{usual_ticks_} * (index + 1)};
}

std::vector<int> SpriteImage::shown_frames() const {
  std::vector<int> frames;
  std::vector<bool> seen(static_cast<std::size_t>(frame_count()));
  for (int index = 0; index < step_count_; ++index) {
    const int frame = step(index).frame;
    if (!seen[frame]) frames.push_back(frame);
    seen[frame] = true;
  }
  return frames;
}

AnimationMoment SpriteImage::moment(std::int64_t ticks) const {
  const auto end_of = [&](int index) { return index < 0 ? 0 : step(index).end_tick; };
  const std::int64_t period = end_of(step_count_ - 1);
  const std::int64_t tick = (ticks % period + period) % period;
  const auto indices = std::views::iota(0, step_count_);
  const int index = *std::ranges::upper_bound(indices, tick, {}, end_of);
  const int frame = step(index).frame;
  const int next = step((index + 1) % step_count_).frame;
  if (!interpolates_ || next == frame) return {frame, frame};
  const std::int64_t start = end_of(index - 1);
  return {frame, next,
          static_cast<float>(tick - start) / static_cast<float>(end_of(index) - start)};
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
