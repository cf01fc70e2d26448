// The assets/ folders of a pack and of its overlays, as one tree in which each file knows the
// folders that have it. Finding a file so takes no longer with a thousand overlays than with none.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/store/file_tree.hpp"

namespace ingot {

/// Lists a folder when it is first needed. Paths begin with the namespace: "minecraft/shaders/".
class AssetIndex {
 public:
  /// Indices into `tops`.
  using Holders = std::span<const std::size_t>;
  using Visitor = std::function<void(const std::string& path, Holders holders)>;

  /// `tops` are folders of `files`, which must outlive it.
  AssetIndex(FileTree& files, std::vector<std::string> tops);

  [[nodiscard]] const std::vector<std::string>& tops() const { return tops_; }

  /// Empty if there is no such file.
  Holders holders_of(std::string_view path);

  /// Each file under that folder of any namespace. Hidden folders, where editors and version
  /// control keep their copies, are left out.
  void visit_files(std::string_view folder, const Visitor& visit);

 private:
  struct Node;
  using Children = std::map<std::string, Node, std::less<>>;
  struct Node {
    std::vector<std::size_t> holders;
    /// Null until it is listed.
    std::unique_ptr<Children> children;
  };

  Children& children_of(Node& node, std::string_view path);
  Node* find(std::string_view path);

  FileTree* files_;
  std::vector<std::string> tops_;
  Node root_;
};

}  // namespace ingot
