#include "reference/golden/suite.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <system_error>
#include <utility>

#include "passes/pack/text.hpp"
#include "passes/scenario/player.hpp"
#include "reference/golden/render_files.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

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

/// Links to folders are not followed, so that the search always ends.
void add_scenarios_under(const fs::path& folder, std::vector<fs::path>& found) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  require_readable(folder, error);
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry.is_directory(error)) {
      if (!entry.is_symlink() && !is_foreign(entry)) add_scenarios_under(entry, found);
    } else if (has_scenario_extension(entry) && !name.ends_with(".schema.json")) {
      found.push_back(entry);
    }
  }
}

std::vector<fs::path> scenarios_at(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  require_readable(path, error);

  std::vector<fs::path> found;
  if (fs::is_directory(status)) {
    add_scenarios_under(path, found);
    std::ranges::sort(found);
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

/// Keeps two goldens from sharing a file, on any system: Windows and macOS ignore case.
class GoldenNames {
 public:
  void claim_all(const Scenario& scenario) {
    for (const Shot& golden : scenario.goldens) {
      const fs::path file = golden_path(scenario, golden);
      const std::string name = printable(file.filename().string());
      const auto [owner, is_new] = owners_.emplace(key_of(file), golden.location);
      if (!is_new) {
        throw InputError(golden.location, "the golden '{}' is taken by another, in {}", name,
                         owner->second.file)
            .with_hint("remove or rename one; names that differ only in case count as the same");
      }
      if (scenario.background && key_of(*scenario.background) == owner->first) {
        throw InputError(golden.location, "the golden '{}' is also the background", name)
            .with_hint("rename the background");
      }
    }
  }

 private:
  static std::string key_of(const fs::path& file) {
    return to_lower_ascii(identity_of(file).string());
  }

  std::map<std::string, SourceLocation> owners_;
};

fs::path state_path(const Scenario& scenario, int frame) {
  return scenario.source.parent_path() /
         fmt::format("{}.{}.state", scenario.source.stem().string(), frame);
}

void run_scenario(const Player& player, const SuiteOptions& options, ScenarioResult& result) {
  const Scenario& scenario = player.scenario();
  std::vector<Shot> shots = scenario.goldens;
  for (const Expectation& expectation : scenario.expectations) shots.push_back(expectation.shot);
  std::set<int> state_frames;
  for (const Shot& state : scenario.states) state_frames.insert(player.frame_of(state));
  if (shots.empty() && state_frames.empty()) {
    throw InputError({printable(result.file.string())}, "this scenario checks nothing")
        .with_hint("add to 'goldens' or 'expect', or remove 'goldens' to check the last frame");
  }

  StagedFiles updates(Durability::Synced);
  if (options.mode == GoldenMode::Update && !scenario.goldens.empty()) {
    updates.require_writable(golden_path(scenario, scenario.goldens.front()));
  }
  std::vector<GoldenResult> goldens(scenario.goldens.size());
  const auto check_shot = [&](std::size_t index, const Texture& image) {
    const Shot& shot = shots[index];
    if (index < scenario.goldens.size()) {
      goldens[index] =
          check_golden(image, golden_path(scenario, shot, image.format()), options.mode, updates);
    } else if (const auto violation =
                   find_violation(scenario.expectations[index - scenario.goldens.size()], image)) {
      result.violations.push_back(fmt::format("{}:{}: in frame {}, {}", shot.location.file,
                                              shot.location.line, player.frame_of(shot),
                                              *violation));
    }
  };
  const std::unique_ptr<Backend> backend = options.make_backend();
  player.play(*backend, shots, check_shot, [&](int frame) {
    if (!state_frames.contains(frame)) return;
    goldens.push_back(check_golden(player.state_after(frame, *backend), state_path(scenario, frame),
                                   options.mode, updates));
  });
  updates.commit();
  result.goldens = std::move(goldens);
}

}  // namespace

Verdict ScenarioResult::verdict() const {
  if (error) return Verdict::BadInput;
  const bool passed = violations.empty() && std::ranges::all_of(goldens, &GoldenResult::passed);
  return passed ? Verdict::Passed : Verdict::Failed;
}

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

fs::path golden_path(const Scenario& scenario, const Shot& golden, Format format) {
  return scenario.source.parent_path() / fmt::format("{}.{}.{}.{}", scenario.source.stem().string(),
                                                     target_file_name(golden.target),
                                                     golden.frame.value_or(scenario.frames - 1),
                                                     format == Format::Rgba8 ? "png" : "exr");
}

std::vector<ScenarioResult> run_suite(std::span<const fs::path> scenario_files,
                                      const SuiteOptions& options) {
  std::vector<ScenarioResult> results;
  GoldenNames names;
  for (const fs::path& file : scenario_files) {
    ScenarioResult& result = results.emplace_back(ScenarioResult{.file = file});
    try {
      Scenario scenario = load_scenario(file, options.overrides, options.warn);
      names.claim_all(scenario);
      const Player player(std::move(scenario), options.warn);
      if (!player.scenario().voxel) result.game = player.packs().game().name;
      run_scenario(player, options, result);
    } catch (const InputError& error) {
      result.error = error;
    }
    options.on_result(result);
  }
  return results;
}

std::size_t count_verdict(std::span<const ScenarioResult> results, Verdict verdict) {
  return std::ranges::count(results, verdict, &ScenarioResult::verdict);
}

}  // namespace ingot
