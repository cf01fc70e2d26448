// One open pack of a stack: its files, where its root lies among them, and its pack.mcmeta.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "passes/pack/pack_stack.hpp"
#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/store/pack_metadata.hpp"

namespace ingot {

struct PackLayer {
  std::unique_ptr<FileTree> files;
  /// The folder of `files` that holds assets/.
  std::string root;
  Origin origin = Origin::Pack;
  PackMetadata metadata;

  /// The assets/ folders that that game reads, highest first.
  [[nodiscard]] std::vector<std::string> asset_folders(const GameVersion& game) const;
  /// The path in `files` of the copy that it would read.
  [[nodiscard]] std::optional<std::string> find(const ResourceId& file,
                                                const GameVersion& game) const;
  /// Every file under that folder of any namespace, even if its name is not a valid id.
  [[nodiscard]] std::vector<ResourceId> list(std::string_view folder,
                                             const GameVersion& game) const;
};

/// Opens a folder or a zip, looking through up to two wrapping folders. Throws InputError unless it
/// holds exactly one resource pack.
PackLayer open_pack(const std::filesystem::path& path, Origin origin, const WarningSink& warn);

/// One of the packs under data/.
PackLayer open_built_in_pack(std::string_view folder);

}  // namespace ingot
