#include "passes/world/scene_batches.hpp"

#include <optional>
#include <utility>

#include "passes/items/item_display.hpp"
#include "passes/world/exhibits.hpp"
#include "passes/world/hud.hpp"
#include "passes/world/mob.hpp"
#include "passes/world/particle.hpp"
#include "passes/world/sky.hpp"
#include "passes/world/terrain.hpp"
#include "passes/world/text_batches.hpp"
#include "passes/world/valley.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {

namespace {

bool is_like_glass(const ResourceId& item) {
  const std::string& name = item.path;
  return name.ends_with("_glass") || name.ends_with("_glass_pane") || name == "ice" ||
         name == "slime_block" || name == "honey_block";
}

}  // namespace

Entity default_mob() { return {.kind = Mob{}, .position = {2.5F, 0, 3.75F}, .yaw = 112}; }

class SceneBatches::Parts {
 public:
  explicit Parts(Assets& assets)
      : assets_(&assets), atlas_(assets), items_(assets, atlas_), text_(assets) {}

  std::vector<Batch> build(const Scene& scene, const GameState& state) {
    if (!scene.world || !scene.exhibits || exhibits_failed_)
      return build_with(scene, state, nullptr);
    if (!exhibits_) exhibits_.emplace(*assets_);
    try {
      return build_with(exhibits_->furnished(scene), state, &*exhibits_);
    } catch (const InputError& error) {
      // A fault of the scene's own is thrown again here.
      std::vector<Batch> batches = build_with(scene, state, nullptr);
      exhibits_failed_ = true;
      assets_->warning_sink()(
          {error.location(), "exhibits", "the world's exhibits are left out: " + error.message()});
      return batches;
    }
  }

 private:
  std::vector<Batch> build_with(const Scene& scene, const GameState& state,
                                const Exhibits* exhibits) {
    std::vector<Batch> batches;
    if (scene.world) add_world(scene, state, batches);
    text_.prepare(scene);
    add_entities(scene, state.clock.ticks, batches);
    if (exhibits != nullptr) exhibits->add_batches(scene, state, batches);
    if (scene.menu_open) batches.push_back(menu_shade_batch(*assets_, state));
    for (const GuiText& text : scene.gui_text) text_.add(text, batches);
    return batches;
  }

  void add_item(const Entity& entity, const Scene& scene, std::int64_t ticks,
                std::vector<Batch>& batches) {
    const bool is_in_main = core_rules(assets_->packs().game()).only_glass_in_item_layer &&
                            !is_like_glass(std::get<ItemDisplay>(entity.kind).item.id);
    for (Batch& batch : items_.batches(entity, scene, ticks)) {
      if (is_in_main && batch.pipeline == CorePipeline::Item)
        batch.pipeline = CorePipeline::ItemInMain;
      batches.push_back(std::move(batch));
    }
  }

  void add_world(const Scene& scene, const GameState& state, std::vector<Batch>& batches) {
    const SceneCamera& camera = scene.camera;
    if (!sky_) sky_.emplace(*assets_);
    if (!terrain_) terrain_.emplace(generate_valley(), atlas_, load_block_models(*assets_, atlas_));
    const Vec3<float> eye = camera.position + Vec3<float>{0, camera.eye_height, 0};
    const CameraView view = view_of(camera);
    sky_->add_batches(eye, scene.time_of_day, batches);
    terrain_->add_batches(
        {eye_in_world(camera), Frustum(view.projection(state) * view.model_view()),
         state.render_distance_chunks},
        atlas_.texture(state.clock.ticks), batches);
  }

  void add_entities(const Scene& scene, std::int64_t ticks, std::vector<Batch>& batches) {
    const Transform orientation = view_of(scene.camera).orientation();
    for (const std::shared_ptr<const Entity>& entity : scene.entities) {
      if (std::holds_alternative<ItemDisplay>(entity->kind)) {
        add_item(*entity, scene, ticks, batches);
      } else if (const auto* display = std::get_if<TextDisplay>(&entity->kind)) {
        text_.add(*entity, *display, display_transform(*entity, display->pose, scene.camera),
                  batches);
      } else if (std::holds_alternative<Particle>(entity->kind)) {
        batches.push_back(particle_batch(*assets_, *entity, scene.camera, orientation));
      } else {
        batches.push_back(mob_batch(*assets_, *entity, scene.camera));
      }
    }
  }

  Assets* assets_;
  Atlas atlas_;
  ItemDisplays items_;
  TextBatches text_;
  std::optional<Exhibits> exhibits_;
  bool exhibits_failed_ = false;
  std::optional<Sky> sky_;
  std::optional<Terrain> terrain_;
};

SceneBatches::SceneBatches(Assets& assets) : parts_(std::make_unique<Parts>(assets)) {}

SceneBatches::~SceneBatches() = default;

Vec3<float> eye_in_world(const SceneCamera& camera) {
  return camera.position + Vec3<float>{0, camera.eye_height, 0} + valley_start;
}

std::vector<Batch> SceneBatches::build(const Scene& scene, const GameState& state) {
  const FloatEnvironment environment;
  return parts_->build(scene, state);
}

}  // namespace ingot
