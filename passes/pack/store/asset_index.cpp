#include "passes/pack/store/asset_index.hpp"

#include <utility>

namespace ingot {

AssetIndex::AssetIndex(FileTree& files, std::vector<std::string> tops)
    : files_(&files), tops_(std::move(tops)) {
  for (std::size_t top = 0; top < tops_.size(); ++top) root_.holders.push_back(top);
}

AssetIndex::Holders AssetIndex::holders_of(std::string_view path) {
  const Node* node = path.ends_with('/') ? nullptr : find(path);
  return node ? Holders(node->holders) : Holders();
}

void AssetIndex::visit_files(std::string_view folder, const Visitor& visit) {
  const auto is_open_folder = [](const std::string& name) {
    return name.ends_with('/') && !name.starts_with('.');
  };
  std::vector<std::pair<std::string, Node*>> folders;
  for (const auto& top : children_of(root_, "")) {
    if (!is_open_folder(top.first)) continue;
    std::string path = top.first + std::string(folder);
    if (Node* node = find(path)) folders.emplace_back(std::move(path), node);
  }
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const std::string parent = std::move(folders[next].first);
    for (auto& [name, node] : children_of(*folders[next].second, parent)) {
      if (is_open_folder(name)) folders.emplace_back(parent + name, &node);
      if (!name.ends_with('/')) visit(parent + name, node.holders);
    }
  }
}

AssetIndex::Children& AssetIndex::children_of(Node& node, std::string_view path) {
  if (node.children) return *node.children;
  auto children = std::make_unique<Children>();
  for (const std::size_t top : node.holders) {
    for (const std::string& name : files_->children(tops_[top] + std::string(path))) {
      (*children)[name].holders.push_back(top);
    }
  }
  node.children = std::move(children);
  return *node.children;
}

AssetIndex::Node* AssetIndex::find(std::string_view path) {
  Node* node = &root_;
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view name = first_name_in(path.substr(start));
    Children& children = children_of(*node, path.substr(0, start));
    const auto child = children.find(name);
    if (child == children.end()) return nullptr;
    node = &child->second;
    start += name.size();
  }
  return node;
}

}  // namespace ingot
