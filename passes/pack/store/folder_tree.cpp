#include <algorithm>
#include <system_error>

#include "passes/pack/store/file_tree.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

/// Lists only the folders that are asked for, so opening a large pack costs nothing.
class FolderTree final : public FileTree {
 public:
  explicit FolderTree(const fs::path& root)
      : FileTree(root.string()), root_(root), real_root_(resolve(root, "")) {}

  std::string read(const std::string& path, Limit limit) override {
    require_inside(real_path(path), path);
    const std::size_t size_bytes = size_of_file(root_ / path);
    if (!is_past_limit(limit, size_bytes)) count_read(size_bytes, path);
    return read_file(root_ / path, limit);
  }

 private:
  Names list_folder(const std::string& folder) override {
    const std::string real = real_path(folder);
    require_inside(real, folder);
    require_no_loop(real, folder);
    real_folders_.emplace(folder, real);
    Names names;
    std::error_code error;
    for (fs::directory_iterator entry(real, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      std::error_code broken_link;
      const bool is_folder = entry->is_directory(broken_link);
      names.insert(entry->path().filename().string() + (is_folder ? "/" : ""));
    }
    if (error) throw InputError({name_of(folder)}, "cannot be listed: {}", error.message());
    return names;
  }

  [[nodiscard]] std::string resolve(const fs::path& place, const std::string& path) const {
    std::error_code error;
    const fs::path real = fs::canonical(place, error);
    if (!error) return real.string();
    throw InputError({name_of(path)}, "cannot be opened: {}", error.message())
        .with_hint("if it is a link, point it at a file inside the pack");
  }

  /// Resolves only links, since resolving a path takes time with the square of its depth.
  [[nodiscard]] std::string real_path(const std::string& path) const {
    if (path.empty()) return real_root_;
    const std::string parent(parent_folder(path));
    std::string name = path.substr(parent.size());
    if (name.ends_with('/')) name.pop_back();
    const fs::path place = fs::path(real_folders_.at(parent)) / name;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(place, error);
    return is_directory(status) || is_regular_file(status) ? place.string() : resolve(place, path);
  }

  void require_inside(const fs::path& real, const std::string& path) const {
    const fs::path root = real_root_;
    const auto [in_root, in_real] = std::ranges::mismatch(root, real);
    // A checkout's .git may hold credentials, and messages quote files.
    if (in_root == root.end() && std::find(in_real, real.end(), ".git") == real.end()) return;
    throw InputError({name_of(path)}, "is a link to something outside the pack")
        .with_hint("copy it into the pack");
  }

  void require_no_loop(const std::string& real, const std::string& folder) {
    const auto [first, last] = listed_as_.equal_range(real);
    if (std::any_of(first, last,
                    [&](const auto& seen) { return folder.starts_with(seen.second); })) {
      throw InputError({name_of(folder)}, "is a link to a folder that holds it")
          .with_hint("remove the link");
    }
    // Links that double at each level would give one folder any number of names.
    check_limit(Limit::FolderLinks, std::distance(first, last) + 1, {name_of(folder)},
                "with its links, the folder");
    listed_as_.emplace(real, folder);
  }

  fs::path root_;
  std::string real_root_;
  /// From each listed folder to where it really is, and back.
  std::map<std::string, std::string> real_folders_;
  std::multimap<std::string, std::string> listed_as_;
};

}  // namespace

std::unique_ptr<FileTree> open_folder(const fs::path& folder) {
  return std::make_unique<FolderTree>(folder);
}

}  // namespace ingot
