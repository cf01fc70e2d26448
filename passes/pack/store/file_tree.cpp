#include "passes/pack/store/file_tree.hpp"

#include <algorithm>
#include <utility>

#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {

bool is_litter(std::string_view name) {
  return name.starts_with("._") || name.starts_with("__MACOSX/") || name.starts_with(".git/") ||
         name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini";
}

std::string FileTree::name_of(std::string_view path) const {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path.empty()) return name_;
  return name_ + (name_.ends_with('/') ? "" : "/") + printable(path);
}

bool FileTree::contains(std::string_view path) {
  for (std::size_t start = 0; start < path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size() - 1) + 1;
    if (!children(path.substr(0, start)).contains(path.substr(start, end - start))) return false;
    start = end;
  }
  return true;
}

const FileTree::Names& FileTree::children(std::string_view folder) {
  if (const auto known = listed_.find(folder); known != listed_.end()) return known->second;
  const std::size_t name_start = folder.substr(0, folder.size() - 1).rfind('/') + 1;
  const bool exists =
      folder.empty() || children(folder.substr(0, name_start)).contains(folder.substr(name_start));
  Names names = exists ? list_folder(std::string(folder)) : Names();
  std::erase_if(names, is_litter);
  return listed_.emplace(folder, std::move(names)).first->second;
}

std::vector<std::string> FileTree::files_under(std::string_view folder) {
  std::vector<std::string> files;
  std::vector<std::string> folders{std::string(folder)};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const std::string parent = folders[next];
    for (const std::string& name : children(parent)) {
      if (name.ends_with('/')) {
        folders.push_back(parent + name);
      } else {
        files.push_back(parent.substr(folder.size()) + name);
      }
    }
    check_limit(Limit::PackEntries, files.size() + folders.size(), {name_of(folder)}, "the folder");
  }
  return files;
}

}  // namespace ingot
