#include "passes/scenario/read/keys.hpp"

#include <initializer_list>

namespace ingot {

const std::map<std::string, std::vector<std::string>, std::less<>>& scenario_keys() {
  using Names = std::initializer_list<const char*>;
  static const auto table = [] {
    std::map<std::string, std::vector<std::string>, std::less<>> keys;
    const auto add = [&](const char* object, Names names) {
      keys[object].assign(names.begin(), names.end());
    };
    add("scenario",
        {"$schema",     "game",       "packs",      "size",       "frames",     "fps",
         "frame_times", "start_tick", "world",      "exhibits",   "background", "graphics",
         "camera",      "entities",   "gui",        "spectating", "menu",       "effects",
         "events",      "goldens",    "expect",     "states",     "load_state", "data",
         "voxel",       "sizes",      "stochastic", "time_of_day"});
    add("camera", {"position", "yaw", "pitch", "fov", "eye_height"});
    add("gui_text", {"text", "position", "color", "background", "shadow", "font"});
    add("entity", {"type", "id", "lifetime", "while"});
    add("entity_properties",
        {"position", "anchor", "yaw", "pitch", "visible", "brightness", "glowing", "glow_color"});
    add("item_display", {"item", "item_model", "count", "custom_model_data", "color", "context",
                         "billboard", "transformation"});
    add("text_display", {"text", "color", "background", "see_through", "shadow", "alignment",
                         "line_width", "font", "billboard", "transformation"});
    add("particle", {"color", "size", "translucent", "texture"});
    add("mob", {});
    add("brightness", {"block", "sky"});
    add("custom_model_data", {"floats", "flags", "strings", "colors"});
    add("transformation", {"translation", "left_rotation", "scale", "right_rotation"});
    add("rule", {"held", "not_held", "set", "plus"});
    add("plus", {"position", "color", "background"});
    add("event",
        {"frame",  "press",       "release",    "click",      "rate",          "count",
         "until",  "hold",        "add",        "entity",     "set",           "remove",
         "camera", "gui",         "spectating", "menu",       "resize",        "reload",
         "fps",    "frame_times", "pause",      "add_effect", "remove_effect", "clear_effects",
         "voxel",  "time_of_day"});
    add("voxel", {"seed", "size", "landform", "settings", "camera", "sun", "wind", "blocks"});
    add("voxel_change", {"camera", "sun", "wind", "blocks"});
    add("voxel_settings", {"shadow_quality", "shadow_map_side", "view_distance", "transparency",
                           "meta_blocks", "frustum_culling", "bloom", "god_rays", "ssao", "fxaa",
                           "overlay", "gamma", "brightness", "contrast", "sepia", "vignette"});
    add("voxel_camera", {"position", "yaw", "pitch", "fov"});
    add("voxel_sun", {"yaw", "elevation"});
    add("voxel_block", {"block", "at", "to"});
    add("golden", {"frame", "target"});
    add("state", {"frame"});
    add("data_target", {"target", "as", "fields"});
    add("field", {"name", "at", "size", "as", "labels"});
    add("expectation", {"frame", "target", "at", "field", "as", "equals", "within"});
    return keys;
  }();
  return table;
}

}  // namespace ingot
