#include "cli/json_reports.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <utility>

#include "passes/pack/text.hpp"

namespace ingot::cli {
namespace {

using Report = nlohmann::ordered_json;

std::string to_text(const Report& report) {
  return report.dump(2, ' ', false, Report::error_handler_t::replace) + '\n';
}

Report choices_of(const Player& player) {
  return {{"game", player.scenario().voxel ? Report() : Report(player.packs().game().name)},
          {"size", {player.size().width, player.size().height}}};
}

Report report_of(const CaptureResult& capture) {
  const VerdictCounts& counts = capture.counts;
  return {{"file", capture.file.string()},
          {"pass", capture.pass.empty() ? Report() : Report(capture.pass)},
          {"passed", capture.passed},
          {"equal", capture.passed && counts.exact == counts.total()},
          {"differing_pixels", counts.wrong},
          {"tolerated_pixels", counts.within_envelope},
          {"unchecked_pixels", counts.unconstrained},
          {"message", capture.message},
          {"cause", capture.cause.empty() ? Report() : Report(capture.cause)}};
}

Report report_of(const PassReport& pass) {
  Report report{{"name", pass.name}, {"ms", pass.ms ? Report(*pass.ms) : Report()}};
  if (pass.counters) {
    report["triangles"] = pass.counters->triangles;
    report["fragments"] = pass.counters->fragments;
  }
  return report;
}

void add_chunk_counts(Report& report, const std::optional<voxel::ChunkCounts>& chunks) {
  if (!chunks) return;
  report["chunks_drawn"] = chunks->drawn;
  report["chunks_culled"] = chunks->culled;
}

Report report_of(const PassReport& pass, const PassLabels& labels) {
  Report report = report_of(pass);
  if (const auto found = labels.find(pass.name); found != labels.end()) {
    const voxel::PassLabel& label = found->second;
    report["stage"] = label.stage;
    report["renderer"] = label.renderer;
    if (!label.chunk_pass.empty()) report["chunk_pass"] = label.chunk_pass;
    add_chunk_counts(report, label.chunks);
  }
  return report;
}

/// Lists the groups under the first key, their parts under the second, and so on.
void add_groups(Report& report, const std::vector<CostGroup>& groups,
                std::span<const char* const> keys) {
  for (const CostGroup& group : groups) {
    Report entry = report_of(group.total);
    add_chunk_counts(entry, group.chunks);
    add_groups(entry, group.parts, keys.subspan(1));
    report[keys.front()].push_back(std::move(entry));
  }
}

std::string path_from(const std::filesystem::path& file, const std::filesystem::path& pack) {
  const std::string path =
      std::filesystem::proximate(pack, std::filesystem::absolute(file).parent_path())
          .generic_string();
  if (printable(path) != path) {
    throw InputError({printable(pack.string())}, "a scenario cannot hold this path")
        .with_hint("rename the pack, using only printable UTF-8");
  }
  return path;
}

Report entity_of(const StarterItem& item) {
  Report entity{{"type", "item_display"},
                {"item", item.item.short_name()},
                {"item_model", item.model.short_name()},
                {"position", item.position}};
  if (item.scale != 1) entity["transformation"]["scale"] = {item.scale, item.scale, item.scale};
  return entity;
}

/// A line for each key, and one for each object of a list.
std::string to_scenario_text(const Report& scenario) {
  std::string text;
  for (const auto& [key, value] : scenario.items()) {
    text += fmt::format("{}\n  \"{}\": ", text.empty() ? "{" : ",", key);
    if (!value.is_array() || value.empty() || !value.front().is_object()) {
      text += value.dump();
      continue;
    }
    const char* separator = "[";
    for (const Report& item : value) {
      text += fmt::format("{}\n    {}", std::exchange(separator, ","), item.dump());
    }
    text += "\n  ]";
  }
  return text + "\n}\n";
}

}  // namespace

std::string render_json(const Player& player, const FileList& files) {
  Report report = choices_of(player);
  for (const std::filesystem::path& file : files) report["files"].push_back(file.string());
  return to_text(report);
}

std::string files_json(const FileList& files) {
  return to_text({{"files", std::vector<std::string>(files.begin(), files.end())}});
}

std::string capture_json(const CaptureResult& capture) { return to_text(report_of(capture)); }

std::string captures_json(std::span<const CaptureResult> captures) {
  Report report{{"passed", std::ranges::all_of(captures, &CaptureResult::passed)}};
  for (const CaptureResult& capture : captures) report["captures"].push_back(report_of(capture));
  return to_text(report);
}

std::string profile_json(const Player& player, const Backend& backend, const Profile& profile) {
  Report report = choices_of(player);
  report["backend"] = backend.description();
  report["frames"] = profile.frames;
  report["first_frame_ms"] = profile.first_frame_ms;
  report["frame_ms"] = profile.frame_ms;
  report["passes"] = Report::array();
  for (const PassReport& pass : profile.passes) {
    report["passes"].push_back(report_of(pass, player.pass_labels()));
  }
  add_groups(report, profile.stages, std::array{"stages", "renderers", "chunk_passes"});
  return to_text(report);
}

std::string renderers_json(std::span<const StageListing> stages) {
  Report report{{"stages", Report::array()}, {"renderers", Report::array()}};
  for (const auto& [stage, runs, renderers] : stages) {
    report["stages"].push_back({{"name", name_of(stage)}, {"runs", runs}});
    for (const voxel::Renderer& renderer : renderers) {
      report["renderers"].push_back(
          {{"name", renderer.name}, {"stage", name_of(stage)}, {"order", renderer.order}});
    }
  }
  return to_text(report);
}

std::string starter_json(const Starter& starter, const std::filesystem::path& file) {
  Report scenario{{"game", starter.game},
                  {"packs", Report::array({path_from(file, starter.pack)})},
                  {"size", {starter.size.width, starter.size.height}},
                  {"effects", starter.effects}};
  for (const StarterItem& item : starter.items) scenario["entities"].push_back(entity_of(item));

  // Each key is clicked in turn, and the last frame has them all down.
  int frame = 1;
  for (const std::string& key : starter.keys) {
    scenario["events"].push_back({{"frame", frame++}, {"press", key}});
    scenario["events"].push_back({{"frame", frame++}, {"release", key}});
  }
  if (!starter.keys.empty()) {
    scenario["events"].push_back({{"frame", frame}, {"press", starter.keys}});
    scenario["goldens"].push_back({{"frame", 0}});
  }
  scenario["goldens"].push_back({{"frame", frame}});
  for (const std::string& target : starter.persistent_targets) {
    scenario["goldens"].push_back({{"frame", frame}, {"target", target}});
  }
  return to_scenario_text(scenario);
}

std::string init_json(const Starter& starter, const std::filesystem::path& file) {
  return to_text({{"game", starter.game}, {"files", Report::array({file.string()})}});
}

std::string devices_json(std::span<const DeviceListing> listings) {
  Report all = Report::array();
  for (const auto& [backend, devices] : listings) {
    for (std::size_t number = 0; number < devices.size(); ++number) {
      all.push_back({{"backend", backend},
                     {"number", number},
                     {"name", devices[number].name},
                     {"driver", devices[number].driver},
                     {"software", devices[number].is_software}});
    }
  }
  return to_text({{"devices", all}});
}

}  // namespace ingot::cli
