// The models of a pack stack, each joined with its parents and baked once.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "passes/items/atlas.hpp"
#include "passes/items/atlas/translucent_texels.hpp"
#include "passes/items/model/baking.hpp"
#include "passes/items/model/model_file.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

struct BakedModel {
  std::vector<BakedQuad> quads;
  /// For each `DisplayContext`: from the model, with its centre at the origin, to the item's place.
  std::array<Transform, display_context_count> display;
};

/// Gives the sprite of the blocks atlas for a texture, or null to leave out the faces that show it.
using SpritePicker = std::function<const Sprite*(const Reference&)>;

/// The assets and the atlas must outlive it.
class Models {
 public:
  /// Without `pick`, sprites are found as an item's are.
  Models(const Assets& assets, Atlas& atlas, SpritePicker pick = {})
      : assets_(&assets),
        atlas_(&atlas),
        pick_(std::move(pick)),
        items_atlas_(assets, AtlasKind::Items) {}

  /// From an id such as "minecraft:item/apple". The result lasts as long as this.
  const BakedModel& baked(const Reference& model);

  /// Throws what `baked` would, unless the model may lean on a file of the game's that the stand-in
  /// base pack lacks. Packs fall back on such models, in branches that a scenario never shows.
  void check(const Reference& model);

 private:
  /// A model and then its ancestors, without `builtin/generated`.
  using Lineage = std::vector<const ModelFile*>;

  /// A sprite, and what every quad that shows it shares.
  struct Material {
    const Sprite* sprite = nullptr;
    Atlas* atlas = nullptr;
    bool forces_translucency = false;
  };

  Atlas& atlas_of(const Reference& sprite);
  Material material(const Reference& sprite, const Lineage& lineage);
  bool is_translucent(const Material& shown, const FaceShape& face);
  bool may_need_base(const Reference& model);
  const ModelFile& file(const Reference& model);
  Lineage lineage_of(const Reference& model, bool stop_at_missing_vanilla);
  std::vector<BakedQuad> bake_faces(const std::vector<ModelFace>& faces, const Lineage& lineage);
  std::vector<BakedQuad> bake_layers(const Lineage& lineage, const Reference& model);
  [[nodiscard]] bool is_missing_vanilla(const ResourceId& file) const;

  const Assets* assets_;
  Atlas* atlas_;
  SpritePicker pick_;
  Atlas items_atlas_;
  /// If the items do not fit one sheet, each sprite in use has its own.
  std::map<ResourceId, Atlas> lone_atlases_;
  std::map<ResourceId, ModelFile> files_;
  std::map<ResourceId, BakedModel> baked_;
  std::map<const Sprite*, std::vector<BakedQuad>> generated_layers_;
  std::map<const Sprite*, TranslucentTexels> translucent_texels_;
  /// The files that name a texture of the game's that no pack has.
  std::set<const ModelFile*> lacking_textures_;
  std::size_t quads_held_ = 0;
};

}  // namespace ingot
