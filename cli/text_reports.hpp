// Results as people read them. Those named `_text` end in a line break.
#pragma once

#include <span>
#include <string>

#include "cli/device_listing.hpp"
#include "cli/stage_listing.hpp"
#include "passes/scenario/player.hpp"
#include "passes/scenario/profile.hpp"
#include "reference/golden/diff.hpp"
#include "reference/golden/render_files.hpp"
#include "reference/golden/suite.hpp"
#include "reference/report/report.hpp"

namespace ingot::cli {

/// The game version and why, the effects and the size.
std::string describe_choices(const Player& player);
std::string describe_files(const FileList& files);
std::string describe_progress(const Progress& progress, std::size_t files);

/// Without the error, which belongs on stderr.
std::string scenario_text(const ScenarioResult& result);
std::string files_text(const FileList& files);
std::string orphans_text(const SuiteResult& suite);
std::string failures_text(std::span<const ReportRow> rows);
std::string suite_summary_text(std::span<const ReportRow> rows);
std::string capture_text(const CaptureResult& capture);
std::string captures_text(std::span<const CaptureResult> captures);
std::string profile_text(const Backend& backend, const Profile& profile);

/// What to run once `ingot init` has written `file`.
std::string next_steps_text(const std::filesystem::path& file, const ScenarioOverrides& overrides);
std::string renderers_text(std::span<const StageListing> stages);
std::string devices_text(std::span<const DeviceListing> listings);

}  // namespace ingot::cli
