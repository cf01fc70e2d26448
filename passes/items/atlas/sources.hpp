// Which sprites an atlas holds: what its file under atlases/ in every pack adds and removes.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "passes/items/atlas.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/json.hpp"

namespace ingot {

/// Files, by their whole path.
struct SpriteFiles {
  ResourceId picture;
  /// For `paletted_permutations`: the colours to replace, and those that replace them.
  struct Palettes {
    ResourceId key;
    ResourceId colors;
  };
  std::optional<Palettes> palettes;
  /// What names them.
  Json source;

  /// The picture, and then any palettes.
  [[nodiscard]] std::vector<ResourceId> all() const {
    if (!palettes) return {picture};
    return {picture, palettes->key, palettes->colors};
  }
};

struct SpriteSources {
  std::map<ResourceId, SpriteFiles> sprites;
  /// For a sprite that is not on the sheet, the `filter` or `unstitch` source that names it.
  std::map<ResourceId, Json> filtered;
  std::map<ResourceId, Json> unstitched;
  /// The first source of a type that the game lacks.
  std::optional<Json> unknown_type;
};

/// Throws InputError for a file that the game could not read.
SpriteSources list_sprite_sources(const Assets& assets, AtlasKind kind);

/// Throws the InputError that says why `sprite` has no source, or names its missing file.
[[noreturn]] void reject_sprite(const Reference& sprite, const SpriteSources& sources,
                                const PackStack& packs);

}  // namespace ingot
