// Turns a scenario into frames, and runs them.
//
//   const Player player(load_scenario("my pack", {.size = ScreenSize{1920, 1080}}), warn);
//   for (int index = 0; index < 60; ++index) backend.run(player.frame(index));
//   const Texture picture = backend.read("main");
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "passes/backend.hpp"
#include "passes/frame.hpp"
#include "passes/pack/game_frame.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/post_chain.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/saved_state.hpp"
#include "passes/scenario/scenario.hpp"
#include "passes/scenario/stage_costs.hpp"

namespace ingot {

/// Each frame depends on its index alone; what lasts between frames is in the back end. A resize or
/// a reload is part of its frame. Frames are quickest in order. Use a player from one thread.
class Player {
 public:
  /// Takes a shot's place in the list that was asked for, and its image.
  using ShotHandler = std::function<void(std::size_t, const Texture&)>;

  /// Takes the index of the frame that has just run.
  using FrameHandler = std::function<void(int)>;

  /// Reads the packs, effects and background. Throws InputError.
  explicit Player(Scenario scenario, const WarningSink& warn = ignore_warning);
  /// With this RGBA8 image, row 0 at the bottom, in place of the scenario's background.
  Player(Scenario scenario, const Texture& background, const WarningSink& warn = ignore_warning);
  Player(Player&& other) noexcept;
  Player& operator=(Player&& other) noexcept;
  ~Player();

  [[nodiscard]] const Scenario& scenario() const;
  [[nodiscard]] const PackStack& packs() const;
  /// Those that run in any frame.
  [[nodiscard]] const std::vector<PostChain>& chains() const;
  /// Until the first resize.
  [[nodiscard]] ScreenSize size() const;

  /// Any index from 0 will do, also past the scenario's last.
  [[nodiscard]] Frame frame(int index) const { return compose(index).finish(); }
  /// The same, while targets can still be kept. Every frame has the targets of all `chains`.
  [[nodiscard]] GameFrame compose(int index) const;
  /// For a voxel scenario, those of each pass as it was last composed. Otherwise empty.
  [[nodiscard]] const PassLabels& pass_labels() const;

  /// That of the frame that was last composed. In a voxel scenario its position is the eye's.
  [[nodiscard]] SceneCamera camera() const;
  /// For live input: as if it had been the last that the scenario lists for its frame, which must
  /// come after all that were composed. Only keys, cameras and reloads may change.
  void add_event(const Event& event);

  /// 0, or the frame after that of the scenario's loaded state.
  [[nodiscard]] int first_frame() const;
  /// Readies a back end for `first_frame`: with fresh targets, or with those of the loaded state.
  void begin(Backend& backend) const;
  /// `index` is the frame that the back end ran last.
  [[nodiscard]] SavedState state_after(int index, Backend& backend) const;

  /// Throws InputError if the run begins after it or ends before it.
  [[nodiscard]] int frame_of(const Shot& shot) const;

  /// Begins, and runs to the scenario's end. A bad shot is refused before the first frame.
  void play(Backend& backend, std::span<const Shot> shots, const ShotHandler& on_shot,
            const FrameHandler& after_frame = {}) const;
  [[nodiscard]] Texture render(Backend& backend, const Shot& shot = {}) const;

 private:
  class Stage;

  std::unique_ptr<Stage> stage_;
};

}  // namespace ingot
