#include "passes/items/model/model_file.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>
#include <utility>

#include "passes/items/game_json.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

const std::vector<std::string>& facing_names() {
  static const std::vector<std::string> names{"down", "up", "north", "south", "west", "east"};
  return names;
}

std::optional<CubeFace> facing_named(const std::string& name) {
  const auto found = std::ranges::find(facing_names(), name);
  if (found == facing_names().end()) return std::nullopt;
  return static_cast<CubeFace>(found - facing_names().begin());
}

Vec3<float> model_vector(const Json& numbers) {
  const std::vector<Json> items = numbers.items(3);
  return make_vec<3>([&](int i) { return items[i].as_float(); });
}

Vec3<float> parse_corner(const Json& corner) {
  const Vec3<float> position = model_vector(corner);
  for (int axis = 0; axis < 3; ++axis) {
    if (position[axis] < -16 || position[axis] > 32) {
      throw corner.error("{} is outside the game's range of -16 to 32", position[axis])
          .with_hint("build the model smaller, and scale it up in \"display\"");
    }
  }
  return position;
}

/// The stretch that keeps a turned element as wide as it was. The game's cosine is from a table of
/// 65,536 steps.
float rescale_factor(float degrees) {
  constexpr float steps_per_radian = 10430.378F;
  constexpr int quarter_turn = 16384;
  const float radians = std::max(degrees, -degrees) * (std::numbers::pi_v<float> / 180);
  const int steps = static_cast<int>(radians * steps_per_radian + quarter_turn) - quarter_turn;
  return 1 / Transform::rotation_z(static_cast<float>(steps) * 90 / quarter_turn).elements[0];
}

/// Any angles, with a rescaling that brings each turned axis back to a side of the unit cube.
Transform with_free_rescale(const Transform& turn, bool rescales) {
  if (!rescales) return turn;
  return turn * Transform::scaling(make_vec<3>([&](int axis) {
           const auto reach = [&](int i) { return std::abs(turn.elements[4 * axis + i]); };
           return 1 / std::max({reach(0), reach(1), reach(2)});
         }));
}

Transform parse_element_turn(const Json& rotation, const GameRules& game) {
  // The release that gave items their own atlas also freed the angles.
  const bool is_free = game.has_items_atlas;
  if (is_free && !rotation.find("axis") && !rotation.find("angle")) {
    const auto angle_of = [&](const char* key) {
      const std::optional<Json> given = rotation.find(key);
      return given ? given->as_float() : 0;
    };
    return with_free_rescale(Transform::rotation_z(angle_of("z")) *
                                 Transform::rotation_y(angle_of("y")) *
                                 Transform::rotation_x(angle_of("x")),
                             rotation.flag("rescale"));
  }
  const Json angle = rotation.at("angle");
  const float degrees = angle.as_float();
  if (!is_free && (degrees < -45 || degrees > 45)) {
    throw angle.error("{} is outside the game's range of -45 to 45 degrees", degrees);
  }
  const std::string axis_name = to_lower_ascii(rotation.at("axis").as_string());
  if (axis_name != "x" && axis_name != "y" && axis_name != "z") {
    throw rotation.at("axis").error("expected 'x', 'y' or 'z'");
  }
  const int axis = axis_name[0] - 'x';
  constexpr std::array about{Transform::rotation_x, Transform::rotation_y, Transform::rotation_z};
  if (is_free) return with_free_rescale(about[axis](degrees), rotation.flag("rescale"));
  const float factor = rotation.flag("rescale") ? rescale_factor(degrees) : 1;
  return Transform::scaling(make_vec<3>([&](int i) { return i == axis ? 1 : factor; })) *
         about[axis](degrees);
}

ElementRotation parse_element_rotation(const Json& rotation, const GameRules& game,
                                       const WarningSink& warn) {
  rotation.warn_of_misspelt_keys({"rescale"}, warn);
  const Transform turn = parse_element_turn(rotation, game);
  const Vec3<float> origin = model_vector(rotation.at("origin"));
  return {make_vec<3>([&](int i) { return origin[i] / 16; }), turn};
}

ModelFace parse_face(const Json& face, const FaceShape& shape, const WarningSink& warn) {
  face.warn_of_misspelt_keys({"uv", "rotation", "tintindex", "cullface"}, warn);
  ModelFace parsed{.shape = shape, .texture = face.at("texture")};
  if (const std::optional<Json> uv = face.find("uv")) {
    const std::vector<Json> ends = uv->items(4);
    parsed.shape.uv = {{ends[0].as_float(), ends[1].as_float()},
                       {ends[2].as_float(), ends[3].as_float()}};
  }
  if (const std::optional<Json> rotation = face.find("rotation")) {
    const int degrees = rotation->as_int();
    if (degrees % 90 != 0) throw rotation->error("expected 0, 90, 180 or 270");
    parsed.shape.uv_quarter_turns = (degrees / 90 % 4 + 4) % 4;
  }
  if (const auto tint = face.find("tintindex")) parsed.tint_index = tint->as_int();
  // The game ignores other names, and its own models have some.
  if (const auto cull = face.find("cullface")) parsed.cull_face = facing_named(cull->as_string());
  return parsed;
}

void parse_element(const Json& element, std::vector<ModelFace>& faces, const GameRules& game,
                   const WarningSink& warn) {
  element.warn_of_misspelt_keys({"rotation", "light_emission"}, warn);
  FaceShape shape{.from = parse_corner(element.at("from")), .to = parse_corner(element.at("to"))};
  if (const std::optional<Json> rotation = element.find("rotation")) {
    shape.rotation = parse_element_rotation(*rotation, game, warn);
  }
  const std::optional<Json> emission = element.find("light_emission");
  const bool is_shaded = !element.find("shade") || element.flag("shade");

  std::map<CubeFace, Json> sides;
  for (const JsonMember& member : element.at("faces").members()) {
    const std::optional<CubeFace> side = facing_named(member.key);
    if (!side) {
      throw InputError(member.key_location, "unknown face '{}'", printable(member.key))
          .with_hint("{}", suggest(member.key, facing_names()));
    }
    sides.insert_or_assign(*side, member.value);
  }
  if (sides.empty()) throw element.at("faces").error("the game needs at least one face");
  for (const auto& [side, face] : sides) {
    shape.side = side;
    faces.push_back(parse_face(face, shape, warn));
    faces.back().is_shaded = is_shaded;
    if (emission) faces.back().light_emission = emission->as_int(0, 15);
  }
}

std::vector<ModelFace> parse_elements(const Json& elements, const GameRules& game,
                                      const WarningSink& warn) {
  std::vector<ModelFace> faces;
  for (const Json& element : elements.items()) parse_element(element, faces, game, warn);
  // After the plain faces come those culled to the north, south, east, west, up and down.
  constexpr std::array cull_rank{6, 5, 1, 2, 4, 3};
  std::ranges::stable_sort(faces, {}, [&](const ModelFace& face) {
    return face.cull_face ? cull_rank[static_cast<std::size_t>(*face.cull_face)] : 0;
  });
  return faces;
}

Transform parse_display_entry(const Json& entry, bool is_left_hand, const WarningSink& warn) {
  entry.warn_of_misspelt_keys({"rotation", "translation", "scale"}, warn);
  const auto vector_at = [&](std::string_view key, float otherwise) {
    const std::optional<Json> numbers = entry.find(key);
    return numbers ? model_vector(*numbers) : Vec3<float>{otherwise, otherwise, otherwise};
  };
  Vec3<float> rotation = vector_at("rotation", 0);
  Vec3<float> translation = vector_at("translation", 0);
  Vec3<float> scale = vector_at("scale", 1);
  for (int axis = 0; axis < 3; ++axis) {
    translation[axis] = std::clamp(translation[axis] / 16, -5.0F, 5.0F);
    scale[axis] = std::clamp(scale[axis], -4.0F, 4.0F);
  }
  if (is_left_hand) {
    translation.x = -translation.x;
    rotation = {rotation.x, -rotation.y, -rotation.z};
  }
  return Transform::translation(translation) * Transform::rotation_x(rotation.x) *
         Transform::rotation_y(rotation.y) * Transform::rotation_z(rotation.z) *
         Transform::scaling(scale);
}

void parse_display(const Json& display, ModelFile& file, const WarningSink& warn) {
  const std::vector<std::string>& names = display_context_names();
  // "none" is never transformed.
  for (std::size_t context = 1; context < names.size(); ++context) {
    const bool is_left_hand = names[context].ends_with("lefthand");
    std::optional<Json> entry = display.find(names[context]);
    if (!entry && is_left_hand) entry = display.find(names[context + 1]);
    if (entry) file.display[context] = parse_display_entry(*entry, is_left_hand, warn);
  }
}

}  // namespace

const std::vector<std::string>& display_context_names() {
  static const std::vector<std::string> names{"none",
                                              "thirdperson_lefthand",
                                              "thirdperson_righthand",
                                              "firstperson_lefthand",
                                              "firstperson_righthand",
                                              "head",
                                              "gui",
                                              "ground",
                                              "fixed",
                                              "on_shelf"};
  return names;
}

ModelFile parse_model_file(const Json& root, const GameRules& game, const WarningSink& warn) {
  root.warn_of_misspelt_keys({"parent", "textures", "elements", "display"}, warn);
  ModelFile file{.textures_location = root.find("textures").value_or(root).location()};
  if (const auto parent = root.find("parent"); parent && !parent->as_string().empty()) {
    file.parent = reference_in(*parent);
  }
  if (const std::optional<Json> textures = root.find("textures")) {
    for (const JsonMember& variable : textures->members()) {
      const bool is_material = game.sprite_picks_pipeline && variable.value.is(JsonKind::Object);
      const Json name = is_material ? variable.value.at("sprite") : variable.value;
      // A bad id spoils the model in the game, even if no face uses it.
      if (!name.as_string().starts_with('#')) reference_in(name);
      if (is_material && variable.value.flag("force_translucent")) {
        file.translucent_sprites.insert(reference_in(name).id);
      }
      file.textures.insert_or_assign(variable.key, name);
    }
  }
  if (const auto elements = root.find("elements"))
    file.faces = parse_elements(*elements, game, warn);
  if (const auto display = root.find("display")) parse_display(*display, file, warn);
  return file;
}

}  // namespace ingot
