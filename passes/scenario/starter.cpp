#include "passes/scenario/starter.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "passes/pack/effects.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/post_chain.hpp"
#include "passes/pack/text.hpp"
#include "passes/world/scene_batches.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// Where the game would start none of several, a first scenario still needs one.
std::vector<Reference> starting_effects(const PackStack& packs, const SourceLocation& pack,
                                        const WarningSink& warn) {
  try {
    const std::optional<ResourceId> effect = default_effect(packs);
    return effect ? std::vector{Reference{*effect, pack}} : std::vector<Reference>();
  } catch (const InputError& error) {
    const std::vector<ResourceId> own = pack_effects(packs);
    if (own.empty()) throw;
    warn({pack, "effect-choice",
          fmt::format("{}, so the first is taken; {}", error.message(), error.hint())});
    return {{own.front(), pack}};
  }
}

void add_effects(Starter& starter, Assets& assets, const std::vector<Reference>& effects) {
  for (const Reference& effect : effects) {
    const std::string name = effect.id.short_name();
    const bool is_repeat = std::ranges::count(starter.effects, name) > 0;
    starter.effects.push_back(name);
    const PostChain chain = load_post_chain(assets, effect);
    for (const ChainTarget& target : chain.targets) {
      if (!target.persistent || is_repeat) continue;
      const std::string own_name = target.id.short_name();
      const bool is_clear =
          effects.size() == 1 && std::ranges::count(game_targets(), own_name) == 0;
      starter.persistent_targets.push_back(is_clear ? own_name
                                                    : fmt::format("{}@{}", own_name, name));
    }
  }
}

void add_keybinds(const Json& node, std::vector<std::string>& keys) {
  if (node.is(JsonKind::Array)) {
    for (const Json& item : node.items()) add_keybinds(item, keys);
  }
  if (!node.is(JsonKind::Object)) return;
  for (const JsonMember& member : node.members()) {
    add_keybinds(member.value, keys);
    if (member.key != "keybind" || !member.value.is(JsonKind::String)) continue;
    const std::string key = member.value.as_string();
    if (std::ranges::count(key_names, key) > 0 && std::ranges::count(keys, key) == 0) {
      keys.push_back(key);
    }
  }
}

/// What stops the item from being drawn, if anything.
std::optional<InputError> try_item(SceneBatches& batches, const StarterItem& item) {
  Scene scene{.world = false};
  scene.entities.push_back(std::make_shared<const Entity>(
      Entity{.kind = ItemDisplay{.item = {item.item}, .item_model = Reference{item.model}}}));
  try {
    batches.build(scene, {.width = 1, .height = 1});
    for (const std::string_view key : key_names) scene.keys.emplace(key);
    batches.build(scene, {.width = 1, .height = 1});
  } catch (const InputError& error) {
    return error;
  }
  return std::nullopt;
}

void add_items(Starter& starter, Assets& assets, const WarningSink& warn) {
  SceneBatches batches(assets);
  for (const PackEntry& entry : assets.packs().list("items/", ".json")) {
    if (entry.origin != Origin::Pack) continue;
    // A definition with an item's own id is for that item. Any other goes on one that is no block.
    StarterItem item{.item = entry.id, .model = entry.id};
    if (!entry.id.is_vanilla() || try_item(batches, item)) item.item = {.path = "paper"};
    if (const std::optional<InputError> error = try_item(batches, item)) {
      warn({error->location(), "item-left-out",
            fmt::format("the item '{}' is left out: {}{}{}", entry.id.short_name(),
                        error->message(), error->hint().empty() ? "" : "; ", error->hint())});
      continue;
    }
    starter.items.push_back(item);
    const PackFile file =
        assets.packs().read(entry.id.file("items/", ".json"), {}, Limit::JsonBytes);
    add_keybinds(parse_json(file.bytes, file.name, JsonRules::Game), starter.keys);
  }
}

/// On a grid that stands in front of the eye, from its top left.
void lay_out(std::vector<StarterItem>& items) {
  constexpr double distance = 3;
  constexpr double middle_height = 1.75;
  constexpr double grid_height = 2.5;
  constexpr double cell_scale = 0.8;
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };

  const int count = static_cast<int>(items.size());
  int rows = 1;
  while (2 * rows * rows < count) ++rows;
  const int columns = (count + rows - 1) / rows;
  const double cell = grid_height / std::max(rows, 2);
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    // Looking south, east is on the left.
    items[i].position = {rounded(((columns - 1) / 2.0 - i % columns) * cell),
                         rounded(middle_height + ((rows - 1) / 2.0 - row) * cell), distance};
    items[i].scale = rounded(cell * cell_scale);
  }
}

}  // namespace

Starter plan_starter(const std::filesystem::path& pack, const ScenarioOverrides& overrides,
                     const WarningSink& warn) {
  Assets assets({.packs = {pack}, .base = overrides.base, .game = overrides.game}, warn);
  Starter starter{.pack = pack,
                  .game = std::string(assets.packs().game().name),
                  .size = overrides.size.value_or(default_screen_size)};
  add_effects(starter, assets,
              overrides.effects
                  ? *overrides.effects
                  : starting_effects(assets.packs(), {printable(pack.string())}, warn));
  add_items(starter, assets, warn);
  lay_out(starter.items);
  return starter;
}

}  // namespace ingot
