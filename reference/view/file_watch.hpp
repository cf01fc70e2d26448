// Notices that files have been edited.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

namespace ingot::view {

/// It polls, which works on every system and with every editor's way of saving.
class FileWatch {
 public:
  /// Files, and folders with all that is in them but hidden files and editors' backups.
  explicit FileWatch(std::vector<std::filesystem::path> paths);

  [[nodiscard]] const std::vector<std::filesystem::path>& paths() const { return paths_; }

  /// True once for each change, when two looks agree on it, so that no file is read half written.
  /// It may be called at any rate.
  bool has_changed();

 private:
  using Clock = std::chrono::steady_clock;
  using Stamps =
      std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps look() const;

  std::vector<std::filesystem::path> paths_;
  Stamps seen_;
  bool is_settling_ = false;
  Clock::time_point next_look_;
};

}  // namespace ingot::view
