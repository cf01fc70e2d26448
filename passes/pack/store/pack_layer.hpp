// One open pack of a stack: its files, where its root lies among them, and its pack.mcmeta.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "passes/pack/pack_stack.hpp"
#include "passes/pack/store/asset_index.hpp"
#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/store/pack_metadata.hpp"

namespace ingot {

class PackLayer {
 public:
  /// Looks through up to two wrapping folders. Throws InputError unless `files` holds exactly one
  /// resource pack.
  PackLayer(std::unique_ptr<FileTree> files, Origin origin, const WarningSink& warn);

  [[nodiscard]] FileTree& files() const { return *files_; }
  /// The folder of `files` that holds assets/.
  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] Origin origin() const { return origin_; }
  [[nodiscard]] const PackMetadata& metadata() const { return metadata_; }

  /// The overlays that the pack has and that game reads, lowest first.
  [[nodiscard]] std::vector<std::string> overlays(const GameVersion& game) const;
  /// The path in `files` of the copy that it would read.
  [[nodiscard]] std::optional<std::string> find(const ResourceId& file,
                                                const GameVersion& game) const;
  /// Every file under that folder of any namespace, even if its name is not a valid id.
  [[nodiscard]] std::vector<ResourceId> list(std::string_view folder,
                                             const GameVersion& game) const;
  /// All its files, until so many have been searched that more hints are not worth the time.
  [[nodiscard]] std::vector<ResourceId> list_for_hint(const GameVersion& game) const;
  /// A file whose name differs only by capital letters.
  [[nodiscard]] std::optional<ResourceId> find_with_capitals(const ResourceId& file) const;

 private:
  /// Of those of the index's folders that that game reads, the one that wins.
  [[nodiscard]] std::optional<std::size_t> highest_of(AssetIndex::Holders holders,
                                                      const GameVersion& game) const;
  /// For each of the index's folders: the higher wins, and 0 is not read.
  [[nodiscard]] const std::vector<std::size_t>& ranks_in(const GameVersion& game) const;

  std::unique_ptr<FileTree> files_;
  std::string root_;
  Origin origin_;
  PackMetadata metadata_;
  mutable AssetIndex index_;
  /// By pack format.
  mutable std::map<int, std::vector<std::size_t>> ranks_;
  /// By the path in lower case.
  mutable std::optional<std::map<std::string, std::string>> paths_with_capitals_;
  mutable std::size_t files_searched_ = 0;
};

/// A folder or a zip.
PackLayer open_pack(const std::filesystem::path& path, Origin origin, const WarningSink& warn);

/// One of the packs under data/.
PackLayer open_built_in_pack(std::string_view folder);

}  // namespace ingot
