// Results for --json: each one JSON object in valid UTF-8, and a line break.
#pragma once

#include <span>
#include <string>

#include "cli/device_listing.hpp"
#include "cli/stage_listing.hpp"
#include "passes/scenario/player.hpp"
#include "passes/scenario/profile.hpp"
#include "passes/scenario/starter.hpp"
#include "reference/golden/diff.hpp"
#include "reference/golden/render_files.hpp"

namespace ingot::cli {

std::string render_json(const Player& player, const FileList& files);
std::string files_json(const FileList& files);
std::string capture_json(const CaptureResult& capture);
std::string captures_json(std::span<const CaptureResult> captures);
std::string profile_json(const Player& player, const Backend& backend, const Profile& profile);

/// The scenario that `ingot init` writes to `file`. Throws InputError if JSON cannot hold the path.
std::string starter_json(const Starter& starter, const std::filesystem::path& file);
std::string init_json(const Starter& starter, const std::filesystem::path& file);
std::string renderers_json(std::span<const StageListing> stages);
std::string devices_json(std::span<const DeviceListing> listings);

}  // namespace ingot::cli
