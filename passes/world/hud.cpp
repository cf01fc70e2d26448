#include "passes/world/hud.hpp"

#include <string_view>

#include "passes/core/camera.hpp"
#include "passes/core/core_rules.hpp"
#include "passes/core/quads.hpp"
#include "passes/world/textures.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

Vec2<int> scaled_screen_size(const GameState& state) {
  const int scale = automatic_gui_scale(state.width, state.height);
  return {(state.width + scale - 1) / scale, (state.height + scale - 1) / scale};
}

struct HudPicture {
  CorePipeline pipeline;
  std::string_view sprite;
  Vec2<int> size;
  /// Before 1.20.2 it is part of a sheet of 256x256 pixels.
  std::string_view sheet;
  Vec2<int> place_on_sheet;
};

Batch hud_batch(Assets& assets, const HudPicture& picture, const Vec2<int>& place) {
  const PackStack& packs = assets.packs();
  const bool is_on_sheet = packs.game().core_shaders < CoreShaderSet::Format32 &&
                           packs.origin_of(game_texture_file(picture.sheet)) &&
                           packs.origin_of(game_texture_file(picture.sprite)) != Origin::Pack;
  // Until the GUI lost its depth, the game drew the HUD this far behind the rest.
  const float z = core_rules(packs.game()).has_blocks ? 0 : -90;
  std::vector<PositionTexColorVertex> vertices;
  for (const Vec2<float>& corner : rectangle_corners({0, 0}, {1, 1})) {
    const Vec2<float> within = corner * to_float(picture.size);
    const Vec2<float> point = to_float(place) + within;
    vertices.push_back(
        {{point.x, point.y, z},
         is_on_sheet ? (to_float(picture.place_on_sheet) + within) / 256.0F : corner});
  }
  return {picture.pipeline, quad_mesh(vertices),
          game_texture(assets, is_on_sheet ? picture.sheet : picture.sprite)};
}

}  // namespace

void add_hud(Assets& assets, const GameState& state, std::vector<Batch>& batches) {
  using enum CorePipeline;
  const auto [width, height] = scaled_screen_size(state);
  const auto add = [&](const HudPicture& picture, int x, int y) {
    batches.push_back(hud_batch(assets, picture, {x, y}));
  };
  add({Crosshair, "gui/sprites/hud/crosshair", {15, 15}, "gui/icons", {0, 0}}, (width - 15) / 2,
      (height - 15) / 2);
  add({GuiTextured, "gui/sprites/hud/hotbar", {182, 22}, "gui/widgets", {0, 0}}, width / 2 - 91,
      height - 22);
  add({GuiTextured, "gui/sprites/hud/hotbar_selection", {24, 23}, "gui/widgets", {0, 22}},
      width / 2 - 92, height - 23);
}

Batch menu_shade_batch(Assets& assets, const GameState& state) {
  const auto corners = rectangle_corners({0, 0}, to_float(scaled_screen_size(state)));
  if (!state.game.has_menu_blur) {
    std::vector<PositionColorVertex> vertices;
    vertices.reserve(corners.size());
    for (const auto& [x, y] : corners) vertices.push_back({{x, y, 0}, {16, 16, 16, 192}});
    return {CorePipeline::Gui, quad_mesh(vertices)};
  }
  constexpr float tile_size = 32;
  std::vector<PositionTexColorVertex> vertices;
  vertices.reserve(corners.size());
  for (const Vec2<float>& point : corners) {
    vertices.push_back({{point.x, point.y, 0}, point / tile_size});
  }
  return {CorePipeline::GuiTextured, quad_mesh(vertices),
          game_texture(assets, "gui/inworld_menu_background")};
}

}  // namespace ingot
