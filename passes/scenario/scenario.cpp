#include "passes/scenario/scenario.hpp"

#include <algorithm>
#include <system_error>

#include "passes/items/game_json.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/read/data.hpp"
#include "passes/scenario/read/entities.hpp"
#include "passes/scenario/read/events.hpp"
#include "passes/scenario/read/values.hpp"
#include "passes/scenario/read/voxel.hpp"
#include "passes/scenario/state_file.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Checked here, where the error can point at the scenario's line.
fs::path existing_path(const Json& value, const fs::path& scenario_file) {
  const std::string text = value.as_string();
  if (text.empty() || text.find('\0') != std::string::npos) {
    throw value.error("'{}' is not a path", printable(text));
  }
  fs::path path = scenario_file.parent_path() / text;
  std::error_code ignored;
  if (fs::status(path, ignored).type() == fs::file_type::not_found) {
    const bool has_backslash = text.find('\\') != std::string::npos;
    throw value.error("'{}' does not exist", printable(path.string()))
        .with_hint("{}", has_backslash ? "separate folders with '/', which works on every system"
                                       : "paths are relative to the scenario's folder");
  }
  return path;
}

GameVersion read_game(const Json& value) {
  return parse_game_version(value.as_string(), value.location());
}

std::vector<Reference> read_effects(const Json& list) {
  std::vector<Reference> effects;
  for (const Json& item : list.items()) effects.push_back(reference_in(item));
  return effects;
}

void read_checks(const Json& root, Scenario& scenario, FrameReader& frames) {
  if (const auto goldens = root.find("goldens")) {
    scenario.goldens.clear();
    for (const Json& item : goldens->items()) {
      require_keys_of("golden", item);
      scenario.goldens.push_back(read_shot(item, frames));
    }
  }
  for (const Json& item : root.items_at("states")) {
    require_keys_of("state", item);
    scenario.states.push_back(read_shot(item, frames));
  }
  scenario.data_targets = read_data_targets(root);
  scenario.stochastic = root.flag("stochastic");
  for (const Json& item : root.items_at("expect")) {
    scenario.expectations.push_back(read_expectation(item, scenario.data_targets, frames));
  }
}

void read_sizes(const Json& root, Scenario& scenario) {
  read_into(scenario.size, root, "size", read_size);
  const std::optional<Json> sizes = root.find("sizes");
  if (!sizes) return;
  if (scenario.size) {
    throw sizes->error("it takes the place of 'size'").with_hint("move that size into the list");
  }
  for (const Json& item : sizes->items()) scenario.sizes.push_back(read_size(item));
  if (scenario.sizes.empty()) {
    throw sizes->error("the list is empty").with_hint("give sizes such as [[640, 360], [99, 77]]");
  }
  scenario.size = scenario.sizes.front();
}

bool read_whether_world_is_on(const Json& root) {
  const bool has_background = root.find("background").has_value();
  const std::optional<Json> world = root.find("world");
  if (!world) return !has_background;
  if (world->as_bool() && has_background) {
    throw world->error("a background takes the place of the world")
        .with_hint("remove 'world' or 'background'");
  }
  return world->as_bool();
}

/// Letting go of a key just after the last frame is only tidy.
void warn_of_late_events(const Scenario& scenario, const WarningSink& warn) {
  const auto late = std::ranges::find_if(scenario.events, [&](const Event& event) {
    const auto* key = std::get_if<KeyChange>(&event.action);
    return event.frame >= scenario.frames && (key == nullptr || key->down);
  });
  if (late == scenario.events.end()) return;
  warn({late->location, "late-event",
        fmt::format("this event never happens: it is in frame {}, and the last frame is {}",
                    late->frame, scenario.frames - 1)});
}

/// Unless something says otherwise, one more frame is run.
void load_state_into(Scenario& scenario, const fs::path& file) {
  scenario.loaded_state = std::make_shared<const SavedState>(read_state(file));
  scenario.frames = scenario.loaded_state->frame + 2;
}

void read_file_into(Scenario& scenario, const ScenarioOverrides& overrides,
                    const WarningSink& warn) {
  const Json root = read_json(scenario.source);
  require_keys_of("scenario", root);
  read_voxel_scene(root, scenario);

  read_into(scenario.stack.game, root, "game", read_game);
  for (const Json& item : root.items_at("packs")) {
    scenario.stack.packs.push_back(existing_path(item, scenario.source));
  }
  read_sizes(root, scenario);
  scenario.pace = read_pace(root).value_or(Pace{});
  if (const auto tick = root.find("start_tick")) scenario.start_tick = tick->as_int(0);
  scenario.scene.world = !scenario.voxel && read_whether_world_is_on(root);
  scenario.scene.exhibits = root.flag("exhibits");
  if (const auto background = root.find("background"); background && !overrides.background) {
    scenario.background = existing_path(*background, scenario.source);
  }
  if (const auto graphics = root.find("graphics")) {
    scenario.graphics = static_cast<GraphicsMode>(graphics->as_choice({"fancy", "fabulous"}));
  }
  read_into(scenario.effects, root, "effects", read_effects);

  if (const auto state = root.find("load_state"); state && !overrides.state) {
    load_state_into(scenario, existing_path(*state, scenario.source));
  }

  FrameReader frames(root.find("frames"));
  frames.reach(scenario.frames - 1);
  read_scene_and_events(root, scenario, frames);
  read_checks(root, scenario, frames);
  scenario.frames = frames.frames();
  if (!overrides.frames) warn_of_late_events(scenario, warn);
}

void override_voxel_scene(Scenario& scenario, const ScenarioOverrides& overrides) {
  if (overrides.effects || overrides.background || overrides.state) {
    throw InputError({printable(scenario.source.string())},
                     "a voxel scenario takes no effect, background or saved state")
        .with_hint("leave out --effect, --input and --load-state");
  }
  scenario.voxel->threads = overrides.threads;
}

}  // namespace

bool has_scenario_extension(const fs::path& path) {
  return to_lower_ascii(path.extension().string()) == ".json";
}

Scenario load_scenario(const fs::path& source, const ScenarioOverrides& overrides,
                       const WarningSink& warn) {
  const FloatEnvironment environment;
  Scenario scenario{.source = source};
  scenario.goldens.front().location.file = printable(source.string());
  if (overrides.state) load_state_into(scenario, *overrides.state);
  std::error_code ignored;
  if (has_scenario_extension(source) && !fs::is_directory(source, ignored)) {
    read_file_into(scenario, overrides, warn);
  } else {
    scenario.stack.packs = {source};
    scenario.scene.exhibits = true;
    scenario.events.push_back({.action = world_mob()});
  }

  if (scenario.voxel) override_voxel_scene(scenario, overrides);
  if (overrides.effects) scenario.effects = overrides.effects;
  if (overrides.background) scenario.background = overrides.background;
  if (overrides.size) scenario.size = overrides.size;
  if (overrides.size && !scenario.sizes.empty()) scenario.sizes = {*overrides.size};
  if (overrides.frames) scenario.frames = *overrides.frames;
  check_limit(Limit::Frames, scenario.frames, {printable(source.string())}, "the run");
  if (overrides.game) scenario.stack.game = overrides.game;
  if (overrides.base) scenario.stack.base = overrides.base;
  return scenario;
}

}  // namespace ingot
