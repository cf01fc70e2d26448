#include "passes/scenario/read/voxel.hpp"

#include <array>
#include <utility>

#include "passes/scenario/read/values.hpp"
#include "passes/voxel/world/landscape.hpp"

namespace ingot {
namespace {

using voxel::Settings;

/// Clears the tallest tree.
constexpr int default_eye_blocks_above_ground = 24;

/// The keys of the file and of its events that only the game's scene can honour.
void reject_game_keys(const Json& object) {
  static constexpr std::array game_keys{
      "packs",      "world",  "exhibits",   "background",    "graphics",      "camera",
      "entities",   "gui",    "spectating", "menu",          "effects",       "states",
      "load_state", "press",  "release",    "click",         "add",           "entity",
      "remove",     "reload", "add_effect", "remove_effect", "clear_effects", "time_of_day"};
  for (const char* key : game_keys) {
    const std::optional<Json> value = object.find(key);
    if (!value) continue;
    throw value->error("a voxel scenario cannot have '{}'", key)
        .with_hint("{}", std::string_view(key) == "camera" ? R"(move it into "voxel")"
                                                           : "remove it, or the 'voxel' section");
  }
}

voxel::WorldOptions read_world_options(const Json& section) {
  voxel::WorldOptions world;
  if (const auto seed = section.find("seed"))
    world.seed = static_cast<std::uint32_t>(seed->as_int());
  if (const auto landform = section.find("landform")) {
    world.landform = static_cast<voxel::Landform>(landform->as_choice({"hills", "flat"}));
  }
  if (const auto size = section.find("size")) {
    world.size = size->as_int();
    validate(world, size->location());
  }
  return world;
}

Settings read_voxel_settings(const Json& object) {
  require_keys_of("voxel_settings", object);
  Settings settings;
  for (const auto& [key, field] : std::initializer_list<std::pair<const char*, bool Settings::*>>{
           {"transparency", &Settings::transparency},
           {"meta_blocks", &Settings::meta_blocks},
           {"frustum_culling", &Settings::frustum_culling},
           {"bloom", &Settings::bloom},
           {"god_rays", &Settings::god_rays},
           {"ssao", &Settings::ssao},
           {"fxaa", &Settings::fxaa},
           {"overlay", &Settings::overlay}}) {
    read_into(settings.*field, object, key, &Json::as_bool);
  }
  // The renderer knows the ranges. It is asked after each number, so that an error has its line.
  const auto read_checked = [&](const char* key, auto& field, const auto& read) {
    read_into(field, object, key, read);
    try {
      validate(settings);
    } catch (const InputError& error) {
      throw InputError(object.at(key).location(), "{}", error.message());
    }
  };
  const auto whole = [](const Json& value) { return value.as_int(); };
  read_checked("shadow_quality", settings.shadow_quality, whole);
  read_checked("shadow_map_side", settings.shadow_map_side, whole);
  read_checked("view_distance", settings.view_distance, whole);
  read_checked("gamma", settings.gamma, &Json::as_float);
  read_checked("brightness", settings.brightness, &Json::as_float);
  read_checked("contrast", settings.contrast, &Json::as_float);
  read_checked("sepia", settings.sepia, &Json::as_float);
  read_checked("vignette", settings.vignette, &Json::as_float);
  return settings;
}

void set_voxel_view(const Json& object, voxel::View& view) {
  if (const auto camera = object.find("camera")) {
    require_keys_of("voxel_camera", *camera);
    read_into(view.position, *camera, "position", read_vector);
    read_into(view.camera.yaw_degrees, *camera, "yaw", read_coordinate);
    if (const auto pitch = camera->find("pitch"))
      view.camera.pitch_degrees = read_float(*pitch, -90, 90);
    if (const auto fov = camera->find("fov")) view.camera.fov_degrees = read_float(*fov, 1, 179);
  }
  if (const auto sun = object.find("sun")) {
    require_keys_of("voxel_sun", *sun);
    read_into(view.sun_yaw_degrees, *sun, "yaw", read_coordinate);
    if (const auto elevation = sun->find("elevation"))
      view.sun_elevation_degrees = read_float(*elevation, -90, 90);
  }
  if (const auto wind = object.find("wind")) view.wind = read_float(*wind, 0, 1);
}

std::vector<voxel::BlockEdit> read_block_edits(const Json& object,
                                               const voxel::WorldOptions& world) {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const voxel::BlockInfo& info : voxel::block_infos) all.emplace_back(info.name);
    return all;
  }();
  const auto read_cell = [](const Json& value) {
    const std::vector<Json> axes = value.items(3);
    return Vec3<int>{axes[0].as_int(), axes[1].as_int(), axes[2].as_int()};
  };
  std::vector<voxel::BlockEdit> edits;
  for (const Json& item : object.items_at("blocks")) {
    require_keys_of("voxel_block", item);
    voxel::BlockEdit edit{.from = read_cell(item.at("at")),
                          .block = static_cast<voxel::Block>(item.at("block").as_choice(names))};
    read_into(edit.to, item, "to", read_cell);
    validate(edit, world, item.location());
    edits.push_back(edit);
  }
  return edits;
}

}  // namespace

void read_voxel_scene(const Json& root, Scenario& scenario) {
  const std::optional<Json> section = root.find("voxel");
  if (!section) return;
  require_keys_of("voxel", *section);
  reject_game_keys(root);
  for (const Json& event : root.items_at("events")) reject_game_keys(event);

  VoxelScene& scene = scenario.voxel.emplace(VoxelScene{.world = read_world_options(*section)});
  read_into(scene.settings, *section, "settings", read_voxel_settings);
  const bool is_flat = scene.world.landform == voxel::Landform::Flat;
  const int ground = is_flat ? voxel::sea_level : voxel::Landscape(scene.world.seed).height(0, 0);
  scene.view.position.y = static_cast<float>(ground + default_eye_blocks_above_ground);
  set_voxel_view(*section, scene.view);
  scenario.events.push_back({.action = ChangeVoxels{read_block_edits(*section, scene.world)},
                             .location = section->location()});
}

ChangeVoxels read_voxel_change(const Json& object, const std::optional<VoxelScene>& scene) {
  if (!scene) {
    throw object.error("this scenario has no voxel world")
        .with_hint(R"(add a section such as "voxel": {{"seed": 1}})");
  }
  require_keys_of("voxel_change", object);
  voxel::View trial;
  set_voxel_view(object, trial);
  return {read_block_edits(object, scene->world),
          [object](voxel::View& view) { set_voxel_view(object, view); }};
}

}  // namespace ingot
