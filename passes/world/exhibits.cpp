#include "passes/world/exhibits.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "passes/core/cube_faces.hpp"
#include "passes/core/mesh_edits.hpp"
#include "passes/core/program_loader.hpp"
#include "passes/core/quads.hpp"
#include "passes/world/hud.hpp"
#include "passes/world/textures.hpp"
#include "raster/math/basic.hpp"

namespace ingot {
namespace {

/// The lowest corner of the block that the player aims at, from where the player starts.
constexpr Vec3<float> aimed_block{-0.5F, -1, 2.5F};

Batch block_outline_batch(const Vec3<float>& origin) {
  std::vector<LineVertex> ends;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3<int> along = make_vec<3>([&](int i) { return i == axis ? 1 : 0; });
    for (int edge = 0; edge < 4; ++edge) {
      const Vec3<int> start =
          make_vec<3>([&](int i) { return i == axis ? 0 : edge >> ((i - axis + 2) % 3) & 1; });
      for (const Vec3<int>& end : {start, start + along}) {
        ends.push_back({origin + to_float(end), {0, 0, 0, 102}, pack_normal(to_float(along))});
      }
    }
  }
  return {CorePipeline::Lines, line_mesh(ends)};
}

Batch cracks_batch(Assets& assets, const Vec3<float>& origin) {
  std::vector<TerrainVertex> vertices;
  for (const CubeFaceInfo& face : cube_faces) {
    for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
      vertices.push_back({.position = origin + to_float(face.corners[corner]),
                          .uv = rectangle_corners({0, 0}, {1, 1})[corner],
                          .normal = pack_normal(to_float(face.normal))});
    }
  }
  return {CorePipeline::Crumbling, quad_mesh(vertices),
          game_texture(assets, "block/destroy_stage_5")};
}

Batch shadow_batch(Assets& assets, const Vec3<float>& feet) {
  constexpr float radius = 0.7F;
  constexpr float lift = 1 / 256.0F;
  std::vector<EntityVertex> vertices;
  for (const Vec2<float>& uv : rectangle_corners({0, 0}, {1, 1})) {
    const Vec2<float> reach = (uv * 2.0F - 1.0F) * radius;
    vertices.push_back({.position = feet + Vec3<float>{reach.x, lift, reach.y},
                        .color = {255, 255, 255, 127},
                        .uv = uv,
                        .light = full_bright,
                        .normal = pack_normal({0, 1, 0})});
  }
  return {CorePipeline::EntityShadow, quad_mesh(vertices), game_texture(assets, "misc/shadow")};
}

void add_glint(Assets& assets, std::vector<Batch>& batches) {
  const auto item = std::ranges::find(batches, CorePipeline::ItemCutout, &Batch::pipeline);
  if (item == batches.end()) return;
  batches.push_back(
      {CorePipeline::Glint, recolored(*item->mesh, {0, 0, 0}, opaque_white),
       renamed_texture(assets, {"misc/enchanted_glint_item", "misc/enchanted_item_glint"})});
}

}  // namespace

Exhibits::Exhibits(Assets& assets) : assets_(&assets) {
  const GameVersion& game = assets.packs().game();
  if (game.core_shaders == CoreShaderSet::FixedFunction) return;
  for (const CorePipelineInfo& info : CorePipelines(game)) {
    if (is_replaced(assets.packs(), core_program(game, info.program))) {
      replaced_.insert(info.pipeline);
    }
  }
}

Scene Exhibits::furnished(Scene scene) const {
  using Pipeline = CorePipeline;
  const auto place = [&](auto kind, const Vec3<float>& position, float yaw = 180) {
    scene.entities.push_back(std::make_shared<const Entity>(
        Entity{.kind = std::move(kind), .position = position - scene.camera.position, .yaw = yaw}));
  };
  if (shows({Pipeline::Item, Pipeline::ItemInMain, Pipeline::ItemCutout, Pipeline::Glint})) {
    const auto item = [](const char* name) {
      return ItemDisplay{.pose = {.scale = {0.5F, 0.5F, 0.5F}}, .item = {{.path = name}}};
    };
    place(item("stone"), {-0.7F, 0.6F, 3}, 210);
    place(item("red_stained_glass"), {-1.4F, 0.6F, 3}, 210);
    // A flat item that does not bring in a second atlas.
    place(item(assets_->packs().game().has_items_atlas ? "poppy" : "stick"), {-2.1F, 0.6F, 3}, 210);
  }
  if (shows({Pipeline::Text, Pipeline::TextBackground})) {
    place(TextDisplay{.text = "A text display"}, {-1.8F, 1.3F, 3});
  }
  if (shows({Pipeline::TextSeeThrough, Pipeline::TextBackgroundSeeThrough})) {
    place(TextDisplay{.text = "A name", .see_through = true}, {2.5F, 1.5F, 3.75F});
  }
  if (shows({Pipeline::TranslucentParticle})) {
    place(Particle{.color = 0xFFFF6040, .size = 0.15F, .translucent = false}, {0.6F, 0.7F, 3});
    place(Particle{.color = 0xA0C060FF, .size = 0.15F}, {1, 0.9F, 3});
  }
  if (shows({Pipeline::Gui, Pipeline::GuiText})) {
    scene.gui_text.push_back({.text = "Text in the GUI", .background = 0x80000000});
  }
  return scene;
}

void Exhibits::add_batches(const Scene& scene, const GameState& state,
                           std::vector<Batch>& batches) const {
  const SceneCamera& camera = scene.camera;
  const Vec3<float> origin = aimed_block - camera.position - Vec3<float>{0, camera.eye_height, 0};
  if (shows({CorePipeline::Glint})) add_glint(*assets_, batches);
  if (shows({CorePipeline::Lines})) batches.push_back(block_outline_batch(origin));
  if (shows({CorePipeline::Crumbling})) batches.push_back(cracks_batch(*assets_, origin));
  for (const std::shared_ptr<const Entity>& entity : scene.entities) {
    if (shows({CorePipeline::EntityShadow}) && std::holds_alternative<Mob>(entity->kind)) {
      batches.push_back(shadow_batch(*assets_, offset_of(*entity, camera)));
    }
  }
  if (shows({CorePipeline::GuiTextured})) add_hud(*assets_, state, batches);
}

bool Exhibits::shows(std::initializer_list<CorePipeline> pipelines) const {
  return std::ranges::any_of(pipelines,
                             [&](CorePipeline pipeline) { return replaced_.contains(pipeline); });
}

}  // namespace ingot
