#include "reference/check/check.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "reference/check/builds.hpp"
#include "reference/check/compile.hpp"
#include "reference/check/resources.hpp"

namespace ingot {
namespace {

/// Oldest first. One that is absent is for the pack stack to choose.
std::vector<std::optional<GameVersion>> games_to_check(const CheckOptions& options) {
  std::vector<GameVersion> games = options.games;
  if (options.claimed_games) {
    const PackStack packs({.packs = {options.pack}, .base = options.base}, ignore_warning);
    for (const GameVersion& claimed : packs.claimed_games()) {
      if (std::ranges::count(games, claimed.pack_format, &GameVersion::pack_format) == 0) {
        games.push_back(claimed);
      }
    }
  }
  if (games.empty()) return {std::nullopt};
  std::ranges::stable_sort(games, {}, &GameVersion::pack_format);
  const auto repeats = std::ranges::unique(games, {}, &GameVersion::name);
  return {games.begin(), repeats.begin()};
}

CheckResult check_in_arena(const CheckOptions& options) {
  CheckResult result;
  check::FindingList findings(options);
  check::Builds builds;
  for (const std::optional<GameVersion>& game : games_to_check(options)) {
    std::vector<Warning> warnings;
    Assets assets({.packs = {options.pack}, .base = options.base, .game = game},
                  [&](const Warning& warning) { warnings.push_back(warning); });
    const PackStack& packs = assets.packs();
    result.games.emplace_back(packs.game().name);
    result.game_reason = packs.game_reason();
    check::add_builds(assets, builds, findings);
    if (!options.shaders_only) check::check_resources(assets, findings);
    for (const auto& [location, code, message] : warnings) {
      findings.add({Severity::Warning, code, location, message}, {.game = packs.game().name});
    }
  }
  const check::CompileCounts counts = check::compile_builds(builds.list, findings);
  result.effects = builds.effects.size();
  result.programs = counts.programs;
  result.stages = counts.stages;
  result.findings = std::move(findings).finish(result.games.size() > 1);
  return result;
}

}  // namespace

CheckResult check_pack(const CheckOptions& options) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena arena(options.threads > 0 ? std::min(options.threads, cores) : cores);
  return arena.execute([&] { return check_in_arena(options); });
}

}  // namespace ingot
