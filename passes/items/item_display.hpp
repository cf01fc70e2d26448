// item_display entities as batches, with the vertices that the game would give its shaders.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/core/scene.hpp"
#include "passes/items/atlas.hpp"
#include "passes/pack/assets.hpp"
#include "passes/transform.hpp"

namespace ingot {

/// From the space of an item or text display to blocks from the eye: its `transformation`, its
/// billboard, and then its position.
Transform display_transform(const Entity& entity, const DisplayPose& pose,
                            const SceneCamera& camera);

class ItemDefinitions;

/// Loads and bakes each definition and model once. Both arguments must outlive it.
class ItemDisplays {
 public:
  ItemDisplays(Assets& assets, Atlas& atlas);
  ~ItemDisplays();
  ItemDisplays(const ItemDisplays&) = delete;
  ItemDisplays& operator=(const ItemDisplays&) = delete;

  /// For an entity that holds an `ItemDisplay`, under the scene's camera and keys: one for each
  /// pipeline and atlas that its quads need. `ticks` drives animated textures.
  std::vector<Batch> batches(const Entity& entity, const Scene& scene, std::int64_t ticks = 0);

 private:
  bool sprite_picks_pipeline_;
  std::unique_ptr<ItemDefinitions> definitions_;
};

}  // namespace ingot
