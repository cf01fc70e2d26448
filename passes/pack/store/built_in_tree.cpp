#include <array>

#include "passes/pack/store/file_tree.hpp"

namespace ingot {
namespace {

struct EmbeddedFile {
  /// Under data/.
  std::string_view path;
  std::string_view bytes;
};

constexpr auto embedded_files = std::to_array<EmbeddedFile>({
#include "built_in_files.inc"
});

class BuiltInTree final : public FileTree {
 public:
  explicit BuiltInTree(std::string_view folder) : FileTree("<built-in>") {
    const std::string prefix = std::string(folder) + '/';
    for (const auto& [path, bytes] : embedded_files) {
      if (path.starts_with(prefix)) files_.emplace(path.substr(prefix.size()), bytes);
    }
  }

  std::string read(const std::string& path, Limit /*limit*/) override {
    return std::string(files_.at(path));
  }

 private:
  Names list_folder(const std::string& folder) override { return children_in(files_, folder); }

  std::map<std::string, std::string_view> files_;
};

}  // namespace

std::unique_ptr<FileTree> open_built_in(std::string_view folder) {
  return std::make_unique<BuiltInTree>(folder);
}

}  // namespace ingot
