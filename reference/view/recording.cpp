#include "reference/view/recording.hpp"

#include <cmath>
#include <set>

#include "passes/scenario/relative_path.hpp"
#include "reference/golden/golden.hpp"
#include "reference/golden/suite_files.hpp"

namespace ingot::view {
namespace {

using KeySet = std::set<std::string_view>;

JsonValue copy_of(const Json& value);

JsonValue::Object members_of(const Json& object, const KeySet& left_out) {
  JsonValue::Object members;
  for (const JsonMember& member : object.members()) {
    if (!left_out.contains(member.key)) members.emplace_back(member.key, copy_of(member.value));
  }
  return members;
}

JsonValue copy_of(const Json& value) {
  switch (value.kind()) {
    case JsonKind::Boolean:
      return value.as_bool();
    case JsonKind::Number: {
      const double number = value.as_double();
      const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p53 &&
                            !(number == 0 && std::signbit(number));
      return is_whole ? JsonValue(static_cast<std::int64_t>(number)) : JsonValue(number);
    }
    case JsonKind::String:
      return value.as_string();
    case JsonKind::Array:
      return json_array(value.items(), copy_of);
    case JsonKind::Object:
      return json_object(members_of(value, {}));
    case JsonKind::Null:
      break;
  }
  return {};
}

JsonValue event_of(const InputChange& change, bool is_voxel) {
  JsonValue event = json_object({{"frame", change.frame}});
  for (const auto& [verb, keys] :
       {std::pair{"press", &change.pressed}, std::pair{"release", &change.released}}) {
    if (keys->empty()) continue;
    event.set(verb,
              keys->size() == 1 ? JsonValue(keys->front()) : json_array(*keys, std::identity{}));
  }
  if (change.resets_targets) event.set("reload", true);
  if (const auto& camera = change.camera) {
    const Vec3<float>& at = camera->position;
    const JsonValue pose = json_object({{"position", json_array({at.x, at.y, at.z})},
                                        {"yaw", camera->yaw},
                                        {"pitch", camera->pitch}});
    event.set(is_voxel ? "voxel" : "camera", is_voxel ? json_object({{"camera", pose}}) : pose);
  }
  return event;
}

/// The scenario's own, without their keys, and then those that were played.
JsonValue recorded_events(const LiveRun& run) {
  JsonValue events = json_array();
  for (const Json& event :
       run.scenario_file() ? run.scenario_file()->items_at("events") : std::vector<Json>{}) {
    JsonValue::Object members =
        members_of(event, {"press", "release", "click", "rate", "count", "until", "hold"});
    if (members.size() > (event.find("frame") ? 1U : 0U))
      events.push(json_object(std::move(members)));
  }
  for (const InputChange& change : run.changes()) {
    events.push(event_of(change, run.player().scenario().voxel.has_value()));
  }
  return events;
}

}  // namespace

Recording::Recording(std::filesystem::path file, const LiveRun& run) : file_(std::move(file)) {
  const SourceLocation location{printable(file_.string())};
  if (!has_scenario_extension(file_)) {
    throw InputError(location, "a scenario's name must end in .json")
        .with_hint("give --record a name such as game.json");
  }
  if (std::filesystem::exists(std::filesystem::symlink_status(file_))) {
    throw InputError(location, "the recording would replace this file")
        .with_hint("remove it, or give --record another name");
  }
  StagedFiles(Durability::Cached).require_writable(file_);
  static_cast<void>(scenario_of(run));
}

JsonValue Recording::scenario_of(const LiveRun& run) const {
  const Scenario& scenario = run.player().scenario();
  const ScenarioOverrides& overrides = run.source().overrides;
  const auto path_of = [&](const std::filesystem::path& path) {
    return path_in_scenario(file_, path);
  };

  JsonValue::Object members;
  if (overrides.game && !scenario.voxel) members.emplace_back("game", overrides.game->name);
  if (!scenario.stack.packs.empty())
    members.emplace_back("packs", json_array(scenario.stack.packs, path_of));
  if (overrides.effects) {
    members.emplace_back("effects", json_array(*overrides.effects, [](const Reference& effect) {
                           return effect.id.full_name();
                         }));
  }
  members.emplace_back("size", json_array({run.player().size().width, run.player().size().height}));
  members.emplace_back("frames", run.frame() + 1);
  if (run.source().fps) members.emplace_back("fps", run.source().fps);
  if (scenario.background) members.emplace_back("background", path_of(*scenario.background));
  if (scenario.loaded_state)
    members.emplace_back("load_state", path_of(scenario.loaded_state->file));

  KeySet left_out{"$schema", "sizes", "events", "goldens", "expect", "states"};
  if (run.source().fps) left_out.insert("frame_times");
  if (scenario.background) left_out.insert("world");
  JsonValue result = json_object(members);
  for (const auto& [key, value] : members) left_out.insert(key);
  if (const std::optional<Json>& file = run.scenario_file()) {
    for (auto& [key, value] : members_of(*file, left_out)) result.set(key, std::move(value));
  }
  result.set("events", recorded_events(run));
  result.set("goldens", json_array(goldens_, [](const auto& golden) {
               return json_object({{"frame", golden.first.first}, {"target", golden.first.second}});
             }));
  return result;
}

void Recording::add_golden(const LiveRun& run) {
  goldens_.insert_or_assign({run.chosen().index(), run.chosen().short_name(run.target())},
                            run.image());
}

std::vector<std::filesystem::path> Recording::save(const LiveRun& run, Backend& backend) {
  // A frame that fails is kept, without goldens, since it shows the fault again.
  for (const auto& [target, image] : run.is_stuck() ? SavedTargets{} : run.results()) {
    goldens_.insert_or_assign({run.frame(), run.chosen().short_name(target)}, image);
  }
  create_file(file_, scenario_of(run).outline());

  std::vector<std::filesystem::path> files{file_};
  const ScenarioOverrides& overrides = run.source().overrides;
  const Scenario saved =
      load_scenario(file_, {.base = overrides.base, .threads = overrides.threads});
  StagedFiles staged(Durability::Synced, file_.parent_path());
  const auto keep = [&](std::size_t golden, const Texture& image) {
    files.push_back(golden_path(saved, saved.goldens[golden], image.format()));
    check_golden(image, files.back(), GoldenMode::Update, staged);
  };
  if (run.has_read_files_again()) {
    try {
      Player(saved).play(backend, saved.goldens, keep);
    } catch (const InputError& error) {
      throw error.with_hint(
          "{} is written, but not its goldens; mend this, and run ingot test --update on it",
          printable(file_.string()));
    }
  } else {
    for (std::size_t golden = 0; const auto& [shot, image] : goldens_) keep(golden++, image);
  }
  staged.commit();
  return files;
}

}  // namespace ingot::view
