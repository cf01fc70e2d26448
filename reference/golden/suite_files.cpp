#include "reference/golden/suite_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <system_error>

#include "passes/pack/file.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/state_file.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/pass_outputs.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

constexpr int max_shards = 100'000;

bool is_pack(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "pack.mcmeta", ignored);
}

/// Folders whose JSON files are somebody else's.
bool is_foreign(const fs::path& folder) {
  std::error_code ignored;
  const fs::path name = folder.filename();
  return is_pack(folder) || name == "assets" || (name == "data" && is_pack(folder.parent_path())) ||
         name == "node_modules" || fs::exists(folder / "CMakeCache.txt", ignored);
}

void require_readable(const fs::path& path, std::error_code error) {
  if (error) throw InputError({printable(path.string())}, "cannot be read: {}", error.message());
}

/// In order. Links to folders are not followed, so that the search always ends.
void add_files_under(const fs::path& folder, std::set<fs::path>& found) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  require_readable(folder, error);
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (!entry.is_directory(error)) {
      found.insert(entry);
    } else if (!entry.is_symlink() && !is_foreign(entry)) {
      add_files_under(entry, found);
    }
  }
}

bool looks_like_scenario(const fs::path& file) {
  std::error_code ignored;
  return has_scenario_extension(file) && !file.string().ends_with(".schema.json") &&
         !has_json_format(file, "ingot-") &&
         // The shell has already created the file of "ingot test --json > results.json".
         !fs::equivalent(file, "/dev/stdout", ignored);
}

std::vector<fs::path> scenarios_at(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  require_readable(path, error);

  std::vector<fs::path> found;
  if (fs::is_directory(status)) {
    std::set<fs::path> files;
    add_files_under(path, files);
    std::ranges::copy_if(files, std::back_inserter(found), looks_like_scenario);
  } else if (has_scenario_extension(path)) {
    found = {path};
  }
  if (found.empty()) {
    throw InputError({printable(path.string())}, "no scenario was found here")
        .with_hint(
            R"(a scenario is a .json file outside the pack, such as {{"packs": ["my pack"]}})");
  }
  return found;
}

/// The same for all spellings of a file's folder.
fs::path identity_of(const fs::path& file) {
  return fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
}

bool matches_filter(const fs::path& file, const std::string& filter) {
  const std::string path = file.generic_string();
  return path.find(filter) != std::string::npos ||
         fnmatch(('*' + filter + '*').c_str(), path.c_str(), 0) == 0;
}

fs::path beside(const Scenario& scenario, const std::string& ending) {
  std::string name = scenario.source.stem().string();
  if (!scenario.sizes.empty()) {
    name += fmt::format(".{}x{}", scenario.size->width, scenario.size->height);
  }
  return scenario.source.parent_path() / (name + ending);
}

/// Removes the last dot and what follows, and returns the latter. Empty if there is no dot.
std::string take_last_part(fs::path& name) {
  const std::string extension = name.extension().string();
  name = name.stem();
  return extension.empty() ? "" : extension.substr(1);
}

/// What is left of a golden's or a state's name without its target, frame and extension.
std::optional<fs::path> scenario_part_of(fs::path name) {
  const std::string kind = take_last_part(name);
  if (kind != "png" && kind != "exr" && kind != "state") return std::nullopt;
  const std::string frame = take_last_part(name);
  if (frame.starts_with('-') || std::to_string(parse_integer(frame).value_or(0)) != frame) {
    return std::nullopt;
  }
  if (kind == "state") return name;
  const std::string target = take_last_part(name);
  return !target.empty() && target_file_name(target) == target ? std::optional(name) : std::nullopt;
}

bool has_scenario_beside(const fs::path& file, fs::path name) {
  const auto exists = [&] { return fs::exists(file.parent_path() / (name.string() + ".json")); };
  if (exists()) return true;
  return fnmatch("[1-9]*x[1-9]*", take_last_part(name).c_str(), 0) == 0 && exists();
}

bool was_written_by_ingot(const fs::path& file) {
  try {
    if (file.extension() != ".state") return read_image(file).numerics_version.has_value();
    static_cast<void>(read_state(file));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<fs::path> find_scenarios(std::span<const fs::path> paths) {
  std::vector<fs::path> scenarios;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    for (const fs::path& file : scenarios_at(path)) {
      if (seen.insert(identity_of(file)).second) scenarios.push_back(file);
    }
  }
  return scenarios;
}

std::vector<fs::path> filter_scenarios(std::vector<fs::path> scenarios,
                                       std::span<const std::string> filters) {
  if (filters.empty()) return scenarios;
  for (const std::string& filter : filters) {
    if (std::ranges::none_of(scenarios,
                             [&](const fs::path& file) { return matches_filter(file, filter); })) {
      throw InputError({}, "the filter '{}' matches no scenario", printable(filter))
          .with_hint("it is looked for in each path; ingot test --list shows them");
    }
  }
  std::erase_if(scenarios, [&](const fs::path& file) {
    return std::ranges::none_of(
        filters, [&](const std::string& filter) { return matches_filter(file, filter); });
  });
  return scenarios;
}

Shard Shard::parse(std::string_view text, const SourceLocation& location) {
  std::string_view rest = text;
  const std::int64_t part = parse_integer(take_until(rest, '/')).value_or(0);
  const std::int64_t parts = parse_integer(rest).value_or(0);
  if (part < 1 || part > parts || parts > max_shards) {
    throw InputError(location, "'{}' is not a shard", printable(text))
        .with_hint("give I/N, from 1/N to N/N, with N up to {}", max_shards);
  }
  return {static_cast<int>(part), static_cast<int>(parts)};
}

std::vector<fs::path> Shard::take(std::span<const fs::path> scenarios) const {
  std::vector<fs::path> taken;
  // Names that differ only in case share a turn, so that one run sees their goldens collide.
  std::map<std::string, std::size_t> turns;
  for (const fs::path& file : scenarios) {
    const std::size_t turn = turns.emplace(portable_identity(file), turns.size()).first->second;
    if (static_cast<int>(turn) % count == index - 1) taken.push_back(file);
  }
  return taken;
}

fs::path golden_path(const Scenario& scenario, const Shot& golden, Format format) {
  return beside(scenario,
                fmt::format(".{}.{}{}", target_file_name(golden.target),
                            golden.frame.value_or(scenario.frames - 1), extension_for(format)));
}

fs::path state_path(const Scenario& scenario, int frame) {
  return beside(scenario, fmt::format(".{}.state", frame));
}

std::vector<fs::path> find_orphans(std::span<const fs::path> folders,
                                   std::span<const fs::path> used) {
  // Canonical paths see through links, and through case where the system ignores it.
  std::set<fs::path> spoken_for;
  for (const fs::path& file : used) spoken_for.insert(fs::weakly_canonical(fs::absolute(file)));
  std::set<fs::path> files;
  for (const fs::path& folder : folders) add_files_under(folder, files);

  std::vector<fs::path> orphans;
  for (const fs::path& file : files) {
    const std::optional<fs::path> name = scenario_part_of(file.filename());
    if (!name || !fs::is_regular_file(file)) continue;
    if (!spoken_for.insert(fs::canonical(file)).second) continue;
    if (has_scenario_beside(file, *name) || was_written_by_ingot(file)) orphans.push_back(file);
  }
  return orphans;
}

std::string portable_identity(const fs::path& file) {
  return to_lower_ascii(identity_of(file).string());
}

bool has_json_format(const fs::path& file, std::string_view format) {
  try {
    std::string start = read_file_part(file, 0, 64);
    std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    return start.starts_with(R"({"format":")" + std::string(format));
  } catch (const InputError&) {
    return false;  // Whoever reads the file will say what is wrong with it.
  }
}

}  // namespace ingot
