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
#include <vector>

#include "passes/pack/file.hpp"
#include "passes/pack/warning.hpp"

namespace ingot {

/// Paths use '/'. A folder's ends with one, and the root's is empty.
class FileTree {
 public:
  using Names = std::set<std::string, std::less<>>;

  /// `name` is how messages refer to the root.
  explicit FileTree(std::string name) : name_(std::move(name)) {}
  virtual ~FileTree() = default;

  /// As messages should name a path.
  [[nodiscard]] std::string name_of(std::string_view path) const;

  /// Whether there is such a file or folder.
  bool contains(std::string_view path);
  /// What a folder directly holds, without the litter of operating systems and tools.
  const Names& children(std::string_view folder);
  /// At any depth, relative to `folder`.
  std::vector<std::string> files_under(std::string_view folder);

  /// A file that `contains` has found.
  virtual std::string read(const std::string& path, Limit limit) = 0;

 private:
  virtual Names list_folder(const std::string& folder) = 0;

  std::string name_;
  std::map<std::string, Names, std::less<>> listed_;
};

/// `list_folder` for a tree that is kept as a sorted map from whole paths.
template <class Entry>
FileTree::Names children_in(const std::map<std::string, Entry>& entries,
                            const std::string& folder) {
  FileTree::Names names;
  for (auto entry = entries.upper_bound(folder);
       entry != entries.end() && entry->first.starts_with(folder); ++entry) {
    const std::string_view rest = std::string_view(entry->first).substr(folder.size());
    const std::size_t slash = rest.find('/');
    const std::string_view name =
        slash == std::string_view::npos ? rest : rest.substr(0, slash + 1);
    if (!names.contains(name)) names.emplace(name);
  }
  return names;
}

/// Names that macOS, Windows and Git leave about.
bool is_litter(std::string_view name);

std::unique_ptr<FileTree> open_folder(const std::filesystem::path& folder);
std::unique_ptr<FileTree> open_zip(const std::filesystem::path& file, const WarningSink& warn);
/// A pack under data/, as it was when Ingot was built: all of "base", and the others' shaders.
std::unique_ptr<FileTree> open_built_in(std::string_view folder);

}  // namespace ingot
