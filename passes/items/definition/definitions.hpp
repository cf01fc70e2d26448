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
  /// The models that a file's branches name, without loading them. Throws InputError for a bad one.
  std::vector<Reference> models_in(const Json& file);

 private:
  /// Appends the layers that it shows.
  using Node = std::function<void(const ItemState&, std::vector<ItemLayer>&)>;

  const Node& root_of(const Reference& definition);
  Node parse_file(const Json& file);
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
  /// The models that the file being parsed has named so far.
  std::vector<Reference> named_;
};

}  // namespace ingot
