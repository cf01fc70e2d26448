// The command line, as plain values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "passes/scenario/scenario.hpp"
#include "passes/voxel/stage.hpp"
#include "reference/backends.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/suite_files.hpp"

namespace ingot::cli {

enum class Command : std::uint8_t {
  Render,
  Test,
  Merge,
  Diff,
  Export,
  Profile,
  Init,
  Renderers,
  Devices
};

struct Arguments {
  Command command = Command::Render;
  /// A scenario or a pack. For `diff`, what is expected, which may be a PNG.
  std::filesystem::path source;
  ScenarioOverrides overrides;
  BackendOptions backend;
  std::string target = "main";
  bool json = false;

  // render, diff, export and init
  std::filesystem::path output;

  // render
  bool every_frame = false;
  bool every_pass = false;
  std::optional<std::filesystem::path> saved_state;

  // test and merge, and the reports also of diff
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> reports;

  // test
  bool update = false;
  bool prune = false;
  bool list = false;
  std::vector<std::string> filters;
  Shard shard;

  // renderers
  std::optional<voxel::Stage> stage;

  // diff
  std::filesystem::path actual;
  /// Without its mask, which is still a file.
  std::optional<Tolerance> tolerance;
  std::optional<std::filesystem::path> mask;
};

/// Nothing once --help or --version has been answered. Throws InputError for a bad command line.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace ingot::cli
