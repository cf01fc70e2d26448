// The folder of an export, which changes only once all its files are ready.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "raster/support/staged_files.hpp"

namespace ingot {

inline constexpr std::string_view export_format = "ingot-frame-1";

class ExportFolder {
 public:
  /// Throws InputError unless the folder is new, has no files or holds an earlier export.
  explicit ExportFolder(std::filesystem::path folder);

  /// Returns `name`, which is relative to the folder.
  std::string add(const std::string& name, std::string_view bytes);
  /// Those added so far, which the manifest must list under "files".
  [[nodiscard]] const std::set<std::string>& names() const { return names_; }
  /// Also removes what an earlier export wrote and this one did not. Returns the manifest's path.
  std::filesystem::path commit(std::string_view manifest);

 private:
  std::filesystem::path folder_;
  std::set<std::string> names_;
  std::set<std::string> earlier_names_;
  StagedFiles staged_;
};

}  // namespace ingot
