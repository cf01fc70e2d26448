// The state of the game in one frame, as plain values. Lengths are in blocks and angles in degrees.
// The axes are the game's: x east, y up, z south.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "passes/pack/assets.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/support/error.hpp"

namespace ingot {

/// Every name that `keybind_down` and a scenario's events take.
inline constexpr auto key_names = std::to_array<std::string_view>({"key.attack",
                                                                   "key.use",
                                                                   "key.forward",
                                                                   "key.left",
                                                                   "key.back",
                                                                   "key.right",
                                                                   "key.jump",
                                                                   "key.sneak",
                                                                   "key.sprint",
                                                                   "key.drop",
                                                                   "key.inventory",
                                                                   "key.chat",
                                                                   "key.playerlist",
                                                                   "key.pickItem",
                                                                   "key.command",
                                                                   "key.socialInteractions",
                                                                   "key.screenshot",
                                                                   "key.togglePerspective",
                                                                   "key.smoothCamera",
                                                                   "key.fullscreen",
                                                                   "key.spectatorOutlines",
                                                                   "key.spectatorHotbar",
                                                                   "key.swapOffhand",
                                                                   "key.saveToolbarActivator",
                                                                   "key.loadToolbarActivator",
                                                                   "key.advancements",
                                                                   "key.quickActions",
                                                                   "key.hotbar.1",
                                                                   "key.hotbar.2",
                                                                   "key.hotbar.3",
                                                                   "key.hotbar.4",
                                                                   "key.hotbar.5",
                                                                   "key.hotbar.6",
                                                                   "key.hotbar.7",
                                                                   "key.hotbar.8",
                                                                   "key.hotbar.9"});

using HeldKeys = std::set<std::string, std::less<>>;

/// As the game packs a colour: 0xAARRGGBB.
using Argb = std::uint32_t;

/// The player's view.
struct SceneCamera {
  /// Of the feet, from where the player starts in the built-in world.
  Vec3<float> position{0, 0, 0};
  float eye_height = 1.62F;
  /// 0 faces south (+z), 90 west.
  float yaw = 0;
  /// -90 faces straight up.
  float pitch = 0;
  /// Vertical.
  float fov = 70;
};

/// Which of its rotations a display takes from the camera: none, yaw, pitch or both.
enum class Billboard : std::uint8_t { Fixed, Vertical, Horizontal, Center };

/// What item and text displays share. A vertex is turned by `right_rotation`, scaled, turned by
/// `left_rotation` and translated. The rotations are quaternions (x, y, z, w).
struct DisplayPose {
  Billboard billboard = Billboard::Fixed;
  Vec3<float> translation{0, 0, 0};
  Vec4<float> left_rotation{0, 0, 0, 1};
  Vec3<float> scale{1, 1, 1};
  Vec4<float> right_rotation{0, 0, 0, 1};
};

struct CustomModelData {
  std::vector<float> floats;
  std::vector<bool> flags;
  std::vector<std::string> strings;
  /// 0xRRGGBB.
  std::vector<std::uint32_t> colors;
};

struct ItemDisplay {
  DisplayPose pose;
  /// The base item, which picks the pipeline.
  Reference item;
  /// Its definition in items/. If absent, the base item's id.
  std::optional<Reference> item_model;
  int count = 1;
  CustomModelData custom_model_data;
  /// 0xRRGGBB: what the dye, potion, map and firework tints read.
  std::optional<std::uint32_t> color;
  /// The entry of the model's `display` to apply: "none", "gui", "fixed", "head" and so on.
  std::string context = "none";
};

enum class TextAlignment : std::uint8_t { Center, Left, Right };

struct TextDisplay {
  DisplayPose pose;
  /// UTF-8. Lines end at '\n'.
  std::string text;
  /// Of the glyphs. Its alpha is the game's `text_opacity`.
  Argb color = 0xFFFFFFFF;
  /// Not drawn if 0.
  Argb background = 0x40000000;
  bool see_through = false;
  bool shadow = false;
  TextAlignment alignment = TextAlignment::Center;
  /// In the font's pixels. Longer lines are wrapped.
  int line_width = 200;
  /// An id in font/. If absent, the default font.
  std::optional<Reference> font;
};

/// A square that faces the camera and stays where it is put.
struct Particle {
  Argb color = 0xFFFFFFFF;
  /// From the centre to an edge.
  float size = 0.1F;
  /// Picks the pipeline. The game's `entity_effect` is translucent, and `dust` is not.
  bool translucent = true;
  /// A file id such as "minecraft:textures/particle/flame.png". If absent, the built-in sprite.
  std::optional<Reference> texture;
};

/// The built-in world's animal. It stands at the entity's position.
struct Mob {};

struct LightLevels {
  /// Each from 0 to 15.
  int block = 0;
  int sky = 15;
};

struct Entity {
  std::variant<ItemDisplay, TextDisplay, Particle, Mob> kind;
  /// From the player's feet, so from the eye it is this less (0, eye_height, 0). The camera's yaw
  /// and pitch do not turn it.
  Vec3<float> position{0, 0, 0};
  float yaw = 0;
  float pitch = 0;
  LightLevels light;
  /// Outlines an item or a mob, and so starts the entity_outline chain.
  bool glowing = false;
  Argb glow_color = 0xFFFFFFFF;
  /// Where the user wrote it.
  SourceLocation location;
};

/// Text over everything else.
struct GuiText {
  /// UTF-8. Lines end at '\n'.
  std::string text;
  /// Of the top left corner, in the GUI's scaled pixels from the top left of the screen.
  float x = 2;
  float y = 2;
  Argb color = 0xFFFFFFFF;
  /// A box behind the text. Not drawn if 0.
  Argb background = 0;
  bool shadow = true;
  std::optional<Reference> font;
  SourceLocation location;
};

/// Only Fabulous has the layer targets and the transparency chain.
enum class GraphicsMode : std::uint8_t { Fancy, Fabulous };

/// The mobs that have a post effect of their own.
enum class SpectatedMob : std::uint8_t { None, Creeper, Spider, Enderman };

struct Scene {
  /// The built-in terrain, water and sky. Its mob is one of `entities`.
  bool world = true;
  /// Adds to the world a HUD, items, a sign and so on, wherever a pack replaces their core shaders.
  bool exhibits = false;
  /// In ticks, 6000 at noon: moves the sun, and nothing else. If absent, the sun is ahead and low.
  std::optional<float> time_of_day;
  GraphicsMode graphics = GraphicsMode::Fancy;
  SceneCamera camera;
  HeldKeys keys;
  /// In drawing order. One that has not changed since the frame before keeps its address.
  std::vector<std::shared_ptr<const Entity>> entities;
  std::vector<GuiText> gui_text;
  SpectatedMob spectating = SpectatedMob::None;
  /// Blurs the picture behind the GUI.
  bool menu_open = false;
};

}  // namespace ingot
