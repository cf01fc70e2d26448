#include "passes/pack/store/file_tree.hpp"

namespace ingot {
namespace {

class StandInTree final : public FileTree {
 public:
  StandInTree() : FileTree("<built-in>") {}

  std::string read(const std::string& path, std::size_t /*limit_bytes*/) override {
    return std::string(files_.at(path));
  }

 private:
  Names list_folder(const std::string& folder) override { return children_in(files_, folder); }

  std::map<std::string, std::string_view> files_{
#include "stand_in_files.inc"
  };
};

}  // namespace

std::unique_ptr<FileTree> open_stand_in() { return std::make_unique<StandInTree>(); }

}  // namespace ingot
