#include "passes/world/block_models.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "passes/items/model/models.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// Under models/block: a block's model in the game, and its ancestors that give it a shape.
using ModelNames = std::array<std::string_view, 3>;

/// In the order of `Block`. The game has water in code.
constexpr std::array<ModelNames, block_count> block_model_names{{
    {},
    {"stone", "cube_all", "cube"},
    {"dirt", "cube_all", "cube"},
    {"grass_block"},
    {"sand", "cube_all", "cube"},
    {"gravel", "cube_all", "cube"},
    {"snow_block", "cube_all", "cube"},
    {"oak_log", "cube_column", "cube"},
    {"birch_log", "cube_column", "cube"},
    {"spruce_log", "cube_column", "cube"},
    {"oak_leaves", "leaves"},
    {"birch_leaves", "leaves"},
    {"spruce_leaves", "leaves"},
    {"short_grass", "tinted_cross"},
    {"poppy", "cross"},
    {"dandelion", "cross"},
    {"cornflower", "cross"},
    {"oxeye_daisy", "cross"},
    {},
}};

/// The format of 1.20.3, before which short grass is "grass".
constexpr int short_grass_format = 22;

std::optional<Origin> origin_of_model(const PackStack& packs, std::string_view name) {
  if (name.empty()) return std::nullopt;
  return packs.origin_of({.path = fmt::format("models/block/{}.json", name)});
}

/// Copies of the game's models name a few textures that the stand-in lacks.
const Sprite* block_sprite(Atlas& atlas, Reference sprite) {
  if (sprite.id.is_vanilla() && !atlas.lists(sprite.id)) {
    std::string& path = sprite.id.path;
    // The stand-in's grass_block_side is green already.
    if (path == "block/grass_block_side_overlay") return nullptr;
    if (path == "block/birch_log_top") path = "block/birch_log";
    if (path == "block/spruce_log_top") path = "block/spruce_log";
    if (path == "block/grass") path = "block/short_grass";
  }
  return &atlas.sprite(sprite);
}

std::vector<BakedQuad> bake_block(Models& models, const PackStack& packs, std::string_view name) {
  const ResourceId id{.path = fmt::format("block/{}", name)};
  const SourceLocation file{packs.read(id.file("models/", ".json"), {}).name};
  std::vector<BakedQuad> quads = models.baked({id, file}).quads;
  // Each is repeated for tens of thousands of blocks.
  check_limit(Limit::BlockFaces, quads.size(), file, "the model");
  // Unlike an item's, they go by the side that culls them, and those with none come last.
  std::ranges::stable_sort(
      quads, {}, [](const BakedQuad& quad) { return std::pair(!quad.cull_face, quad.cull_face); });
  return quads;
}

}  // namespace

BlockModels load_block_models(const Assets& assets, Atlas& atlas) {
  const PackStack& packs = assets.packs();
  Models models(assets, atlas, [&](const Reference& id) { return block_sprite(atlas, id); });
  const auto is_in_pack = [&](std::string_view name) {
    return origin_of_model(packs, name) == Origin::Pack;
  };
  BlockModels loaded;
  std::set<std::string> faults;
  for (std::size_t block = 0; block < block_count; ++block) {
    ModelNames names = block_model_names[block];
    if (names[0] == "short_grass" && packs.game().pack_format < short_grass_format &&
        origin_of_model(packs, "grass")) {
      names[0] = "grass";
    }
    if (std::ranges::none_of(names, is_in_pack)) continue;
    try {
      loaded[block] = bake_block(models, packs, names[0]);
    } catch (const InputError& error) {
      // A parent's fault is met by each of its children.
      if (!faults.insert(error.message()).second) continue;
      assets.warning_sink()(
          {error.location(), "block-model",
           "blocks with this model keep their built-in shape: " + error.message()});
    }
  }
  return loaded;
}

}  // namespace ingot
