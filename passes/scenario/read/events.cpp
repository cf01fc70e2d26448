#include "passes/scenario/read/events.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "passes/items/game_json.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/read/entities.hpp"
#include "passes/scenario/read/voxel.hpp"

namespace ingot {
namespace {

constexpr const char* world_mob_id = "mob";

void set_camera(const Json& object, SceneCamera& camera) {
  require_keys_of("camera", object);
  read_into(camera.position, object, "position", read_vector);
  read_into(camera.yaw, object, "yaw", read_coordinate);
  if (const auto pitch = object.find("pitch")) camera.pitch = read_float(*pitch, -90, 90);
  if (const auto fov = object.find("fov")) camera.fov = read_float(*fov, 1, 179);
  read_into(camera.eye_height, object, "eye_height", read_coordinate);
}

std::vector<GuiText> read_gui(const Json& list) {
  std::vector<GuiText> texts;
  for (const Json& object : list.items()) {
    require_keys_of("gui_text", object);
    GuiText text{.text = object.at("text").as_string(), .location = object.location()};
    if (const auto position = object.find("position")) {
      const std::vector<Json> axes = position->items(2);
      text.x = read_coordinate(axes[0]);
      text.y = read_coordinate(axes[1]);
    }
    read_into(text.color, object, "color", read_color);
    read_into(text.background, object, "background", read_color);
    read_into(text.shadow, object, "shadow", &Json::as_bool);
    read_into(text.font, object, "font", reference_in);
    texts.push_back(std::move(text));
  }
  return texts;
}

/// The keys that the file and its events have in common. Returns whether this is one.
bool set_scene_part(const std::string& key, const Json& value, Scene& scene) {
  if (key == "camera") {
    set_camera(value, scene.camera);
  } else if (key == "gui") {
    scene.gui_text = read_gui(value);
  } else if (key == "spectating") {
    scene.spectating =
        static_cast<SpectatedMob>(value.as_choice({"none", "creeper", "spider", "enderman"}));
  } else if (key == "time_of_day") {
    scene.time_of_day = read_float(value, 0, 24'000);
  } else if (key == "menu") {
    scene.menu_open = value.as_bool();
  } else {
    return false;
  }
  return true;
}

/// Refuses a key that means nothing without another.
void require_beside(const Json& event, std::string_view key, std::string_view needed) {
  if (const auto value = event.find(key); value && !event.find(needed)) {
    throw value->error("'{}' goes with '{}'", key, needed)
        .with_hint("add '{}' to this event, or remove '{}'", needed, key);
  }
}

/// Takes events in the order of their frames, and so knows which entities there are.
class EventReader {
 public:
  EventReader(Scenario& scenario, FrameReader& frames) : scenario_(&scenario), frames_(&frames) {}

  void add_first_entities(const Json& root, bool has_world) {
    const std::vector<Json> entities = root.items_at("entities");
    const auto replaces_mob = [](const Json& entity) {
      const std::optional<Json> id = entity.find("id");
      return id && id->as_string() == world_mob_id;
    };
    if (has_world && std::ranges::none_of(entities, replaces_mob)) {
      add_actor(world_mob(), world_mob_id, root);
    }
    for (const Json& entity : entities) add_entity(entity);
  }

  void read(int frame, const Json& event) {
    frame_ = frame;
    frames_->reach(frame);
    for (const char* key : {"rate", "hold"}) require_beside(event, key, "click");
    for (const char* key : {"count", "until"}) require_beside(event, key, "rate");
    require_beside(event, "set", "entity");
    require_beside(event, "entity", "set");
    if (std::optional<Pace> pace = read_pace(event)) emit(std::move(*pace), event);

    const std::vector<JsonMember> members = event.members();
    if (members.size() == (event.find("frame") ? 1 : 0)) {
      throw event.error("this event does nothing")
          .with_hint(R"(add an action, such as "press": "key.attack")");
    }
    for (const JsonMember& member : members) read_action(member.key, member.value, event);
  }

 private:
  struct Known {
    std::size_t number = 0;
    EntityType type = 0;
    /// The first frame without it.
    int end = max_frames;
  };

  void emit(Action action, const Json& source) {
    scenario_->events.push_back({frame_, std::move(action), source.location()});
  }

  void read_action(const std::string& key, const Json& value, const Json& event) {
    if (key == "press" || key == "release") {
      for (std::string& name : read_key_names(value)) {
        emit(KeyChange{std::move(name), key == "press"}, value);
      }
    } else if (key == "click") {
      read_clicks(value, event);
    } else if (key == "add") {
      add_entity(value);
    } else if (key == "entity") {
      const Known& entity = find_entity(value);
      emit(ChangeActor{entity.number, read_entity_change(event.at("set"), entity.type)}, value);
    } else if (key == "remove") {
      Known& entity = find_entity(value);
      entity.end = frame_;
      emit(RemoveActor{entity.number}, value);
    } else if (key == "resize") {
      emit(Resize{read_size(value)}, value);
    } else if (key == "reload") {
      if (value.as_bool()) emit(Reload{}, value);
    } else if (key == "add_effect") {
      emit(SwitchEffect{SwitchEffect::Verb::Add, reference_in(value).id}, value);
    } else if (key == "remove_effect") {
      emit(SwitchEffect{SwitchEffect::Verb::Remove, reference_in(value).id}, value);
    } else if (key == "clear_effects") {
      if (value.as_bool()) emit(SwitchEffect{SwitchEffect::Verb::Clear}, value);
    } else if (key == "voxel") {
      emit(read_voxel_change(value, scenario_->voxel), value);
    } else if (key == "pause") {
      emit(Pause{read_number(value, 0, 1e9)}, value);
    } else if (Scene trial; set_scene_part(key, value, trial)) {
      emit(ChangeScene{[key, value](Scene& scene) { set_scene_part(key, value, scene); }}, value);
    }
  }

  void read_clicks(const Json& keys, const Json& event) {
    Clicks clicks;
    if (const auto rate = event.find("rate")) {
      clicks.rate = read_number(*rate, 0.001, 100'000);
    } else {
      clicks.count = 1;
    }
    if (const auto count = event.find("count")) clicks.count = read_frame_count(*count);
    if (const auto hold = event.find("hold")) clicks.hold = read_frame_count(*hold);
    if (const auto until = event.find("until")) {
      clicks.until = read_frame_count(*until, frame_ + 1);
      frames_->reach(*clicks.until - 1);
    }
    for (std::string& name : read_key_names(keys)) {
      clicks.key = std::move(name);
      emit(clicks, keys);
    }
  }

  void add_entity(const Json& object) {
    AddActor add = read_entity(object);
    std::optional<std::string> id;
    read_into(id, object, "id", &Json::as_string);
    add_actor(std::move(add), id, object);
  }

  void add_actor(AddActor add, const std::optional<std::string>& id, const Json& source) {
    add.number = actor_count_++;
    if (id) {
      if (const auto other = known_.find(*id);
          other != known_.end() && other->second.end > frame_) {
        throw source.error("the id '{}' is taken in frame {}", printable(*id), frame_)
            .with_hint("choose another, or remove that entity first");
      }
      known_[*id] = {add.number, add.actor->entity.kind.index(),
                     add.lifetime ? frame_ + *add.lifetime : max_frames};
    }
    emit(std::move(add), source);
  }

  Known& find_entity(const Json& value) {
    const std::string id = value.as_string();
    const auto found = known_.find(id);
    if (found == known_.end()) {
      std::vector<std::string> ids;
      ids.reserve(known_.size());
      for (const auto& [other, entity] : known_) ids.push_back(other);
      throw value.error("no entity has the id '{}' by frame {}", printable(id), frame_)
          .with_hint("{}", ids.empty() ? R"(give the entity an "id")" : suggest(id, ids));
    }
    if (found->second.end <= frame_) {
      throw value
          .error("the entity '{}' is gone from frame {} on", printable(id), found->second.end)
          .with_hint("move this event earlier, or add the entity again");
    }
    return found->second;
  }

  Scenario* scenario_;
  FrameReader* frames_;
  int frame_ = 0;
  std::size_t actor_count_ = 0;
  std::map<std::string, Known> known_;
};

}  // namespace

void read_scene_and_events(const Json& root, Scenario& scenario, FrameReader& frames) {
  for (const JsonMember& member : root.members()) {
    set_scene_part(member.key, member.value, scenario.scene);
  }

  std::multimap<int, Json> by_frame;
  for (const Json& event : root.items_at("events")) {
    require_keys_of("event", event);
    const std::optional<Json> frame = event.find("frame");
    by_frame.emplace(frame ? read_frame_index(*frame) : 0, event);
  }
  EventReader reader(scenario, frames);
  reader.add_first_entities(root, scenario.scene.world);
  for (const auto& [frame, event] : by_frame) reader.read(frame, event);
}

}  // namespace ingot
