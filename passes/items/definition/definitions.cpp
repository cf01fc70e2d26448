#include "passes/items/definition/definitions.hpp"

#include <cmath>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "passes/items/definition/overrides.hpp"
#include "passes/items/game_json.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

using ItemLayers = std::vector<ItemLayer>;

/// A node that is an error only if it is shown.
auto failing_node(const InputError& error) {
  return [error](const ItemState&, ItemLayers&) { throw InputError(error); };
}

}  // namespace

ItemLayers ItemDefinitions::layers(const Reference& definition, const ItemState& state) {
  ItemLayers shown;
  root_of(definition)(state, shown);
  return shown;
}

const ItemDefinitions::Node& ItemDefinitions::root_of(const Reference& definition) {
  auto root = roots_.find(definition.id);
  if (root == roots_.end() && !assets_->packs().game().has_item_definitions) {
    const Node node = [this, overrides = ModelOverrides(*assets_, definition)](
                          const ItemState& stack, ItemLayers& layers) {
      layers.push_back(
          {&models_.baked(overrides.model_for(*stack.item)), built_in_tints(*stack.item)});
    };
    root = roots_.emplace(definition.id, node).first;
  } else if (root == roots_.end()) {
    const PackFile file = assets_->packs().read(definition.id.file("items/", ".json"),
                                                definition.location, Limit::JsonBytes);
    const Json json = parse_json(file.bytes, file.name, JsonRules::Game, assets_->warning_sink());
    Node node = parse_file(json);
    for (const Reference& model : named_) models_.check(model);
    root = roots_.emplace(definition.id, std::move(node)).first;
  }
  return root->second;
}

std::vector<Reference> ItemDefinitions::models_in(const Json& file) {
  parse_file(file);
  return named_;
}

ItemDefinitions::Node ItemDefinitions::parse_file(const Json& file) {
  named_.clear();
  return parse_node(file.at("model"));
}

ItemDefinitions::Node ItemDefinitions::parse_node(const Json& node) {
  static const std::vector<std::string> types{"model",   "composite",           "condition",
                                              "select",  "range_dispatch",      "empty",
                                              "special", "bundle/selected_item"};
  if (node.is(JsonKind::String)) {
    throw node.error("expected an object")
        .with_hint(R"(write {{"type": "model", "model": "{}"}})", printable(node.as_string()));
  }
  const std::string type = known_id_at(node, "type", types);
  if (type == "model") return parse_model(node);
  if (type == "composite") return parse_composite(node);
  if (type == "condition") return parse_condition(node);
  if (type == "select") return parse_select(node);
  if (type == "range_dispatch") return parse_range_dispatch(node);
  if (type == "special") {
    return failing_node(
        node.error("Ingot does not draw 'special' models, which the game has in code")
            .with_hint("give the entity another item_model")
            .with_kind(ErrorKind::Unsupported));
  }
  // No bundle is open, so it has no selected item.
  return [](const ItemState&, ItemLayers&) {};
}

ItemDefinitions::Node ItemDefinitions::parse_model(const Json& node) {
  node.warn_of_misspelt_keys({"tints"}, assets_->warning_sink());
  Reference model = reference_in(node.at("model"));
  std::vector<ItemProperty<Argb>> tints;
  for (const Json& tint : node.items_at("tints")) tints.push_back(parse_tint(tint, *assets_));
  named_.push_back(model);
  return [this, model = std::move(model), tints = std::move(tints)](const ItemState& state,
                                                                    ItemLayers& shown) {
    ItemLayer& layer = shown.emplace_back(ItemLayer{&models_.baked(model)});
    for (const ItemProperty<Argb>& tint : tints) layer.tints.push_back(tint(state));
  };
}

ItemDefinitions::Node ItemDefinitions::parse_composite(const Json& node) {
  std::vector<Node> parts;
  for (const Json& part : node.at("models").items()) parts.push_back(parse_node(part));
  return [parts = std::move(parts)](const ItemState& state, ItemLayers& shown) {
    for (const Node& part : parts) part(state, shown);
  };
}

ItemDefinitions::Node ItemDefinitions::parse_condition(const Json& node) {
  ItemProperty<bool> holds = parse_condition_property(node);
  Node on_true = parse_node(node.at("on_true"));
  Node on_false = parse_node(node.at("on_false"));
  return [holds = std::move(holds), on_true = std::move(on_true), on_false = std::move(on_false)](
             const ItemState& state, ItemLayers& shown) {
    (holds(state) ? on_true : on_false)(state, shown);
  };
}

ItemDefinitions::Node ItemDefinitions::parse_select(const Json& node) {
  SelectProperty property = parse_select_property(node);
  std::vector<Node> branches;
  std::map<std::optional<std::string>, std::size_t> branch_of;
  for (const Json& branch : node.at("cases").items()) {
    const Json when = branch.at("when");
    for (const Json& value : when.is(JsonKind::Array) ? when.items() : std::vector{when}) {
      const std::optional<std::string> name = property.parse_when(value);
      if (name && !branch_of.emplace(name, branches.size()).second) {
        throw value.error("'{}' has a case already; the game refuses two", printable(*name));
      }
    }
    branches.push_back(parse_node(branch.at("model")));
  }
  if (branches.empty()) throw node.at("cases").error("the game needs at least one case");
  branches.push_back(parse_fallback(node));
  return [value = std::move(property.value), branches = std::move(branches),
          branch_of = std::move(branch_of)](const ItemState& state, ItemLayers& shown) {
    const auto found = branch_of.find(value(state));
    (found == branch_of.end() ? branches.back() : branches[found->second])(state, shown);
  };
}

ItemDefinitions::Node ItemDefinitions::parse_range_dispatch(const Json& node) {
  ItemProperty<float> value = parse_range_property(node);
  const std::optional<Json> scale_json = node.find("scale");
  const float scale = scale_json ? scale_json->as_float() : 1;
  // Of equal thresholds, the last counts.
  std::map<float, Node> entries;
  for (const Json& entry : node.at("entries").items()) {
    const float threshold = entry.at("threshold").as_float();
    entries.insert_or_assign(threshold, parse_node(entry.at("model")));
  }
  return [value = std::move(value), scale, entries = std::move(entries),
          fallback = parse_fallback(node)](const ItemState& state, ItemLayers& shown) {
    const float scaled = value(state) * scale;
    const auto above = std::isnan(scaled) ? entries.begin() : entries.upper_bound(scaled);
    (above == entries.begin() ? fallback : std::prev(above)->second)(state, shown);
  };
}

ItemDefinitions::Node ItemDefinitions::parse_fallback(const Json& node) {
  node.warn_of_misspelt_keys({"fallback", "index", "scale"}, assets_->warning_sink());
  if (const std::optional<Json> fallback = node.find("fallback")) return parse_node(*fallback);
  return failing_node(
      node.error("no branch matches the stack's '{}', and there is no \"fallback\"",
                 short_id_in(node.at("property")))
          .with_hint("the game would show its missing model; add one, or change the entity"));
}

}  // namespace ingot
