#include "cli/json_reports.hpp"

#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <utility>

namespace ingot::cli {
namespace {

using Report = nlohmann::ordered_json;

std::string to_text(const Report& report) {
  return report.dump(2, ' ', false, Report::error_handler_t::replace) + '\n';
}

Report choices_of(const Player& player) {
  return {{"game", player.packs().game().name},
          {"size", {player.size().width, player.size().height}}};
}

Report report_of(const GoldenResult& golden) {
  static constexpr std::array statuses{"equal", "different", "missing", "created", "replaced"};
  return {{"file", golden.file.string()},
          {"status", statuses.at(static_cast<std::size_t>(golden.status))},
          {"message", golden.message}};
}

Report report_of(const InputError& error) {
  return {{"file", error.location().file},
          {"line", error.location().line},
          {"message", error.message()},
          {"hint", error.hint()}};
}

Report report_of(const ScenarioResult& result) {
  static constexpr std::array verdicts{"passed", "failed", "error"};
  Report report{{"file", result.file.string()},
                {"status", verdicts.at(static_cast<std::size_t>(result.verdict()))},
                {"game", result.game.empty() ? Report() : Report(result.game)},
                {"goldens", Report::array()},
                {"violations", result.violations}};
  for (const GoldenResult& golden : result.goldens) report["goldens"].push_back(report_of(golden));
  if (result.error) report["error"] = report_of(*result.error);
  return report;
}

Report report_of(const PassReport& pass) {
  Report report{{"name", pass.name}, {"ms", pass.ms ? Report(*pass.ms) : Report()}};
  if (pass.counters) {
    report["triangles"] = pass.counters->triangles;
    report["fragments"] = pass.counters->fragments;
  }
  return report;
}

}  // namespace

std::string render_json(const Player& player, const FileList& files) {
  Report report = choices_of(player);
  for (const std::filesystem::path& file : files) report["files"].push_back(file.string());
  return to_text(report);
}

std::string suite_json(std::span<const ScenarioResult> results) {
  const std::size_t passed = count_verdict(results, Verdict::Passed);
  Report report{{"passed", passed}, {"failed", results.size() - passed}};
  for (const ScenarioResult& result : results) report["scenarios"].push_back(report_of(result));
  return to_text(report);
}

std::string comparison_json(const Comparison& comparison) {
  return to_text({{"equal", comparison.equal()},
                  {"differing_pixels", comparison.differing_pixels},
                  {"message", comparison.summary}});
}

std::string profile_json(const Player& player, const Backend& backend, const Profile& profile) {
  Report report = choices_of(player);
  report["backend"] = backend.description();
  report["frames"] = profile.frames;
  report["first_frame_ms"] = profile.first_frame_ms;
  report["frame_ms"] = profile.frame_ms;
  report["passes"] = Report::array();
  for (const PassReport& pass : profile.passes) report["passes"].push_back(report_of(pass));
  return to_text(report);
}

}  // namespace ingot::cli
