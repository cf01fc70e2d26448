#include "passes/items/definition/overrides.hpp"

#include <limits>
#include <ranges>

#include "passes/items/game_json.hpp"
#include "raster/support/limits.hpp"

namespace ingot {

ModelOverrides::ModelOverrides(const Assets& assets, const Reference& item)
    : own_{item.id.file("item/", ""), item.location} {
  const PackFile file =
      assets.packs().read(own_.id.file("models/", ".json"), item.location, Limit::JsonBytes);
  const Json root = parse_json(file.bytes, file.name, JsonRules::GameMetadata);
  for (const Json& entry : root.items_at("overrides")) {
    Override choice{reference_in(entry.at("model")), std::numeric_limits<float>::lowest()};
    bool can_match = true;
    for (const JsonMember& predicate : entry.at("predicate").members()) {
      const float least = predicate.value.as_float();
      if (ResourceId::split(predicate.key).short_name() == "custom_model_data") {
        choice.least_custom_model_data = least;
      } else {
        // Nobody holds or uses a display's stack, so every other property is 0.
        can_match = can_match && least <= 0;
      }
    }
    if (can_match) overrides_.push_back(std::move(choice));
  }
}

const Reference& ModelOverrides::model_for(const ItemDisplay& item) const {
  const std::vector<float>& floats = item.custom_model_data.floats;
  const float data = floats.empty() ? 0 : floats.front();
  for (const Override& choice : overrides_ | std::views::reverse) {
    if (data >= choice.least_custom_model_data) return choice.model;
  }
  return own_;
}

std::vector<Argb> built_in_tints(const ItemDisplay& item) {
  constexpr Argb opaque = 0xff000000;
  constexpr Argb foliage = 0xff48b518;
  constexpr Argb leather = 0xffa06540;
  const std::string& name = item.item.id.path;
  if (!item.color) {
    if (name.ends_with("oak_leaves")) return {foliage};
    return name.starts_with("leather_") ? std::vector{leather} : std::vector<Argb>{};
  }
  // These two colour their second layer.
  if (name == "firework_star" || name == "filled_map") return {~Argb{0}, *item.color | opaque};
  return {*item.color | opaque};
}

}  // namespace ingot
