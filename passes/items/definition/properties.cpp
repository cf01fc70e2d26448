#include "passes/items/definition/properties.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "passes/items/game_json.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

constexpr Argb full_alpha = 0xff000000;
/// The usual one. `ItemDisplay` has no component to change it.
constexpr float max_stack_size = 64;

template <class Value>
ItemProperty<Value> always(Value value) {
  return [value = std::move(value)](const ItemState&) { return value; };
}

std::size_t data_index(const Json& node) {
  const std::optional<Json> index = node.find("index");
  return index ? static_cast<std::size_t>(index->as_int(0)) : 0;
}

template <class Value>
std::optional<Value> entry_of(const std::vector<Value>& values, std::size_t index) {
  return index < values.size() ? std::optional<Value>(values[index]) : std::nullopt;
}

/// Whether the scenario gives the stack this component.
bool sets_component(const ItemDisplay& item, const std::string& component) {
  if (component == "custom_model_data") {
    const CustomModelData& data = item.custom_model_data;
    return !data.floats.empty() || !data.flags.empty() || !data.strings.empty() ||
           !data.colors.empty();
  }
  if (component == "item_model") return item.item_model.has_value();
  return component == "dyed_color" && item.color;
}

ItemProperty<bool> parse_keybind(const Json& keybind) {
  const std::string key = keybind.as_string();
  if (std::ranges::find(key_names, key) == key_names.end()) {
    const std::vector<std::string> names(key_names.begin(), key_names.end());
    throw keybind.error("unknown key '{}'", printable(key))
        .with_hint("{}", suggest(key.starts_with("key.") ? key : "key." + key, names));
  }
  return [key](const ItemState& state) { return state.keys->contains(key); };
}

SelectProperty select_by_name(ItemProperty<std::optional<std::string>> value) {
  return {std::move(value), &Json::as_string};
}

SelectProperty select_by_choice(ItemProperty<std::optional<std::string>> value,
                                const std::vector<std::string>& choices) {
  return {std::move(value),
          [choices](const Json& when) { return choices[when.as_choice(choices)]; }};
}

SelectProperty select_by_id(ItemProperty<std::optional<std::string>> value) {
  return {std::move(value), [](const Json& when) { return reference_in(when).id.short_name(); }};
}

SelectProperty select_by_component(const Json& component) {
  const std::string name = short_id_in(component);
  if (name == "item_model") {
    return select_by_id([](const ItemState& state) {
      return state.item->item_model.value_or(state.item->item).id.short_name();
    });
  }
  const auto value = [name, component](const ItemState& state) -> std::optional<std::string> {
    if (!sets_component(*state.item, name)) return std::nullopt;
    throw component.error("Ingot cannot compare the whole of a stack's '{}'", name)
        .with_hint("select by the property 'custom_model_data'");
  };
  return {value, [](const Json&) { return std::nullopt; }};
}

/// An integer, or red, green and blue from 0 to 1.
Argb parse_tint_color(const Json& color) {
  if (color.is(JsonKind::Number)) {
    const double number = color.as_double();
    if (number < -0x1p31 || number >= 0x1p32) throw color.error("a colour has at most 32 bits");
    return static_cast<Argb>(static_cast<std::int64_t>(number));
  }
  if (!color.is(JsonKind::Array)) {
    throw color.error("expected a colour").with_hint("give [r, g, b] from 0 to 1, or an integer");
  }
  Argb rgb = 0;
  for (const Json& channel : color.items(3)) {
    const float value = channel.as_float();
    if (value < 0 || value > 1) throw channel.error("{} is outside 0 to 1", value);
    rgb = rgb << 8 | static_cast<Argb>(value * 255);
  }
  return full_alpha | rgb;
}

ItemProperty<Argb> parse_grass_tint(const Json& tint, Assets& assets) {
  const auto climate = [&](std::string_view key) -> double {
    const float value = tint.at(key).as_float();
    if (value < 0 || value > 1) throw tint.at(key).error("{} is outside 0 to 1", value);
    return value;
  };
  const double temperature = climate("temperature");
  const int x = static_cast<int>((1 - temperature) * 255);
  const int y = static_cast<int>((1 - climate("downfall") * temperature) * 255);
  const Reference file{{.path = "textures/colormap/grass.png"}, tint.location()};
  return [&assets, file, x, y](const ItemState&) {
    const Texture& map = *assets.texture(file).texture;
    if (map.width() != 256 || map.height() != 256) {
      throw InputError(file.location, "{} must be 256x256", file.id.path);
    }
    const std::uint32_t abgr = map.words().row(y)[x];
    return (abgr & 0xff00ff00) | (abgr & 0xff) << 16 | (abgr >> 16 & 0xff);
  };
}

}  // namespace

std::string known_id_at(const Json& node, const std::string& key,
                        const std::vector<std::string>& known) {
  const Json value = node.at(key);
  std::string id = short_id_in(value);
  if (std::ranges::find(known, id) != known.end()) return id;
  throw value.error("unknown {} '{}'", key, printable(id)).with_hint("{}", suggest(id, known));
}

ItemProperty<bool> parse_condition_property(const Json& node) {
  static const std::vector<std::string> names{
      "keybind_down",  "custom_model_data", "has_component", "broken",
      "carried",       "component",         "damaged",       "bundle/has_selected_item",
      "extended_view", "fishing_rod/cast",  "selected",      "using_item",
      "view_entity"};
  const std::string name = known_id_at(node, "property", names);
  if (name == "keybind_down") return parse_keybind(node.at("keybind"));
  if (name == "custom_model_data") {
    return [index = data_index(node)](const ItemState& state) {
      return entry_of(state.item->custom_model_data.flags, index).value_or(false);
    };
  }
  if (name == "has_component") {
    const std::string component = short_id_in(node.at("component"));
    if (component == "item_model" && !node.flag("ignore_default")) return always(true);
    return [component](const ItemState& state) { return sets_component(*state.item, component); };
  }
  return always(false);
}

SelectProperty parse_select_property(const Json& node) {
  static const std::vector<std::string> names{
      "custom_model_data", "display_context",     "block_state", "charge_type", "component",
      "context_dimension", "context_entity_type", "local_time",  "main_hand",   "trim_material"};
  using Text = std::optional<std::string>;
  const std::string name = known_id_at(node, "property", names);
  if (name == "custom_model_data") {
    return select_by_name([index = data_index(node)](const ItemState& state) {
      return entry_of(state.item->custom_model_data.strings, index);
    });
  }
  if (name == "display_context") {
    const auto context = [](const ItemState& state) {
      return display_context_names()[static_cast<std::size_t>(state.context)];
    };
    return select_by_choice(context, display_context_names());
  }
  if (name == "charge_type") {
    return select_by_choice(always<Text>("none"), {"none", "arrow", "rocket"});
  }
  if (name == "context_dimension") return select_by_id(always<Text>("overworld"));
  if (name == "component") return select_by_component(node.at("component"));
  return select_by_name(always<Text>(std::nullopt));
}

ItemProperty<float> parse_range_property(const Json& node) {
  static const std::vector<std::string> names{
      "custom_model_data", "count",         "bundle/fullness", "compass",
      "cooldown",          "crossbow/pull", "damage",          "time",
      "use_cycle",         "use_duration"};
  const std::string name = known_id_at(node, "property", names);
  if (name == "custom_model_data") {
    return [index = data_index(node)](const ItemState& state) {
      return entry_of(state.item->custom_model_data.floats, index).value_or(0);
    };
  }
  if (name == "count") {
    const float unit = !node.find("normalize") || node.flag("normalize") ? max_stack_size : 1;
    return [unit](const ItemState& state) {
      return std::min(static_cast<float>(state.item->count), max_stack_size) / unit;
    };
  }
  return always(0.0F);
}

ItemProperty<Argb> parse_tint(const Json& tint, Assets& assets) {
  static const std::vector<std::string> types{"constant", "custom_model_data", "dye",    "firework",
                                              "grass",    "map_color",         "potion", "team"};
  const std::string type = known_id_at(tint, "type", types);
  if (type == "constant") return always(full_alpha | parse_tint_color(tint.at("value")));
  if (type == "grass") return parse_grass_tint(tint, assets);

  // The game leaves the alpha of these two as it is written.
  const bool keeps_alpha = type == "dye" || type == "firework";
  const Argb otherwise = parse_tint_color(tint.at("default")) | (keeps_alpha ? 0 : full_alpha);
  if (type == "team") return always(otherwise);
  const auto or_default = [otherwise](const std::optional<std::uint32_t>& rgb) {
    return rgb ? full_alpha | *rgb : otherwise;
  };
  if (type == "custom_model_data") {
    return [or_default, index = data_index(tint)](const ItemState& state) {
      return or_default(entry_of(state.item->custom_model_data.colors, index));
    };
  }
  return [or_default](const ItemState& state) { return or_default(state.item->color); };
}

}  // namespace ingot
