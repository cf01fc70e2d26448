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
      : FileTree(root.string()), root_(root), real_root_(real_path("")) {}

  std::string read(const std::string& path, Limit limit) override {
    require_inside(real_path(path), path);
    return read_file(root_ / path, limit);
  }

 private:
  Names list_folder(const std::string& folder) override {
    const fs::path real = real_path(folder);
    require_inside(real, folder);
    require_no_loop(real, folder);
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

  [[nodiscard]] fs::path real_path(const std::string& path) const {
    std::error_code error;
    fs::path real = fs::canonical(root_ / path, error);
    if (!error) return real;
    throw InputError({name_of(path)}, "cannot be opened: {}", error.message())
        .with_hint("if it is a link, point it at a file inside the pack");
  }

  void require_inside(const fs::path& real, const std::string& path) const {
    if (std::ranges::mismatch(real_root_, real).in1 == real_root_.end()) return;
    throw InputError({name_of(path)}, "is a link to something outside the pack")
        .with_hint("copy it into the pack");
  }

  /// Every folder above this one has been listed before it.
  void require_no_loop(const fs::path& real, const std::string& folder) {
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
  fs::path real_root_;
  std::multimap<fs::path, std::string> listed_as_;
};

}  // namespace

std::unique_ptr<FileTree> open_folder(const fs::path& folder) {
  return std::make_unique<FolderTree>(folder);
}

}  // namespace ingot
