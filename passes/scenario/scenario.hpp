// What to render and what to check of it, read from a scenario file (docs/scenarios.md) or made
// from a bare pack.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/assets.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/scenario/expectation.hpp"
#include "passes/scenario/shot.hpp"
#include "raster/support/error.hpp"

namespace ingot {

inline constexpr int max_frames = 1'000'000;

/// Nothing unless all of the text is one decimal integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

struct ScreenSize {
  int width = 0;
  int height = 0;

  /// From "1920x1080". Throws InputError at `location` for other text or a size past the limits.
  static ScreenSize parse(std::string_view text, const SourceLocation& location = {});

  bool operator==(const ScreenSize&) const = default;
};

struct Scenario {
  /// The scenario file or the pack that this was loaded from.
  std::filesystem::path source;
  PackOptions stack;
  /// If absent, the background's, or else 854x480.
  std::optional<ScreenSize> size;
  int frames = 1;
  double fps = 60;
  /// The age of the world at frame 0, at 20 ticks a second.
  std::int64_t start_tick = 0;
  /// A PNG that fills main as each frame begins.
  std::optional<std::filesystem::path> background;
  /// In running order. If absent, the one that the game would run with these packs.
  std::optional<std::vector<Reference>> effects;
  std::vector<Shot> goldens{Shot{}};
  std::vector<Expectation> expectations;
};

/// What a command line says in place of the scenario.
struct ScenarioOverrides {
  std::optional<std::vector<Reference>> effects;
  std::optional<std::filesystem::path> background;
  std::optional<ScreenSize> size;
  std::optional<int> frames;
  std::optional<GameVersion> game;
  std::optional<std::filesystem::path> base;
};

/// Whether the path ends in ".json", in any case.
bool has_scenario_extension(const std::filesystem::path& path);

/// `source` is a scenario file, or else a pack. Throws InputError for a bad scenario file; its
/// packs and background are read by `Player`.
Scenario load_scenario(const std::filesystem::path& source,
                       const ScenarioOverrides& overrides = {});

}  // namespace ingot
