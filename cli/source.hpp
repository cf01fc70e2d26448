// What the commands share in naming, opening and describing a scenario or a pack.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cli/options.hpp"
#include "passes/pack/warning.hpp"
#include "passes/scenario/player.hpp"
#include "reference/backends.hpp"
#include "reference/report/json_value.hpp"

namespace ingot::cli {

/// Each `add_` function starts a heading of the help, so a command's own options come first.
struct Source {
  std::filesystem::path path;
  ScenarioOverrides overrides;
  BackendOptions backend;

  /// SOURCE, and the four sets below.
  void add_all_options(Options& options);
  /// SOURCE, and all but the choice of a back end.
  void add_cpu_options(Options& options);

  /// --effect, --size, --game and --base.
  void add_game_options(Options& options);
  /// --input, --frames and --load-state.
  void add_run_options(Options& options);
  /// --threads, for a command that renders.
  void add_running_options(Options& options);
  /// --backend, --device and --shaders.
  void add_backend_options(Options& options);

  /// Also says what was chosen.
  [[nodiscard]] Player open() const;
  /// Throws InputError if the back end is a GPU's, which `what` ("goldens") cannot come from.
  void require_cpu_backend(std::string_view what) const;
};

/// Throws InputError if `output` is the source, or its scenario's background.
void require_no_input(const std::filesystem::path& output, const Source& source,
                      const Scenario& scenario);

void add_threads_option(Options& options, int& threads);

void print_warning(const Warning& warning);

/// The game version and why, the effects and the size.
std::string describe_choices(const Player& player);
/// An object with the game and the size, to begin a report with.
JsonValue choices_json(const Player& player);

}  // namespace ingot::cli
