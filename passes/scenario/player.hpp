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
#include "passes/pack/assets.hpp"
#include "passes/pack/game_frame.hpp"
#include "passes/pack/post_chain.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/scenario.hpp"

namespace ingot {

/// Each frame depends on its index alone; what lasts between frames is in the back end.
class Player {
 public:
  /// Takes a shot's place in the list that was asked for, and its image.
  using ShotHandler = std::function<void(std::size_t, const Texture&)>;

  /// Reads the packs, effects and background. Throws InputError.
  explicit Player(Scenario scenario, const WarningSink& warn = ignore_warning);
  /// With this RGBA8 image, row 0 at the bottom, in place of the scenario's background.
  Player(Scenario scenario, const Texture& background, const WarningSink& warn = ignore_warning);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const PackStack& packs() const { return assets_.packs(); }
  [[nodiscard]] const std::vector<PostChain>& chains() const { return chains_; }
  [[nodiscard]] ScreenSize size() const { return size_; }

  /// Any index from 0 will do, also past the scenario's last.
  [[nodiscard]] Frame frame(int index) const { return compose(index).finish(); }
  /// The same, while targets can still be kept.
  [[nodiscard]] GameFrame compose(int index) const;

  /// Throws InputError if the scenario ends before it.
  [[nodiscard]] int frame_of(const Shot& shot) const;

  /// Runs all the scenario's frames from fresh targets. A bad shot is refused before the first.
  void play(Backend& backend, std::span<const Shot> shots, const ShotHandler& on_shot) const;
  [[nodiscard]] Texture render(Backend& backend, const Shot& shot = {}) const;

 private:
  void set_background(const Texture& image);

  Scenario scenario_;
  Assets assets_;
  std::vector<PostChain> chains_;
  ScreenSize size_;
  std::shared_ptr<const Texture> background_;
};

}  // namespace ingot
