// What an item model definition can ask of a stack. The stack is in an item_display, so nobody
// holds, uses or wears it, and it has no components but those of `ItemDisplay`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "passes/core/scene.hpp"
#include "passes/items/model/model_file.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/json.hpp"

namespace ingot {

struct ItemState {
  const ItemDisplay* item = nullptr;
  DisplayContext context = DisplayContext::None;
  const HeldKeys* keys = nullptr;
};

template <class Value>
using ItemProperty = std::function<Value(const ItemState&)>;

/// What a `select` node compares.
struct SelectProperty {
  /// Nothing if the stack has no such value.
  ItemProperty<std::optional<std::string>> value;
  /// One entry of `when`, spelt as `value` would be. Nothing if it can never match.
  std::function<std::optional<std::string>(const Json&)> parse_when;
};

// Each takes the node that names the property.
ItemProperty<bool> parse_condition_property(const Json& node);
SelectProperty parse_select_property(const Json& node);
ItemProperty<float> parse_range_property(const Json& node);

/// `assets` must outlive the result.
ItemProperty<Argb> parse_tint(const Json& tint, Assets& assets);

/// The id under `key`, without "minecraft:". Throws InputError unless it is one of `known`.
std::string known_id_at(const Json& node, const std::string& key,
                        const std::vector<std::string>& known);

}  // namespace ingot
