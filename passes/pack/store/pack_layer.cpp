#include "passes/pack/store/pack_layer.hpp"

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
  return type == std::filesystem::file_type::directory ? open_folder(path) : open_zip(path, warn);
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

PackLayer read_layer(std::unique_ptr<FileTree> files, Origin origin, const WarningSink& warn) {
  PackLayer layer{.files = std::move(files), .origin = origin};
  layer.root = find_root(*layer.files);
  if (!layer.root.empty()) {
    warn({{layer.files->name_of("")},
          "pack-wrapped",
          fmt::format("using the pack in '{}'; the game looks only at the top of a zip or folder",
                      printable(layer.root))});
  }
  const std::string path = layer.root + "pack.mcmeta";
  if (layer.files->contains(path)) {
    const Json root = parse_json(layer.files->read(path, Limit::JsonBytes),
                                 layer.files->name_of(path), JsonRules::GameMetadata, warn);
    layer.metadata = parse_pack_metadata(root, warn);
  } else {
    warn({{layer.files->name_of(layer.root)},
          "pack-mcmeta-missing",
          "there is no pack.mcmeta, which the game needs; using assets/ with no overlays"});
  }
  if (layer.metadata.overlays.empty() && !layer.files->contains(layer.root + "assets/")) {
    warn({{layer.files->name_of(layer.root)},
          "pack-assets-missing",
          "there is no assets/ folder (in lower case), so this pack changes nothing"});
  }
  return layer;
}

}  // namespace

std::vector<std::string> PackLayer::asset_folders(const GameVersion& game) const {
  std::vector<std::string> folders{root + "assets/"};
  // The stand-in is many games' files in one, so its overlays apply in all of them.
  if (origin == Origin::Pack && !game.has_overlays) return folders;
  for (const Overlay& overlay : metadata.overlays) {
    if (overlay.formats.contains(game.pack_format))
      folders.push_back(root + overlay.directory + "/assets/");
  }
  return {folders.rbegin(), folders.rend()};
}

std::optional<std::string> PackLayer::find(const ResourceId& file, const GameVersion& game) const {
  for (const std::string& assets : asset_folders(game)) {
    std::string path = fmt::format("{}{}/{}", assets, file.name_space, file.path);
    if (files->contains(path)) return path;
  }
  return std::nullopt;
}

std::vector<ResourceId> PackLayer::list(std::string_view folder, const GameVersion& game) const {
  std::vector<ResourceId> ids;
  for (const std::string& assets : asset_folders(game)) {
    for (const std::string& name : files->children(assets)) {
      if (!name.ends_with('/')) continue;
      for (const std::string& path :
           files->files_under(fmt::format("{}{}{}", assets, name, folder))) {
        ids.push_back({name.substr(0, name.size() - 1), std::string(folder) + path});
      }
    }
  }
  return ids;
}

PackLayer open_pack(const std::filesystem::path& path, Origin origin, const WarningSink& warn) {
  // The game's own files are not laid out as a pack, and need not be.
  const WarningSink& layout_warn = origin == Origin::Pack ? warn : WarningSink(ignore_warning);
  return read_layer(open_tree(path, warn), origin, layout_warn);
}

PackLayer open_built_in_pack(std::string_view folder) {
  return read_layer(open_built_in(folder), Origin::StandIn, ignore_warning);
}

}  // namespace ingot
