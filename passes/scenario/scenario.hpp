// What to render and what to check of it, read from a scenario file (docs/scenarios.md) or made
// from a bare pack.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "passes/core/scene.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/event.hpp"
#include "passes/scenario/expectation.hpp"
#include "passes/scenario/screen_size.hpp"
#include "passes/scenario/shot.hpp"

namespace ingot {

/// No frame's number reaches this: it is the ceiling of the limit `frames`.
inline constexpr int max_frames = 100'000'000;

struct SavedState;

struct Scenario {
  /// The scenario file or the pack that this was loaded from.
  std::filesystem::path source;
  PackOptions stack;
  /// If absent, the background's, or else 854x480.
  std::optional<ScreenSize> size;
  /// If there are any, a suite runs each of them, and `size` is one.
  std::vector<ScreenSize> sizes;
  int frames = 1;
  Pace pace;
  /// The age of the world at frame 0, at 20 ticks a second.
  std::int64_t start_tick = 0;
  /// A PNG that fills main as each frame begins, in place of the world.
  std::optional<std::filesystem::path> background;
  /// If absent, Fabulous if the transparency chain is to run.
  std::optional<GraphicsMode> graphics;
  /// Before any event. A file's entities come as events of frame 0.
  Scene scene;
  /// If there is one, the voxel renderer draws it in place of all that the game would.
  std::optional<VoxelScene> voxel;
  /// In the order of their frames.
  std::vector<Event> events;
  /// Those that are on at first. If absent, the one that the game would run with these packs.
  std::optional<std::vector<Reference>> effects;
  std::vector<Shot> goldens{Shot{}};
  std::vector<Expectation> expectations;
  std::vector<DataTarget> data_targets;
  /// Its passes draw random numbers, so the judge lets any share of them be chaotic.
  bool stochastic = false;
  /// The frames after which the state is kept beside the scenario, like a golden.
  std::vector<Shot> states;
  /// If there is one, the run begins with the frame after it.
  std::shared_ptr<const SavedState> loaded_state;
};

/// What a command line says in place of the scenario.
struct ScenarioOverrides {
  std::optional<std::vector<Reference>> effects;
  std::optional<std::filesystem::path> background;
  std::optional<ScreenSize> size;
  std::optional<int> frames;
  std::optional<GameVersion> game;
  std::optional<std::filesystem::path> base;
  std::optional<std::filesystem::path> state;
  /// For a voxel world's tessellation; 0 for one on each core.
  int threads = 0;
};

/// Whether the path ends in ".json", in any case.
bool has_scenario_extension(const std::filesystem::path& path);

/// `source` is a scenario file, or else a pack. Throws InputError for a bad scenario file or
/// saved state; its packs and background are read by `Player`.
Scenario load_scenario(const std::filesystem::path& source, const ScenarioOverrides& overrides = {},
                       const WarningSink& warn = ignore_warning);

}  // namespace ingot
