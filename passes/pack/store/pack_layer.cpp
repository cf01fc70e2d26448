#include "passes/pack/store/pack_layer.hpp"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr int max_wrapping_folders = 2;

std::unique_ptr<FileTree> open_tree(const std::filesystem::path& path, const WarningSink& warn) {
  std::error_code error;
  const std::filesystem::file_type type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) {
    throw InputError({path.string()}, "no such pack").with_hint("give a folder or a zip");
  }
  if (type == std::filesystem::file_type::directory) return open_folder(path);
  if (path.filename() == "pack.mcmeta") {
    throw InputError({path.string()}, "is one file of a pack")
        .with_hint("give the folder that holds it");
  }
  return open_zip(path, warn);
}

std::vector<std::string> visible_subfolders(FileTree& files,
                                            const std::vector<std::string>& parents) {
  std::vector<std::string> folders;
  for (const std::string& parent : parents) {
    for (const std::string& name : files.children(parent)) {
      if (!name.ends_with('/') || name.starts_with('.')) continue;
      try {
        files.children(parent + name);
        folders.push_back(parent + name);
      } catch (const InputError&) {
        // A neighbour that cannot be entered is no reason to refuse the pack beside it.
        continue;
      }
    }
  }
  return folders;
}

/// Repositories often keep a data pack beside the resource pack.
bool is_data_pack(FileTree& files, const std::string& folder) {
  return files.contains(folder + "data/") && !files.contains(folder + "assets/");
}

InputError no_pack_in(FileTree& files) {
  const SourceLocation location{files.name_of("")};
  if (is_data_pack(files, "")) {
    return InputError(location, "is a data pack, not a resource pack")
        .with_hint("give the pack that has an assets/ folder");
  }
  for (const std::string& name : files.children("")) {
    if (name.ends_with(".zip")) {
      return InputError(location, "is not a pack, but holds '{}'", printable(name))
          .with_hint("give that zip itself");
    }
  }
  return InputError(location, "is not a resource pack: it has no pack.mcmeta and no assets/")
      .with_hint("give the folder or zip that holds them");
}

/// The shallowest folder with pack.mcmeta or, failing that, with assets/.
std::string find_root(FileTree& files) {
  std::vector<std::string> level{""};
  for (int depth = 0; depth <= max_wrapping_folders; ++depth) {
    if (depth > 0) level = visible_subfolders(files, level);
    for (const char* mark : {"pack.mcmeta", "assets/"}) {
      std::vector<std::string> roots = level;
      std::erase_if(roots, [&](const std::string& folder) {
        return !files.contains(folder + mark) || is_data_pack(files, folder);
      });
      if (roots.size() == 1) return roots.front();
      if (roots.empty()) continue;
      throw InputError({files.name_of("")}, "holds several packs: {}", quoted_list(roots))
          .with_hint("give one of them");
    }
  }
  throw no_pack_in(files);
}

/// For a name that `folder` lacks: another that may have been meant, as in "Pack.mcmeta.txt".
std::string advice_to_rename(FileTree& files, const std::string& folder, const std::string& name) {
  const std::string lower = to_lower_ascii(name);
  for (const std::string& other : files.children(folder)) {
    if (!to_lower_ascii(other).starts_with(lower)) continue;
    return fmt::format("; should '{}' be named '{}'?", printable(other), name);
  }
  return "";
}

PackMetadata read_metadata(FileTree& files, const std::string& root, const WarningSink& warn) {
  const std::string path = root + "pack.mcmeta";
  if (files.contains(path)) {
    return parse_pack_metadata(parse_json(files.read(path, Limit::JsonBytes), files.name_of(path),
                                          JsonRules::GameMetadata, warn),
                               warn);
  }
  warn({{files.name_of(root)},
        "pack-mcmeta-missing",
        "there is no pack.mcmeta, which the game needs; using assets/ with no overlays" +
            advice_to_rename(files, root, "pack.mcmeta")});
  return {};
}

std::string assets_of(const std::string& root, const Overlay& overlay) {
  return root + overlay.directory + "/assets/";
}

/// The pack's own, and then those of its overlays, sorted.
std::vector<std::string> asset_folders(const std::string& root, const PackMetadata& metadata) {
  std::set<std::string> overlaid;
  for (const Overlay& overlay : metadata.overlays) overlaid.insert(assets_of(root, overlay));
  std::vector<std::string> folders{root + "assets/"};
  folders.insert(folders.end(), overlaid.begin(), overlaid.end());
  return folders;
}

void warn_of_layout(FileTree& files, const std::string& root, const PackMetadata& metadata,
                    const WarningSink& warn) {
  if (!root.empty()) {
    warn({{files.name_of("")},
          "pack-wrapped",
          fmt::format("using the pack in '{}'; the game looks only at the top of a zip or folder",
                      printable(root))});
  }
  if (metadata.overlays.empty() && !files.contains(root + "assets/")) {
    warn({{files.name_of(root)},
          "pack-assets-missing",
          "there is no assets/ folder, so this pack changes nothing" +
              advice_to_rename(files, root, "assets/")});
  }
  const auto absent = std::ranges::find_if(metadata.overlays, [&](const Overlay& overlay) {
    return !files.contains(root + overlay.directory + '/');
  });
  if (absent != metadata.overlays.end()) {
    warn({absent->location, "pack-overlay-missing",
          fmt::format("there is no folder '{}', so this overlay changes nothing{}",
                      absent->directory, advice_to_rename(files, root, absent->directory + '/'))});
  }
}

ResourceId id_of_asset(std::string_view path) {
  const std::string_view name_space = take_until(path, '/');
  return {std::string(name_space), std::string(path)};
}

std::string asset_path(const ResourceId& file) { return file.name_space + '/' + file.path; }

}  // namespace

PackLayer::PackLayer(std::unique_ptr<FileTree> files, Origin origin, const WarningSink& warn)
    : files_(std::move(files)),
      root_(find_root(*files_)),
      origin_(origin),
      metadata_(read_metadata(*files_, root_, warn)),
      index_(*files_, asset_folders(root_, metadata_)) {
  warn_of_layout(*files_, root_, metadata_, warn);
}

std::vector<std::string> PackLayer::overlays(const GameVersion& game) const {
  const std::vector<std::size_t>& ranks = ranks_in(game);
  std::map<std::size_t, std::string> by_rank;
  for (std::size_t top = 1; top < ranks.size(); ++top) {
    if (ranks[top] == 0 || !files_->contains(index_.tops()[top])) continue;
    std::string_view folder = std::string_view(index_.tops()[top]).substr(root_.size());
    by_rank[ranks[top]] = take_until(folder, '/');
  }
  std::vector<std::string> names;
  names.reserve(by_rank.size());
  for (const auto& [rank, name] : by_rank) names.push_back(name);
  return names;
}

std::optional<std::string> PackLayer::find(const ResourceId& file, const GameVersion& game) const {
  const std::string path = asset_path(file);
  const std::optional<std::size_t> top = highest_of(index_.holders_of(path), game);
  return top ? std::optional(index_.tops()[*top] + path) : std::nullopt;
}

std::vector<ResourceId> PackLayer::list(std::string_view folder, const GameVersion& game) const {
  std::vector<ResourceId> ids;
  index_.visit_files(folder, [&](const std::string& path, AssetIndex::Holders holders) {
    if (highest_of(holders, game)) ids.push_back(id_of_asset(path));
  });
  return ids;
}

std::vector<ResourceId> PackLayer::list_for_hint(const GameVersion& game) const {
  constexpr std::size_t most_files_searched = 500'000;
  std::vector<ResourceId> ids;
  if (files_searched_ > most_files_searched) return ids;
  index_.visit_files("", [&](const std::string& path, AssetIndex::Holders holders) {
    ++files_searched_;
    if (highest_of(holders, game)) ids.push_back(id_of_asset(path));
  });
  return ids;
}

std::optional<ResourceId> PackLayer::find_with_capitals(const ResourceId& file) const {
  if (!paths_with_capitals_) {
    paths_with_capitals_.emplace();
    index_.visit_files("", [&](const std::string& path, AssetIndex::Holders /*holders*/) {
      if (std::string lower = to_lower_ascii(path); lower != path) {
        paths_with_capitals_->emplace(std::move(lower), path);
      }
    });
  }
  const auto found = paths_with_capitals_->find(asset_path(file));
  if (found == paths_with_capitals_->end()) return std::nullopt;
  return id_of_asset(found->second);
}

std::optional<std::size_t> PackLayer::highest_of(AssetIndex::Holders holders,
                                                 const GameVersion& game) const {
  if (holders.empty()) return std::nullopt;
  const std::vector<std::size_t>& ranks = ranks_in(game);
  const std::size_t top = std::ranges::max(holders, {}, [&](std::size_t i) { return ranks[i]; });
  return ranks[top] > 0 ? std::optional(top) : std::nullopt;
}

const std::vector<std::size_t>& PackLayer::ranks_in(const GameVersion& game) const {
  std::vector<std::size_t>& ranks = ranks_[game.pack_format];
  if (!ranks.empty()) return ranks;
  const std::vector<std::string>& tops = index_.tops();
  ranks.resize(tops.size());
  std::size_t rank = 1;
  ranks.front() = rank;
  // The stand-in is many games' files in one, so its overlays apply in all of them.
  if (origin_ == Origin::Pack && !game.has_overlays) return ranks;
  for (const Overlay& overlay : metadata_.overlays) {
    if (!overlay.formats.contains(game.pack_format)) continue;
    const auto top = std::lower_bound(tops.begin() + 1, tops.end(), assets_of(root_, overlay));
    ranks[top - tops.begin()] = ++rank;
  }
  return ranks;
}

PackLayer open_pack(const std::filesystem::path& path, Origin origin, const WarningSink& warn) {
  // The game's own files are not laid out as a pack, and need not be.
  const WarningSink& layout_warn = origin == Origin::Pack ? warn : WarningSink(ignore_warning);
  return {open_tree(path, warn), origin, layout_warn};
}

PackLayer open_built_in_pack(std::string_view folder) {
  return {open_built_in(folder), Origin::StandIn, ignore_warning};
}

}  // namespace ingot
