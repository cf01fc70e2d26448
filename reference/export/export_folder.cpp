#include "reference/export/export_folder.hpp"

#include <algorithm>
#include <utility>

#include "passes/pack/json.hpp"
#include "passes/pack/text.hpp"
#include "reference/golden/suite_files.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_name = "frame.json";

bool is_visible_file(const fs::directory_entry& entry) {
  return !entry.is_directory() && !entry.path().filename().string().starts_with('.');
}

fs::path as_folder(fs::path folder) {
  create_folder(folder);
  return folder;
}

}  // namespace

ExportFolder::ExportFolder(fs::path folder)
    : folder_(as_folder(std::move(folder))), staged_(Durability::Cached, folder_) {
  if (has_json_format(folder_ / manifest_name, export_format)) {
    for (const Json& name : read_json(folder_ / manifest_name).items_at("files")) {
      earlier_names_.insert(name.as_string());
    }
  } else if (std::ranges::any_of(fs::recursive_directory_iterator(folder_), is_visible_file)) {
    throw InputError({printable(folder_.string())}, "this folder has other files in it")
        .with_hint("export to a new folder, or to that of an earlier export");
  }
  staged_.require_writable(folder_ / manifest_name);
}

std::string ExportFolder::add(const std::string& name, std::string_view bytes) {
  if (!names_.insert(name).second) {
    throw InputError({}, "two targets would share the file '{}'", name).with_hint("rename one");
  }
  create_folder((folder_ / name).parent_path());
  staged_.add(folder_ / name, bytes);
  return name;
}

fs::path ExportFolder::commit(std::string_view manifest) {
  StagedFiles staged_manifest(Durability::Cached, folder_);
  staged_manifest.add(folder_ / manifest_name, manifest);
  // So that a run that is cut short can be repeated, a first export claims its folder at once, and
  // a later one keeps the old list of files until it has dealt with them.
  if (earlier_names_.empty()) staged_manifest.commit();
  staged_.commit();
  // Going by what is in the folder, no name in the old manifest can lead out of it.
  std::vector<fs::path> stale;
  for (const fs::path& file : fs::recursive_directory_iterator(folder_)) {
    const std::string name = file.lexically_relative(folder_).generic_string();
    if (earlier_names_.contains(name) && !names_.contains(name)) stale.push_back(file);
  }
  for (const fs::path& file : stale) fs::remove(file);
  staged_manifest.commit();
  return folder_ / manifest_name;
}

}  // namespace ingot
