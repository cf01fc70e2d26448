// How games without item definitions choose an item's model: by the "overrides" in its own.
#pragma once

#include <vector>

#include "passes/core/scene.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

class ModelOverrides {
 public:
  /// Reads models/item/PATH.json for an item's id.
  ModelOverrides(const Assets& assets, const Reference& item);

  /// That of the last override whose every predicate is reached, or else the item's own.
  [[nodiscard]] const Reference& model_for(const ItemDisplay& item) const;

 private:
  struct Override {
    Reference model;
    float least_custom_model_data = 0;
  };

  Reference own_;
  std::vector<Override> overrides_;
};

/// Such games have their tints in code, by the base item.
std::vector<Argb> built_in_tints(const ItemDisplay& item);

}  // namespace ingot
