#include <algorithm>
#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/source.hpp"
#include "passes/scenario/profile.hpp"

namespace ingot::cli {
namespace {

/// One to compile in, and an odd number for the median.
constexpr int least_default_profile_frames = 12;

constexpr auto cost_columns = "{:>10} {:>10} {:>12}";
constexpr auto chunk_columns = " {:>7} {:>7}";

std::string costs_of(const PassReport& pass) {
  return fmt::format(cost_columns, pass.ms ? fmt::format("{:.3f}", *pass.ms) : "-",
                     pass.counters ? std::to_string(pass.counters->triangles) : "-",
                     pass.counters ? std::to_string(pass.counters->fragments) : "-");
}

std::string rows_of(const std::vector<CostGroup>& groups, const std::string& indent) {
  std::string text;
  for (const auto& [total, chunks, parts] : groups) {
    text += costs_of(total);
    text += chunks ? fmt::format(chunk_columns, chunks->drawn, chunks->culled)
                   : fmt::format(chunk_columns, "", "");
    text += indent + total.name + '\n' + rows_of(parts, indent + "  ");
  }
  return text;
}

std::string profile_text(const Backend& backend, const Profile& profile) {
  std::string text = fmt::format(cost_columns, "ms", "triangles", "fragments");
  if (profile.stages.empty()) {
    text += "  pass\n";
    for (const PassReport& pass : profile.passes) text += costs_of(pass) + "  " + pass.name + '\n';
  } else {
    text += fmt::format(chunk_columns, "chunks", "culled") + "  stage, renderer, chunk pass\n" +
            rows_of(profile.stages, "  ");
  }
  return text + fmt::format(
                    "\n{:10.3f} ms a frame (median of {}), on {}\n"
                    "{:10.3f} ms for the first, with compilation\n",
                    profile.frame_ms, profile.frames - 1, backend.description(),
                    profile.first_frame_ms);
}

JsonValue costs_json(const PassReport& pass) {
  JsonValue report = json_object({{"name", pass.name}, {"ms", pass.ms}});
  if (pass.counters) {
    report.set("triangles", pass.counters->triangles);
    report.set("fragments", pass.counters->fragments);
  }
  return report;
}

void add_chunk_counts(JsonValue& report, const std::optional<voxel::ChunkCounts>& chunks) {
  if (!chunks) return;
  report.set("chunks_drawn", chunks->drawn);
  report.set("chunks_culled", chunks->culled);
}

JsonValue labelled_costs_json(const PassReport& pass, const PassLabels& labels) {
  JsonValue report = costs_json(pass);
  if (const auto found = labels.find(pass.name); found != labels.end()) {
    const voxel::PassLabel& label = found->second;
    report.set("stage", label.stage);
    report.set("renderer", label.renderer);
    if (!label.chunk_pass.empty()) report.set("chunk_pass", label.chunk_pass);
    add_chunk_counts(report, label.chunks);
  }
  return report;
}

/// Lists the groups under the first key, their parts under the second, and so on.
void add_groups(JsonValue& report, const std::vector<CostGroup>& groups,
                std::span<const char* const> keys) {
  if (groups.empty()) return;
  report.set(keys.front(), json_array(groups, [&](const CostGroup& group) {
               JsonValue entry = costs_json(group.total);
               add_chunk_counts(entry, group.chunks);
               add_groups(entry, group.parts, keys.subspan(1));
               return entry;
             }));
}

std::string profile_json(const Player& player, const Backend& backend, const Profile& profile) {
  JsonValue report = choices_json(player);
  report.set("backend", backend.description());
  report.set("frames", profile.frames);
  report.set("first_frame_ms", profile.first_frame_ms);
  report.set("frame_ms", profile.frame_ms);
  report.set("passes", json_array(profile.passes, [&](const PassReport& pass) {
               return labelled_costs_json(pass, player.pass_labels());
             }));
  add_groups(report, profile.stages, std::array{"stages", "renderers", "chunk_passes"});
  return report.text();
}

class ProfileCommand final : public Command {
 public:
  void declare(Options& options) override { source_.add_all_options(options); }

  ExitStatus run() override {
    const Player player = source_.open();
    const auto backend = make_backend(source_.backend);
    int frames = player.scenario().frames - player.first_frame();
    if (!source_.overrides.frames) frames = std::max(frames, least_default_profile_frames);
    const Profile costs = profile(player, *backend, frames);
    print_result(json ? profile_json(player, *backend, costs) : profile_text(*backend, costs));
    return ExitStatus::Fine;
  }

 private:
  Source source_;
};

const Registration<ProfileCommand> profile_registration{{
    .name = "profile",
    .group = CommandGroup::Examine,
    .summary = "Show what each pass costs",
    .examples = "ingot profile my-pack --size 1920x1080",
}};

}  // namespace
}  // namespace ingot::cli
