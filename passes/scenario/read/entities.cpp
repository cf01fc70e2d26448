#include "passes/scenario/read/entities.hpp"

#include <algorithm>
#include <utility>

#include "passes/items/game_json.hpp"
#include "passes/scenario/read/keys.hpp"
#include "passes/scenario/read/values.hpp"
#include "passes/world/scene_batches.hpp"

namespace ingot {
namespace {

constexpr Argb rgb_mask = 0xffffff;

/// In the order of `Entity::kind`.
const std::vector<std::string>& type_names() {
  static const std::vector<std::string> names{"item_display", "text_display", "particle", "mob"};
  return names;
}

Actor plain_actor(EntityType type, const SourceLocation& location) {
  Actor actor;
  const std::string& name = type_names().at(type);
  if (name == "item_display")
    actor.entity.kind = ItemDisplay{.item = {{.path = "paper"}, location}};
  if (name == "text_display") actor.entity.kind = TextDisplay{};
  if (name == "particle") actor.entity.kind = Particle{};
  if (name == "mob") actor.entity.kind = Mob{};
  actor.entity.location = location;
  return actor;
}

/// Also names the type that a key of another type belongs to.
void require_properties(const Json& object, EntityType type, std::vector<std::string> known) {
  for (const std::string& part : {std::string("entity_properties"), type_names().at(type)}) {
    const std::vector<std::string>& keys = scenario_keys().at(part);
    known.insert(known.end(), keys.begin(), keys.end());
  }
  for (const JsonMember& member : object.members()) {
    if (std::ranges::find(known, member.key) != known.end()) continue;
    for (const std::string& other : type_names()) {
      if (std::ranges::count(scenario_keys().at(other), member.key) == 0) continue;
      throw InputError(member.key_location, "an entity of type '{}' has no '{}'",
                       type_names().at(type), member.key)
          .with_hint("remove it, or use the type '{}'", other);
    }
  }
  object.reject_unknown_keys(known);
}

Vec4<float> read_quaternion(const Json& value) {
  if (!value.is(JsonKind::Array)) {
    throw value.error("expected a quaternion")
        .with_hint("write [x, y, z, w]; [0, 0, 0, 1] is none");
  }
  const std::vector<Json> parts = value.items(4);
  return {read_coordinate(parts[0]), read_coordinate(parts[1]), read_coordinate(parts[2]),
          read_coordinate(parts[3])};
}

void set_pose(const Json& object, DisplayPose& pose) {
  if (const auto billboard = object.find("billboard")) {
    pose.billboard =
        static_cast<Billboard>(billboard->as_choice({"fixed", "vertical", "horizontal", "center"}));
  }
  if (const auto parts = object.find("transformation")) {
    require_keys_of("transformation", *parts);
    read_into(pose.translation, *parts, "translation", read_vector);
    read_into(pose.left_rotation, *parts, "left_rotation", read_quaternion);
    read_into(pose.scale, *parts, "scale", read_vector);
    read_into(pose.right_rotation, *parts, "right_rotation", read_quaternion);
  }
}

CustomModelData read_custom_model_data(const Json& object) {
  require_keys_of("custom_model_data", object);
  CustomModelData data;
  for (const Json& item : object.items_at("floats")) data.floats.push_back(item.as_float());
  for (const Json& item : object.items_at("flags")) data.flags.push_back(item.as_bool());
  for (const Json& item : object.items_at("strings")) data.strings.push_back(item.as_string());
  for (const Json& item : object.items_at("colors")) {
    data.colors.push_back(read_color(item) & rgb_mask);
  }
  return data;
}

void set_own(const Json& object, ItemDisplay& display) {
  set_pose(object, display.pose);
  read_into(display.item, object, "item", reference_in);
  read_into(display.item_model, object, "item_model", reference_in);
  read_into(display.custom_model_data, object, "custom_model_data", read_custom_model_data);
  read_into(display.context, object, "context", &Json::as_string);
  if (const auto count = object.find("count")) display.count = count->as_int(1, 99);
  if (const auto color = object.find("color")) display.color = read_color(*color) & rgb_mask;
}

void set_own(const Json& object, TextDisplay& display) {
  set_pose(object, display.pose);
  read_into(display.text, object, "text", &Json::as_string);
  read_into(display.color, object, "color", read_color);
  read_into(display.background, object, "background", read_color);
  read_into(display.see_through, object, "see_through", &Json::as_bool);
  read_into(display.shadow, object, "shadow", &Json::as_bool);
  read_into(display.font, object, "font", reference_in);
  if (const auto width = object.find("line_width")) display.line_width = width->as_int(1);
  if (const auto side = object.find("alignment")) {
    display.alignment = static_cast<TextAlignment>(side->as_choice({"center", "left", "right"}));
  }
}

void set_own(const Json& object, Particle& particle) {
  read_into(particle.color, object, "color", read_color);
  read_into(particle.translucent, object, "translucent", &Json::as_bool);
  if (const auto size = object.find("size")) particle.size = read_float(*size, 0, 1000);
  if (const auto texture = object.find("texture")) {
    particle.texture = reference_in(*texture);
    particle.texture->id = particle.texture->id.file("textures/particle/", ".png");
  }
}

void set_own(const Json& /*object*/, Mob& /*mob*/) {}

void set_properties(const Json& object, Actor& actor) {
  Entity& entity = actor.entity;
  read_into(entity.position, object, "position", read_vector);
  read_into(entity.yaw, object, "yaw", read_coordinate);
  read_into(entity.pitch, object, "pitch", read_coordinate);
  read_into(entity.glowing, object, "glowing", &Json::as_bool);
  read_into(entity.glow_color, object, "glow_color", read_color);
  read_into(actor.visible, object, "visible", &Json::as_bool);
  if (const auto anchor = object.find("anchor")) {
    actor.anchored_to_world = anchor->as_choice({"player", "world"}) == 1;
  }
  if (const auto levels = object.find("brightness")) {
    require_keys_of("brightness", *levels);
    const auto read_level = [](const Json& level) { return level.as_int(0, 15); };
    read_into(entity.light.block, *levels, "block", read_level);
    read_into(entity.light.sky, *levels, "sky", read_level);
  }
  std::visit([&](auto& kind) { set_own(object, kind); }, entity.kind);
}

/// Each channel stops at 255.
void add_color(Argb& color, const Json& object, std::string_view key) {
  const std::optional<Json> value = object.find(key);
  if (!value) return;
  const Argb more = read_color_with(*value, 0);
  Argb sum = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    sum |= std::min(255U, ((color >> shift) & 255U) + ((more >> shift) & 255U)) << shift;
  }
  color = sum;
}

void add_properties(const Json& object, Actor& actor) {
  Entity& entity = actor.entity;
  if (const auto position = object.find("position")) {
    const Vec3<float> step = read_vector(*position);
    for (int axis = 0; axis < 3; ++axis) entity.position[axis] += step[axis];
  }
  if (auto* text = std::get_if<TextDisplay>(&entity.kind)) {
    add_color(text->color, object, "color");
    add_color(text->background, object, "background");
  } else if (auto* particle = std::get_if<Particle>(&entity.kind)) {
    add_color(particle->color, object, "color");
  } else if (auto* item = std::get_if<ItemDisplay>(&entity.kind);
             item != nullptr && object.find("color")) {
    Argb color = item->color.value_or(0);
    add_color(color, object, "color");
    item->color = color & rgb_mask;
  }
}

KeyRule read_rule(const Json& object, EntityType type) {
  require_keys_of("rule", object);
  KeyRule rule;
  read_into(rule.held, object, "held", read_key_names);
  read_into(rule.not_held, object, "not_held", read_key_names);
  const std::optional<Json> set = object.find("set");
  const std::optional<Json> plus = object.find("plus");
  if ((rule.held.empty() && rule.not_held.empty()) || (!set && !plus)) {
    throw object.error("a rule needs keys, and something to change")
        .with_hint(R"(write it as {{"held": "key.jump", "set": {{"glowing": true}}}})");
  }

  if (set) require_properties(*set, type, {});
  if (plus) {
    require_keys_of("plus", *plus);
    require_properties(*plus, type, {});
  }
  rule.edit = [set, plus](Actor& actor) {
    if (set) set_properties(*set, actor);
    if (plus) add_properties(*plus, actor);
  };
  Actor trial = plain_actor(type, {});
  rule.edit(trial);
  return rule;
}

}  // namespace

AddActor world_mob() {
  return {.actor = std::make_shared<const Actor>(
              Actor{.entity = default_mob(), .anchored_to_world = true}),
          .part_of_world = true};
}

AddActor read_entity(const Json& object) {
  const EntityType type = object.at("type").as_choice(type_names());
  require_properties(object, type, scenario_keys().at("entity"));
  Actor actor = plain_actor(type, object.location());
  if (std::holds_alternative<Mob>(actor.entity.kind) && !object.find("position")) {
    actor = *world_mob().actor;
    actor.entity.location = object.location();
  }
  set_properties(object, actor);

  AddActor add{.actor = std::make_shared<const Actor>(std::move(actor))};
  for (const Json& rule : object.items_at("while")) add.rules.push_back(read_rule(rule, type));
  if (const auto lifetime = object.find("lifetime")) add.lifetime = read_frame_count(*lifetime);
  return add;
}

ActorEdit read_entity_change(const Json& properties, EntityType type) {
  require_properties(properties, type, {});
  Actor trial = plain_actor(type, {});
  set_properties(properties, trial);
  return [properties](Actor& actor) { set_properties(properties, actor); };
}

}  // namespace ingot
