// The files of a folder, a zip or the built-in pack, behind one interface. Names match exactly,
// letter case included, on every system. Nothing outside the tree can be read.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "passes/pack/file.hpp"
#include "passes/pack/warning.hpp"

namespace ingot {

/// Paths use '/'. A folder's ends with one, and the root's is empty.
class FileTree {
 public:
  using Names = std::set<std::string, std::less<>>;

  /// `name` is how messages refer to the root.
  explicit FileTree(std::string_view name);
  virtual ~FileTree() = default;

  /// As messages should name a path.
  [[nodiscard]] std::string name_of(std::string_view path) const;

  /// Whether there is such a file or folder.
  bool contains(std::string_view path);
  /// What a folder directly holds, without the litter of operating systems and tools.
  const Names& children(std::string_view folder);

  /// A file that `contains` has found.
  virtual std::string read(const std::string& path, Limit limit) = 0;
  [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

 protected:
  /// Throws InputError past `pack-read-bytes`, from then on.
  void count_read(std::size_t bytes, std::string_view path);

 private:
  /// Its parent has been listed before it.
  virtual Names list_folder(const std::string& folder) = 0;

  std::string name_;
  std::map<std::string, Names, std::less<>> listed_;
  std::size_t files_listed_ = 0;
  std::size_t folders_listed_ = 0;
  std::size_t bytes_read_ = 0;
};

/// `list_folder` for a tree that is kept as a sorted map from whole paths.
template <class Entry>
FileTree::Names children_in(const std::map<std::string, Entry>& entries,
                            const std::string& folder) {
  FileTree::Names names;
  auto entry = entries.upper_bound(folder);
  while (entry != entries.end() && entry->first.starts_with(folder)) {
    const std::size_t slash = entry->first.find('/', folder.size());
    if (slash == std::string::npos) {
      names.insert(entry->first.substr(folder.size()));
      ++entry;
    } else {
      names.insert(entry->first.substr(folder.size(), slash + 1 - folder.size()));
      // Past all that the subfolder holds: '0' is the character after '/'.
      entry = entries.lower_bound(entry->first.substr(0, slash) + '0');
    }
  }
  return names;
}

/// The folder that holds a file or folder.
inline std::string_view parent_folder(std::string_view path) {
  return path.substr(0, path.substr(0, path.size() - 1).rfind('/') + 1);
}

/// The first name of a path, with its '/' if it is a folder's.
inline std::string_view first_name_in(std::string_view path) {
  const std::size_t slash = path.find('/');
  return slash == std::string_view::npos ? path : path.substr(0, slash + 1);
}

/// Names that macOS, Windows and Git leave about.
bool is_litter(std::string_view name);

std::unique_ptr<FileTree> open_folder(const std::filesystem::path& folder);
std::unique_ptr<FileTree> open_zip(const std::filesystem::path& file, const WarningSink& warn);
/// A pack under data/, as it was when Ingot was built: all of "base", and the others' shaders.
std::unique_ptr<FileTree> open_built_in(std::string_view folder);

}  // namespace ingot
