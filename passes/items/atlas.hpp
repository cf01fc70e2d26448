// The blocks atlas: the textures of blocks and items on one sheet, where the game would put them.
#pragma once

#include <cstdint>
#include <memory>

#include "passes/pack/assets.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// A rectangle of a sprite in sixteenths, as in a model's "uv". Swapped ends mirror it.
struct FaceUv {
  Vec2<float> from{0.0F, 0.0F};
  Vec2<float> to{16.0F, 16.0F};
};

class SpriteImage;

/// Where one texture lies on the sheet. Row 0 is the top of the picture.
struct Sprite {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int sheet_width = 0;
  int sheet_height = 0;
  std::shared_ptr<const SpriteImage> image;

  /// The UV0 of a point given in fractions of the sprite.
  [[nodiscard]] Vec2<float> uv(Vec2<float> fraction) const;
  /// The UV0 of a face's two ends, each moved a little toward the middle, as the game does to keep
  /// the neighbouring sprites out.
  [[nodiscard]] FaceUv face_uv(const FaceUv& sixteenths = {}) const;
};

/// Reads nothing until a sprite or the texture is asked for. `assets` must outlive it.
class Atlas {
 public:
  explicit Atlas(const Assets& assets);
  ~Atlas();
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  /// From an id such as "minecraft:block/stone". Throws InputError, at the reference or in the
  /// file at fault, if the sheet lacks it. The result lives as long as the atlas.
  const Sprite& sprite(const Reference& id);

  /// The sheet and its mip levels, `ticks` into the animations of the sprites asked for so far.
  /// The address stays the same until one of those shows another frame.
  std::shared_ptr<const Texture> texture(std::int64_t ticks = 0);

 private:
  class Sheet;

  Sheet& sheet();

  const Assets* assets_;
  std::unique_ptr<Sheet> sheet_;
};

}  // namespace ingot
