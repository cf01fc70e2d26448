#include "cli/text_reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "passes/pack/text.hpp"

namespace ingot::cli {
namespace {

/// As it would be typed into a shell.
std::string shell_word(const std::filesystem::path& path) {
  std::string text = printable(path.string());
  if (text.starts_with('-')) text.insert(0, "./");
  if (to_lower_ascii(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./-") ==
      std::string::npos) {
    return text;
  }
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

std::string verdict_text(Verdict verdict, const std::string& title,
                         std::span<const std::string> details) {
  static constexpr std::array<std::string_view, 3> labels{"PASS", "FAIL", "ERROR"};
  std::string text = fmt::format("{} {}\n", labels.at(static_cast<std::size_t>(verdict)), title);
  for (const std::string& line : details) text += fmt::format("  {}\n", printable(line));
  return text;
}

std::vector<std::string> details_of(const CaptureResult& capture) {
  if (capture.cause.empty()) return {capture.message};
  return {capture.message, "likely cause: " + capture.cause};
}

std::string title_of(const CaptureResult& capture) {
  return printable(capture.file.string() +
                   (capture.pass.empty() ? "" : fmt::format(" (pass '{}')", capture.pass)));
}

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

}  // namespace

std::string describe_choices(const Player& player) {
  if (const std::optional<VoxelScene>& scene = player.scenario().voxel) {
    return fmt::format("voxel world of size {}, {}x{}", scene->world.size, player.size().width,
                       player.size().height);
  }
  std::string text = fmt::format("game {}", player.packs().game().name);
  if (const std::string& reason = player.packs().game_reason(); !reason.empty()) {
    text += fmt::format(" ({})", reason);
  }
  for (const PostChain& chain : player.chains()) text += ", effect " + chain.id.full_name();
  text += fmt::format(", {}x{}", player.size().width, player.size().height);
  return player.first_frame() > 0 ? text + fmt::format(", from frame {}", player.first_frame())
                                  : text;
}

std::string describe_files(const FileList& files) {
  const std::string first = printable(files.front().string());
  if (files.size() == 1) return "wrote " + first;
  return fmt::format("wrote {} files, {} to {}", files.size(), first,
                     printable(files.back().string()));
}

std::string describe_progress(const Progress& progress, std::size_t files) {
  return fmt::format("[{}/{}] {}: {} frame {} of {}", progress.file_index + 1, files,
                     progress.running->name(), progress.is_judging ? "judging" : "rendering",
                     progress.frame + 1, progress.frames);
}

std::string scenario_text(const ScenarioResult& result) {
  std::string title = result.name();
  if (!result.game.empty()) title += fmt::format(" (game {})", result.game);
  if (result.gpu) title += " on " + printable(result.gpu->backend);
  std::vector<std::string> details = result.details();
  if (!std::ranges::all_of(result.goldens, &GoldenResult::passed)) {
    details.emplace_back("hint: look with --report NAME.html, and accept with ingot test --update");
  }
  return verdict_text(result.verdict(), title, details);
}

std::string files_text(const FileList& files) {
  std::string text;
  for (const std::filesystem::path& file : files) text += printable(file.string()) + '\n';
  return text;
}

std::string orphans_text(const SuiteResult& suite) {
  std::string text;
  for (const std::filesystem::path& file : suite.orphans) {
    text += fmt::format("{} {}\n", suite.pruned ? "PRUNED" : "ORPHAN", printable(file.string()));
  }
  if (text.empty() || suite.pruned) return text;
  return text + "  hint: no scenario uses these; remove them with ingot test --prune\n";
}

std::string failures_text(std::span<const ReportRow> rows) {
  std::string text;
  for (const ReportRow& row : rows) {
    if (row.verdict == Verdict::Passed) continue;
    text += verdict_text(row.verdict,
                         printable(row.name + (row.backend.empty() ? "" : " on ") + row.backend),
                         row.details);
  }
  return text;
}

std::string suite_summary_text(std::span<const ReportRow> rows) {
  const auto passed = std::ranges::count(rows, Verdict::Passed, &ReportRow::verdict);
  return fmt::format("{} passed, {} failed\n", passed, std::ssize(rows) - passed);
}

std::string capture_text(const CaptureResult& capture) {
  return fmt::format("{}\n", fmt::join(details_of(capture), "\n"));
}

std::string captures_text(std::span<const CaptureResult> captures) {
  std::string text;
  for (const CaptureResult& capture : captures) {
    text += verdict_text(capture.passed ? Verdict::Passed : Verdict::Failed, title_of(capture),
                         details_of(capture));
  }
  const auto first = std::ranges::find(captures, false, &CaptureResult::passed);
  if (first != captures.end())
    text += fmt::format("the first to diverge is {}\n", title_of(*first));
  const auto passed = std::ranges::count(captures, true, &CaptureResult::passed);
  return text + fmt::format("{} passed, {} failed\n", passed, std::ssize(captures) - passed);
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

std::string renderers_text(std::span<const StageListing> stages) {
  constexpr auto row = "{:<22} {:<6} {}{}\n";
  std::string text = fmt::format(row, "stage", "order", "renderer", "");
  for (const auto& [stage, runs, renderers] : stages) {
    const std::string_view note = runs ? "" : " (the stage is off)";
    if (renderers.empty()) text += fmt::format(row, name_of(stage), "-", "-", note);
    for (const voxel::Renderer& renderer : renderers) {
      text += fmt::format(row, name_of(stage), renderer.order, renderer.name, note);
    }
  }
  return text;
}

std::string next_steps_text(const std::filesystem::path& file, const ScenarioOverrides& overrides) {
  const std::string source =
      shell_word(file) + (overrides.base ? " --base " + shell_word(*overrides.base) : "");
  return fmt::format(
      "wrote {0}. Next:\n"
      "  ingot render {1} -o frame.png  # look at the last frame\n"
      "  ingot test {1} --update        # accept the goldens\n"
      "  ingot test {1}                 # check them, after each change\n",
      printable(file.string()), source);
}

std::string devices_text(std::span<const DeviceListing> listings) {
  std::string text;
  for (const auto& [backend, devices] : listings) {
    for (std::size_t number = 0; number < devices.size(); ++number) {
      text += fmt::format("--backend {:<6} --device {}  {:<8}  {}\n", backend, number,
                          devices[number].is_software ? "software" : "GPU",
                          printable(devices[number].description()));
    }
  }
  return text;
}

}  // namespace ingot::cli
