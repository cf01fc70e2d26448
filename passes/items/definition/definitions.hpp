// The files of items/, which choose an item's models from its stack and the held keys.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "passes/items/atlas.hpp"
#include "passes/items/definition/properties.hpp"
#include "passes/items/model/models.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

struct ItemLayer {
  const BakedModel* model = nullptr;
  /// By `tintindex`. White past the end.
  std::vector<Argb> tints;
};

/// Both arguments must outlive it.
class ItemDefinitions {
 public:
  ItemDefinitions(Assets& assets, Atlas& atlas) : assets_(&assets), models_(assets, atlas) {}
  ItemDefinitions(const ItemDefinitions&) = delete;
  ItemDefinitions& operator=(const ItemDefinitions&) = delete;

  /// In drawing order. The first use of a definition checks all of its branches.
  std::vector<ItemLayer> layers(const Reference& definition, const ItemState& state);
  /// Throws what its first use would, whatever the stack.
  void check(const Reference& definition) { root_of(definition); }

 private:
  /// Appends the layers that it shows.
  using Node = std::function<void(const ItemState&, std::vector<ItemLayer>&)>;

  const Node& root_of(const Reference& definition);
  Node parse_node(const Json& node);
  Node parse_model(const Json& node);
  Node parse_composite(const Json& node);
  Node parse_condition(const Json& node);
  Node parse_select(const Json& node);
  Node parse_range_dispatch(const Json& node);
  Node parse_fallback(const Json& node);

  Assets* assets_;
  Models models_;
  std::map<ResourceId, Node> roots_;
};

}  // namespace ingot
