#include "passes/core/game_renderer.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "passes/core/core_draws.hpp"
#include "passes/core/draw_order.hpp"
#include "passes/core/oit_passes.hpp"
#include "passes/pack/effects.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

/// In the order of `FrameStage`.
constexpr std::array stage_names{
    "sky",       "terrain", "entities", "outlines", "translucent terrain",
    "particles", "clouds",  "weather",  "gui"};

bool is_vanilla_effect(const Reference& effect, std::string_view name) {
  return effect.id.is_vanilla() && effect.id.path == name;
}

/// The game clears main's depth for the hand, and again for the GUI.
bool follows_depth_clear(const Reference& effect, const GameRules& game) {
  const bool is_spectators =
      std::ranges::any_of(std::array{"creeper", "spider", "invert"},
                          [&](const char* name) { return is_vanilla_effect(effect, name); });
  return is_vanilla_effect(effect, "blur") || (is_spectators && !game.has_post_effect_command);
}

/// The chains of one frame, by their place in it.
struct ChainPlan {
  std::vector<Reference> outline;
  std::vector<Reference> transparency;
  std::vector<Reference> screen;
};

ChainPlan plan_chains(const FrameContent& content, const PackStack& packs, bool something_glows) {
  const GameRules& game = packs.game();
  std::vector<Reference> effects = content.effects;
  const auto start = [&](const ResourceId& id) {
    if (std::ranges::count(effects, id, &Reference::id) == 0) effects.push_back({id});
  };
  if (something_glows) start({.path = "entity_outline"});
  if (has_end_of_frame(packs)) {
    start(end_of_frame_effect());
    std::ranges::stable_partition(
        effects, [](const Reference& effect) { return effect.id == end_of_frame_effect(); });
  }
  if (content.fabulous && game.has_layers) start({.path = "transparency"});
  if (content.spectator_effect) start(*content.spectator_effect);
  if (content.menu_open && game.has_menu_blur) start({.path = "blur"});

  ChainPlan plan;
  for (const Reference& effect : effects) {
    if (is_vanilla_effect(effect, "entity_outline")) {
      plan.outline.push_back(effect);
    } else if (is_vanilla_effect(effect, "transparency") && game.has_layers) {
      plan.transparency.push_back(effect);
    } else {
      plan.screen.push_back(effect);
    }
  }
  return plan;
}

/// Which of a stage's batches a step of the frame draws.
enum class StagePart : std::uint8_t { All, Opaque };

/// Adds the core passes of one frame, a stage at a time.
class StageWriter {
 public:
  StageWriter(GameFrame& game, CoreDraws& core, std::vector<Batch> batches, CoreUniforms uniforms,
              bool has_layers)
      : game_(&game),
        core_(&core),
        waiting_(std::move(batches)),
        inputs_{std::move(uniforms)},
        has_layers_(has_layers) {
    if (!waiting_.empty()) inputs_.lightmap = core.add_lightmap(game);
  }

  [[nodiscard]] const Uniforms& level_uniforms() const { return inputs_.uniforms.level(); }

  /// What is left of the stage, in one pass for each target.
  void draw(FrameStage stage, StagePart part = StagePart::All) {
    std::string_view open_target;
    for (const Batch& batch : take([&](const CorePipelineInfo& info) {
           return info.stage == stage && (part == StagePart::All || !info.is_blended());
         })) {
      const CorePipelineInfo& info = core_->pipelines()[batch.pipeline];
      const std::string_view target =
          has_layers_ || stage == FrameStage::Outlines ? info.target : "main";
      if (std::exchange(open_target, target) != target) open_pass(stage, part, target);

      auto& pass = std::get<DrawPass>(game_->frame().passes.back().work);
      Draw& draw = pass.draws.emplace_back(core_->draw_of(batch, inputs_));
      // Weather needs its depth only to be sorted among the layers.
      if (stage == FrameStage::Weather) draw.state.depth_write = has_layers_;
      if (draw.state.depth_compare != Compare::Always && !pass.depth) {
        pass.depth = game_->depth_of(pass.colors.front());
        main_has_depth_ = main_has_depth_ || target == "main";
      }
    }
  }

  void draw_in_any_order() {
    const std::vector<Batch> translucent = take([](const CorePipelineInfo& info) {
      return info.state.depth_compare != Compare::Always && has_oit_programs(info.program);
    });
    if (translucent.empty()) return;
    add_oit_passes(*game_, *core_, inputs_, translucent);
    main_has_depth_ = true;
  }

  /// So that what is drawn into the layer hides behind what main holds by now. Only the first call
  /// for a layer counts.
  void copy_depth_to(std::string_view layer) {
    if (!has_layers_ || !started_layers_.insert(layer).second || !main_has_depth_) return;
    const CopyPass copy{main_depth(), game_->depth_of(game_->game_target(layer))};
    game_->frame().passes.push_back({fmt::format("depth -> {}", layer), copy});
  }

  void clear_main_depth() {
    if (!std::exchange(main_has_depth_, false)) return;
    const TargetId depth = main_depth();
    const ClearPass clear{depth, game_->frame().target(depth).clear_value};
    game_->frame().passes.push_back({"clear depth", clear});
  }

  void lay_outline_over_main() {
    const Draw draw = core_->overlay_of(game_->game_target("entity_outline"), level_uniforms());
    const DrawPass pass{.colors = {game_->game_target("main")}, .draws = {draw}};
    game_->frame().passes.push_back({"entity_outline -> main", pass});
  }

 private:
  TargetId main_depth() { return game_->depth_of(game_->game_target("main")); }

  std::vector<Batch> take(const auto& is_wanted) {
    const auto wanted = std::ranges::stable_partition(waiting_, [&](const Batch& batch) {
      return !is_wanted(core_->pipelines()[batch.pipeline]);
    });
    std::vector<Batch> taken(std::make_move_iterator(wanted.begin()),
                             std::make_move_iterator(wanted.end()));
    waiting_.erase(wanted.begin(), wanted.end());
    return taken;
  }

  void open_pass(FrameStage stage, StagePart part, std::string_view target) {
    std::string name = stage_names[static_cast<std::size_t>(stage)];
    if (part == StagePart::Opaque) name.insert(0, "opaque ");
    if (target != "main") name += fmt::format(" -> {}", target);
    const DrawPass pass{.colors = {game_->game_target(target)}};
    game_->frame().passes.push_back({std::move(name), pass});
  }

  GameFrame* game_;
  CoreDraws* core_;
  std::vector<Batch> waiting_;
  CoreInputs inputs_;
  std::set<std::string_view> started_layers_;
  bool has_layers_;
  bool main_has_depth_ = false;
};

/// Without the layers, old games draw glass as they do other items.
std::vector<Batch> with_items_in_main(std::vector<Batch> batches) {
  for (Batch& batch : batches) {
    if (batch.pipeline == CorePipeline::Item) batch.pipeline = CorePipeline::ItemInMain;
  }
  return batches;
}

}  // namespace

struct GameRenderer::Cache {
  Assets* assets;
  CoreDraws core;
  DrawOrder order;
  std::map<ResourceId, PostChain> chains;
};

GameRenderer::GameRenderer(Assets& assets)
    : cache_(std::make_unique<Cache>(Cache{&assets, CoreDraws(assets)})) {}
GameRenderer::GameRenderer(GameRenderer&& other) noexcept = default;
GameRenderer& GameRenderer::operator=(GameRenderer&& other) noexcept = default;
GameRenderer::~GameRenderer() = default;

void GameRenderer::add_passes(GameFrame& game, const FrameContent& content) {
  const FloatEnvironment environment;
  game.require_game(cache_->assets->packs().game());
  const GameState& state = game.state();
  const CorePipelines& pipelines = cache_->core.pipelines();
  const CoreRules rules = core_rules(state.game);
  const bool is_fabulous =
      content.fabulous || std::ranges::any_of(content.effects, [](const Reference& effect) {
        return is_vanilla_effect(effect, "transparency");
      });
  const bool has_layers = is_fabulous && state.game.has_layers;
  const bool has_oit = content.fabulous && !state.game.has_layers;
  std::vector<Batch> batches =
      rules.only_glass_in_item_layer && !has_layers
          ? cache_->order.arrange(with_items_in_main(content.batches), pipelines)
          : cache_->order.arrange(content.batches, pipelines);
  const ChainPlan chains = plan_chains(
      content, cache_->assets->packs(), std::ranges::any_of(batches, [&](const Batch& batch) {
        return pipelines[batch.pipeline].stage == FrameStage::Outlines;
      }));
  const int gui_scale = content.gui_scale.value_or(automatic_gui_scale(state.width, state.height));
  StageWriter stages(game, cache_->core, std::move(batches), {state, content.camera, gui_scale},
                     has_layers);

  if (content.background) {
    game.fill_main(content.background);
  } else {
    // The game leaves alpha 0 below the sky's rim. Its window ignores that, but a picture would
    // not.
    game.frame().targets[static_cast<std::size_t>(game.game_target("main"))].clear_value.w = 1;
  }
  stages.draw(FrameStage::Sky);
  stages.draw(FrameStage::Terrain);
  if (rules.layers_start_together && (has_layers || has_oit)) {
    stages.draw(FrameStage::Entities, StagePart::Opaque);
    stages.draw(FrameStage::Particles, StagePart::Opaque);
    stages.copy_depth_to("translucent");
    stages.copy_depth_to("particles");
  }
  if (has_oit) stages.draw_in_any_order();
  stages.copy_depth_to("item_entity");
  stages.draw(FrameStage::Entities);
  stages.draw(FrameStage::Outlines);
  stages.copy_depth_to("translucent");
  stages.draw(FrameStage::TranslucentTerrain);
  for (const Reference& effect : chains.outline)
    game.append(chain(effect), stages.level_uniforms());
  stages.copy_depth_to("particles");
  stages.draw(FrameStage::Particles);
  stages.draw(FrameStage::Clouds);
  stages.draw(FrameStage::Weather);
  for (const Reference& effect : chains.transparency) {
    game.append(chain(effect), stages.level_uniforms());
  }
  if (!chains.outline.empty()) stages.lay_outline_over_main();
  for (const Reference& effect : chains.screen) {
    if (follows_depth_clear(effect, state.game)) stages.clear_main_depth();
    game.append(chain(effect));
  }
  stages.draw(FrameStage::Gui);
}

const PostChain& GameRenderer::chain(const Reference& effect) {
  const auto known = cache_->chains.find(effect.id);
  if (known != cache_->chains.end()) return known->second;
  return cache_->chains.emplace(effect.id, load_post_chain(*cache_->assets, effect)).first->second;
}

}  // namespace ingot
