// An atlas: the textures of blocks or items on one sheet, where the game would put them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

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
  /// Whether copies of its edge texels surround it.
  bool is_padded = false;

  /// The UV0 of a point given in fractions of the sprite.
  [[nodiscard]] Vec2<float> uv(Vec2<float> fraction) const;
  /// The UV0 of a face's two ends, without padding each moved a little toward the middle, as the
  /// game does to keep the neighbouring sprites out.
  [[nodiscard]] FaceUv face_uv(const FaceUv& sixteenths = {}) const;
};

/// Before 1.21.11 there is only the first, and it holds the items too.
enum class AtlasKind : std::uint8_t { Blocks, Items };

/// Reads nothing until a sprite or the texture is asked for. `assets` must outlive it.
class Atlas {
 public:
  /// With `only`, it leaves out every other sprite.
  explicit Atlas(const Assets& assets, AtlasKind kind = AtlasKind::Blocks,
                 std::optional<ResourceId> only = {});
  ~Atlas();
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  /// Whether a source names that sprite, even if its picture is bad.
  bool lists(const ResourceId& id);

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
  AtlasKind kind_;
  std::optional<ResourceId> only_;
  std::unique_ptr<Sheet> sheet_;
};

}  // namespace ingot
