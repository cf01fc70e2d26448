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

FileTree::FileTree(std::string_view name) : name_(printable(name)) {}

std::string FileTree::name_of(std::string_view path) const {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path.empty()) return name_;
  return name_ + (name_.ends_with('/') ? "" : "/") + printable(path);
}

bool FileTree::contains(std::string_view path) {
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view name = first_name_in(path.substr(start));
    if (!children(path.substr(0, start)).contains(name)) return false;
    start += name.size();
  }
  return true;
}

const FileTree::Names& FileTree::children(std::string_view folder) {
  if (const auto known = listed_.find(folder); known != listed_.end()) return known->second;
  const auto check_count = [&] {
    check_limit(Limit::PackEntries, std::max(files_listed_, folders_listed_), {name_}, "the pack");
  };
  check_count();
  const std::string_view parent = parent_folder(folder);
  const bool exists = folder.empty() || children(parent).contains(folder.substr(parent.size()));
  Names names = exists ? list_folder(std::string(folder)) : Names();
  std::erase_if(names, is_litter);
  for (const std::string& name : names) ++(name.ends_with('/') ? folders_listed_ : files_listed_);
  check_count();
  return listed_.emplace(folder, std::move(names)).first->second;
}

void FileTree::count_read(std::size_t bytes, std::string_view path) {
  bytes_read_ += bytes;
  if (!is_past_limit(Limit::PackReadBytes, bytes_read_)) return;
  throw limit_error(Limit::PackReadBytes, bytes_read_, {name_of(path)},
                    "with this, what is read from the pack");
}

}  // namespace ingot
