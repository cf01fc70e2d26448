// The game's whole frame, in its order: core passes from batches, and the chains between them.
// docs/core.md has the order, and says what each chain sees.
//
//   GameRenderer renderer(assets);
//   // For each frame:
//   GameFrame game(state);
//   renderer.add_passes(game, {.camera = camera, .batches = batches, .fabulous = true});
//   backend.run(std::move(game).finish());
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/core/camera.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/game_frame.hpp"
#include "passes/pack/post_chain.hpp"

namespace ingot {

struct FrameContent {
  CameraView camera;
  /// Fills main before anything is drawn: RGBA8, of the screen's size, with row 0 at the bottom.
  std::shared_ptr<const Texture> background;
  /// Each is drawn at its pipeline's stage. With no background and no sky, main is the fog colour.
  std::vector<Batch> batches;
  /// Draws into the layer targets, and runs `transparency`. From 26.3, blends whatever the order.
  bool fabulous = false;
  /// "creeper", "spider" or "invert", while spectating.
  std::optional<ResourceId> spectator_effect;
  /// Runs `blur`, in a game that has it.
  bool menu_open = false;
  /// Chains to run even if the game would not start them. `transparency` (which implies
  /// `fabulous`) and `entity_outline` run at their places; the others in this order, between the
  /// level and the GUI. The game does not start one of these a second time. From 26.3 this is the
  /// /posteffect list, and `end_of_frame` runs before it.
  std::vector<Reference> effects;
  /// `automatic_gui_scale` if absent.
  std::optional<int> gui_scale;
};

/// Loads each shader and chain on first use. What it keeps from frame to frame only saves work.
class GameRenderer {
 public:
  /// The assets must outlive it.
  explicit GameRenderer(Assets& assets);
  GameRenderer(GameRenderer&& other) noexcept;
  GameRenderer& operator=(GameRenderer&& other) noexcept;
  ~GameRenderer();

  /// Throws InputError for a chain or shader that does not load, or a batch that does not suit its
  /// pipeline.
  void add_passes(GameFrame& game, const FrameContent& content);

  /// Loaded once. The reference lasts as long as the renderer.
  const PostChain& chain(const Reference& effect);

 private:
  struct Cache;
  std::unique_ptr<Cache> cache_;
};

}  // namespace ingot
