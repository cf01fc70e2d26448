// Works out from its name what each capture in a folder shows.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "passes/scenario/player.hpp"

namespace ingot {

struct CaptureFile {
  std::filesystem::path file;
  int frame = 0;
  /// Its name in the frame.
  std::string target;
  /// Among the passes of `frame_with_every_pass`. If absent, at the frame's end.
  std::optional<std::size_t> after_pass;
};

/// The PNG and EXR files that lie directly in the folder, and are not hidden.
std::set<std::filesystem::path> images_in(const std::filesystem::path& folder);

/// Each image is named TARGET, PASS.TARGET or TARGET.FRAME, the last two after any prefix. They
/// come in running order. Throws InputError for an image whose name fits nothing, or if there is
/// none.
std::vector<CaptureFile> find_captures(const Player& player, const std::filesystem::path& folder);

}  // namespace ingot
