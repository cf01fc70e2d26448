#include "passes/scenario/player.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "passes/core/game_renderer.hpp"
#include "passes/pack/png.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/effect_plan.hpp"
#include "passes/scenario/timeline.hpp"
#include "passes/scenario/voxel_run.hpp"
#include "passes/world/scene_batches.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// The source texel under the centre of pixel `index`.
int nearest(int index, int size, int source_size) {
  return static_cast<int>((2 * std::int64_t{index} + 1) * source_size / (2 * std::int64_t{size}));
}

/// Never mixes texels, since a background may be data.
Texture stretch(const Texture& image, ScreenSize size) {
  std::vector<int> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = nearest(x, size.width, image.width());

  Texture result(image.format(), size.width, size.height);
  const TexelWords<std::uint32_t> texels = result.writable_words();
  for (int y = 0; y < size.height; ++y) {
    const std::uint32_t* from = image.words().row(nearest(y, size.height, image.height()));
    std::uint32_t* to = texels.row(y);
    for (int x = 0; x < size.width; ++x) to[x] = from[columns[x]];
  }
  return result;
}

ScreenSize size_of(const Texture& image) { return {image.width(), image.height()}; }

Scenario without_hidden_world(Scenario scenario, bool has_image) {
  if (has_image || scenario.background) scenario.scene.world = false;
  return scenario;
}

void add_pass_names(const PostChain& chain, std::vector<std::string>& names) {
  for (const ChainPass& pass : chain.passes) names.push_back(pass.name);
}

void clear_persistent_targets_first(Frame& frame) {
  std::vector<Pass> clears;
  for (std::size_t i = 0; i < frame.targets.size(); ++i) {
    const Target& target = frame.targets[i];
    if (!target.persistent) continue;
    clears.push_back({.name = "reload " + target.name,
                      .work = ClearPass{static_cast<TargetId>(i), target.clear_value}});
  }
  frame.passes.insert(frame.passes.begin(), clears.begin(), clears.end());
}

}  // namespace

/// Its parts point at each other, so it never moves.
class Player::Stage {
 public:
  Stage(Scenario source, const Texture* image, const WarningSink& warn)
      : scenario(without_hidden_world(std::move(source), image != nullptr)),
        assets(scenario.stack, warn),
        plan_(plan_effects(scenario, assets.packs(), warn)),
        timeline_(scenario, warn),
        renderer_(assets),
        batches_(assets) {
    const FloatEnvironment environment;
    load_chains();
    if (scenario.voxel) voxel_.emplace(scenario);
    if (image != nullptr) {
      if (image->format() != Format::Rgba8) throw InputError({}, "a background must be RGBA8");
      picture_ = std::make_shared<const Texture>(*image);
    } else if (scenario.background) {
      picture_ =
          std::make_shared<const Texture>(read_png(*scenario.background, FirstRow::Bottom).texture);
    }
    first_size = scenario.size.value_or(picture_ ? size_of(*picture_) : default_screen_size);
    if (scenario.loaded_state) require_resumable(*scenario.loaded_state, warn);
  }

  GameFrame compose(int index) {
    const FloatEnvironment environment;
    const Moment& moment = timeline_.at(index);
    const Scene& scene = moment.scene;
    const ScreenSize size = moment.size.value_or(first_size);
    GameState state{.width = size.width,
                    .height = size.height,
                    .clock = moment.clock,
                    .camera_position = eye_in_world(scene.camera),
                    .game = assets.packs().game()};
    if (voxel_) return {state, voxel_frame(index, moment.clock, size)};
    if (scene.world) state.render_distance_chunks = world_render_distance_chunks;

    check_pass_count(moment.effects);
    GameFrame game(state);
    renderer_.add_passes(game, {.camera = view_of(scene.camera),
                                .background = picture_ ? background(size) : nullptr,
                                .batches = batches_.build(scene, state),
                                .fabulous = scene.graphics == GraphicsMode::Fabulous,
                                .spectator_effect = spectator_effect(scene.spectating),
                                .menu_open = scene.menu_open,
                                .effects = moment.effects});
    for (const PostChain& chain : resting_chains_) game.declare(chain);
    if (moment.reloaded) clear_persistent_targets_first(game.frame());
    return game;
  }

  [[nodiscard]] SceneCamera camera() const {
    if (!voxel_) return timeline_.latest().scene.camera;
    const voxel::View& view = voxel_->view();
    return {view.position, 0, view.camera.yaw_degrees, view.camera.pitch_degrees,
            view.camera.fov_degrees};
  }

  void add_event(const Event& event) {
    scenario.events.insert(
        std::ranges::upper_bound(scenario.events, event.frame, {}, &Event::frame), event);
    timeline_.note_added(event);
  }

  /// All but the targets.
  SavedState state_at(int index) {
    const FloatEnvironment environment;
    const Moment& moment = timeline_.at(index);
    return {.frame = index,
            .game = std::string(assets.packs().game().name),
            .ticks = static_cast<double>(moment.clock.ticks) + moment.clock.partial_tick,
            .keys = moment.scene.keys,
            .passes = pass_names_};
  }

  Scenario scenario;
  Assets assets;
  std::vector<PostChain> chains;
  ScreenSize first_size;
  PassLabels labels;

 private:
  Frame voxel_frame(int index, const GameClock& clock, ScreenSize size) {
    voxel::LabelledFrame made = voxel_->frame(index, clock, size);
    for (std::size_t i = 0; i < made.labels.size(); ++i) {
      labels[made.frame.passes[i].name] = std::move(made.labels[i]);
    }
    return std::move(made.frame);
  }

  const PostChain& load_chain(const Reference& effect, bool keeps_targets) {
    const PostChain& chain = chains.emplace_back(renderer_.chain(effect));
    pass_counts_[effect.id] = chain.passes.size();
    PostChain& resting = resting_chains_.emplace_back(PostChain{chain.id, chain.targets});
    for (ChainTarget& target : resting.targets) {
      target.persistent = target.persistent && keeps_targets;
    }
    return chain;
  }

  /// Before the frame is made, since a list may name one effect any number of times.
  void check_pass_count(const std::vector<Reference>& effects) const {
    std::size_t passes = 0;
    for (const Reference& effect : effects) {
      passes += std::max<std::size_t>(pass_counts_.at(effect.id), 1);
      check_limit(Limit::Passes, passes, effect.location, "with this effect, the frame");
    }
  }

  void load_chains() {
    for (const Reference& effect : plan_.asked_for) {
      add_pass_names(load_chain(effect, false), pass_names_);
    }
    for (const Reference& effect : plan_.automatic) {
      const PostChain& chain =
          load_chain(effect, keeps_targets_at_rest(effect.id, assets.packs().game()));
      if (std::ranges::any_of(chain.targets, &ChainTarget::persistent)) {
        add_pass_names(chain, pass_names_);
      }
    }
  }

  void require_resumable(const SavedState& saved, const WarningSink& warn) {
    if (scenario.frames <= saved.frame + 1) {
      throw InputError({printable(saved.file.string())},
                       "the saved state is from after frame {}, and this run ends with frame {}",
                       saved.frame, scenario.frames - 1)
          .with_hint("frames still count from 0; give --frames {} or more", saved.frame + 2);
    }
    SavedState here = state_at(saved.frame);
    const Frame frame = compose(saved.frame).finish();
    for (const Target& target : frame.targets) {
      if (!target.persistent) continue;
      here.targets.try_emplace(target.name, target.format, target.width, target.height);
    }
    require_same_run(saved, here, warn);
  }

  std::shared_ptr<const Texture> background(ScreenSize size) {
    if (size == size_of(*picture_)) return picture_;
    if (!stretched_ || size != size_of(*stretched_)) {
      stretched_ = std::make_shared<const Texture>(stretch(*picture_, size));
    }
    return stretched_;
  }

  EffectPlan plan_;
  Timeline timeline_;
  GameRenderer renderer_;
  SceneBatches batches_;
  std::optional<VoxelRun> voxel_;
  /// What each chain leaves in a frame that does not run it.
  std::vector<PostChain> resting_chains_;
  std::map<ResourceId, std::size_t> pass_counts_;
  /// Of the chains that a saved state belongs to.
  std::vector<std::string> pass_names_;
  std::shared_ptr<const Texture> picture_;
  std::shared_ptr<const Texture> stretched_;
};

Player::Player(Scenario scenario, const WarningSink& warn)
    : stage_(std::make_unique<Stage>(std::move(scenario), nullptr, warn)) {}

Player::Player(Scenario scenario, const Texture& background, const WarningSink& warn)
    : stage_(std::make_unique<Stage>(std::move(scenario), &background, warn)) {}

Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

const Scenario& Player::scenario() const { return stage_->scenario; }
const PackStack& Player::packs() const { return stage_->assets.packs(); }
const std::vector<PostChain>& Player::chains() const { return stage_->chains; }
ScreenSize Player::size() const { return stage_->first_size; }
const PassLabels& Player::pass_labels() const { return stage_->labels; }
GameFrame Player::compose(int index) const { return stage_->compose(index); }
SceneCamera Player::camera() const { return stage_->camera(); }
void Player::add_event(const Event& event) { stage_->add_event(event); }

int Player::first_frame() const {
  return scenario().loaded_state ? scenario().loaded_state->frame + 1 : 0;
}

void Player::begin(Backend& backend) const {
  if (scenario().loaded_state) {
    restore_targets(backend, scenario().loaded_state->targets);
  } else {
    backend.reset_targets();
  }
}

SavedState Player::state_after(int index, Backend& backend) const {
  SavedState state = stage_->state_at(index);
  state.targets = save_targets(backend, frame(index));
  return state;
}

int Player::frame_of(const Shot& shot) const {
  const int frame = shot.frame.value_or(scenario().frames - 1);
  if (frame < first_frame() || frame >= scenario().frames) {
    throw InputError(shot.location, "there is no frame {}", frame)
        .with_hint("the frames are {} to {}{}", first_frame(), scenario().frames - 1,
                   scenario().loaded_state ? ", since a saved state is loaded" : "");
  }
  return frame;
}

void Player::play(Backend& backend, std::span<const Shot> shots, const ShotHandler& on_shot,
                  const FrameHandler& after_frame) const {
  // Every frame has every chain's targets, so the first can vouch for each name.
  GameFrame first = compose(first_frame());
  std::multimap<int, std::size_t> shots_by_frame;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    first.keep(shots[i].target, shots[i].location);
    shots_by_frame.emplace(frame_of(shots[i]), i);
  }

  begin(backend);
  for (int index = first_frame(); index < scenario().frames; ++index) {
    GameFrame game = compose(index);
    std::map<std::string, std::vector<std::size_t>> shots_by_target;
    for (auto [due, end] = shots_by_frame.equal_range(index); due != end; ++due) {
      shots_by_target[game.keep(shots[due->second].target)].push_back(due->second);
    }
    backend.run(std::move(game).finish());
    for (const auto& [target, due] : shots_by_target) {
      const Texture image = backend.read(target);
      for (const std::size_t i : due) on_shot(i, image);
    }
    if (after_frame) after_frame(index);
  }
}

Texture Player::render(Backend& backend, const Shot& shot) const {
  Texture result(Format::Rgba8, 1, 1);
  play(backend, {&shot, 1}, [&](std::size_t /*index*/, const Texture& image) { result = image; });
  return result;
}

}  // namespace ingot
