// Turns the state of a frame into what the game would hand to its core pipelines.
//
//   SceneBatches content(assets);
//   // For each frame:
//   GameFrame game(state);
//   renderer.add_passes(game, {.camera = view_of(scene.camera),
//                              .batches = content.build(scene, state)});
#pragma once

#include <memory>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/core/camera.hpp"
#include "passes/core/scene.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/game_uniforms.hpp"

namespace ingot {

/// The render distance that the built-in world is laid out for. It has no edge at any distance.
inline constexpr int world_render_distance_chunks = 6;

inline CameraView view_of(const SceneCamera& camera) {
  return {camera.yaw, camera.pitch, camera.fov};
}

/// In the coordinates of the built-in world's blocks.
Vec3<float> eye_in_world(const SceneCamera& camera);

/// The built-in world's mob, on the ground in front of a player who has not moved.
Entity default_mob();

/// Reads and meshes each thing when a scene first shows it. Terrain keeps its meshes' addresses.
class SceneBatches {
 public:
  /// The assets must outlive it.
  explicit SceneBatches(Assets& assets);
  ~SceneBatches();
  SceneBatches(const SceneBatches&) = delete;
  SceneBatches& operator=(const SceneBatches&) = delete;

  /// Sky, terrain and clouds; the entities in their order; the menu's shade and the GUI text.
  /// Throws InputError for a texture, font or model that does not load.
  std::vector<Batch> build(const Scene& scene, const GameState& state);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ingot
