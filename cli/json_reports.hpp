// Results for --json: each one JSON object in valid UTF-8, and a line break.
#pragma once

#include <span>
#include <string>

#include "cli/device_listing.hpp"
#include "cli/stage_listing.hpp"
#include "passes/scenario/player.hpp"
#include "passes/scenario/profile.hpp"
#include "passes/scenario/starter.hpp"
#include "reference/golden/compare.hpp"
#include "reference/golden/render_files.hpp"
#include "reference/golden/suite.hpp"

namespace ingot::cli {

std::string render_json(const Player& player, const FileList& files);
std::string suite_json(std::span<const ScenarioResult> results);
std::string comparison_json(const Comparison& comparison);
std::string profile_json(const Player& player, const Backend& backend, const Profile& profile);

/// The scenario that `ingot init` writes to `file`. Throws InputError if JSON cannot hold the path.
std::string starter_json(const Starter& starter, const std::filesystem::path& file);
std::string init_json(const Starter& starter, const std::filesystem::path& file);
std::string renderers_json(std::span<const StageListing> stages);
std::string devices_json(std::span<const DeviceListing> listings);

}  // namespace ingot::cli
