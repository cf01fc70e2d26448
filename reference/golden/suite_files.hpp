// The files of a suite: which are scenarios, which of those to run, what their goldens are called,
// and which goldens are left over.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "passes/scenario/scenario.hpp"

namespace ingot {

/// The files among `paths` and the JSON files under its folders, outside packs. Each comes once.
/// Throws InputError for a path that gives none.
std::vector<std::filesystem::path> find_scenarios(std::span<const std::filesystem::path> paths);

/// Those whose path contains one of `filters`, in which `*` and `?` are wildcards; with no filters,
/// all. Throws InputError for a filter that matches nothing.
std::vector<std::filesystem::path> filter_scenarios(std::vector<std::filesystem::path> scenarios,
                                                    std::span<const std::string> filters);

/// One of `count` parts of a suite, from 1.
struct Shard {
  int index = 1;
  int count = 1;

  /// From "2/5". Throws InputError at `location` for other text.
  static Shard parse(std::string_view text, const SourceLocation& location);
  /// The scenarios are dealt out in turn.
  [[nodiscard]] std::vector<std::filesystem::path> take(
      std::span<const std::filesystem::path> scenarios) const;
};

/// Beside the scenario: for "lake.json", such as "lake.main.59.png", or with several sizes
/// "lake.640x360.main.59.png". Floats and depth are .exr.
std::filesystem::path golden_path(const Scenario& scenario, const Shot& golden,
                                  Format format = Format::Rgba8);
std::filesystem::path state_path(const Scenario& scenario, int frame);

/// The goldens and states under `folders` that are not among the `used` files. They are known by
/// their names, and by either a scenario of that name beside them or Ingot's mark within.
std::vector<std::filesystem::path> find_orphans(std::span<const std::filesystem::path> folders,
                                                std::span<const std::filesystem::path> used);

/// The same for all spellings of a file's path, and for names that differ only in case: Windows and
/// macOS ignore it.
std::string portable_identity(const std::filesystem::path& file);

/// Whether the JSON file begins with a "format" that starts with `format`. Ingot's reports and
/// exports begin with one that starts with "ingot-", and are never taken for scenarios.
bool has_json_format(const std::filesystem::path& file, std::string_view format);

}  // namespace ingot
