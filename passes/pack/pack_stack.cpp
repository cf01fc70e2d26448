#include "passes/pack/pack_stack.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "passes/pack/launcher.hpp"
#include "passes/pack/store/pack_layer.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr std::string_view stand_in_folder = "base";

std::string path_in_pack(const ResourceId& file) {
  return printable(fmt::format("assets/{}/{}", file.name_space, file.path));
}

std::string extension_of(const ResourceId& file) {
  const std::size_t dot = file.path.find_last_of("./");
  return dot == std::string::npos || file.path[dot] == '/' ? ""
                                                           : to_lower_ascii(file.path.substr(dot));
}

/// The stand-in has every one of the game's post effects, programs and shaders.
bool is_of_post_effects(const ResourceId& file) {
  return file.path.starts_with("post_effect/") || file.path.starts_with("shaders/post/") ||
         file.path.starts_with("shaders/program/");
}

std::optional<std::string> why_not_in_game(const PackLayer& layer, const ResourceId& file,
                                           const GameVersion& game) {
  if (layer.origin() == Origin::StandIn && !is_of_post_effects(file)) return std::nullopt;
  std::vector<const GameVersion*> having;
  for (const GameVersion& other : game_versions()) {
    if (layer.find(file, other)) having.push_back(&other);
  }
  if (having.empty()) return std::nullopt;
  if (layer.origin() == Origin::StandIn) {
    return fmt::format("only games {} to {} have it; add it to the pack, or pass --game",
                       having.front()->name, having.back()->name);
  }
  return fmt::format("{} is in an overlay that game {} does not read; try --game {}",
                     layer.files().name_of(*layer.find(file, *having.front())), game.name,
                     having.front()->name);
}

}  // namespace

PackStack::PackStack(const PackOptions& options, const WarningSink& warn) {
  for (const std::filesystem::path& path : options.packs) {
    layers_.push_back(std::make_shared<const PackLayer>(open_pack(path, Origin::Pack, warn)));
  }
  layers_.push_back(
      std::make_shared<const PackLayer>(options.base ? open_pack(*options.base, Origin::Base, warn)
                                                     : open_built_in_pack(stand_in_folder)));
  choose_game(options.game, warn);
  warn_of_capitals(warn);
}

PackStack PackStack::built_in(std::string_view folder, const GameVersion& game) {
  PackStack stack;
  stack.game_ = game;
  for (const std::string_view layer : {folder, stand_in_folder}) {
    stack.layers_.push_back(std::make_shared<const PackLayer>(open_built_in_pack(layer)));
    if (layer == stand_in_folder) break;
  }
  return stack;
}

std::optional<Origin> PackStack::origin_of(const ResourceId& file) const {
  const std::optional<Found> found = locate(file);
  return found ? std::optional(layers_[found->layer]->origin()) : std::nullopt;
}

PackFile PackStack::read(const ResourceId& file, const SourceLocation& wanted_at,
                         Limit limit) const {
  if (const std::optional<Found> found = locate(file)) return load(*found, limit);
  const InputError missing(wanted_at, "no pack has {}", path_in_pack(file));
  if (const auto reason = why_unseen(file)) throw missing.with_hint("{}", *reason);
  if (!file.is_vanilla() || !has_stand_in_base() || is_of_post_effects(file)) {
    throw missing.with_hint("{}", hint_for_missing(file));
  }
  // The stand-in has all of the game's includes, and the game has no folder under shaders/core.
  const bool is_no_games =
      file.path.starts_with("shaders/include/") ||
      (file.path.starts_with("shaders/") && std::ranges::count(file.path, '/') > 2);
  throw missing.with_kind(is_no_games ? ErrorKind::Wrong : ErrorKind::NeedsBase)
      .with_hint("{}; if it is one of the game's own, {}", hint_for_missing(file),
                 base_jar_hint(game_, launcher_folders()));
}

PackFile PackStack::read(const ResourceId& file, const SourceLocation& wanted_at) const {
  return read(file, wanted_at, Limit::FileBytes);
}

std::vector<PackFile> PackStack::read_all(const ResourceId& file, Limit limit) const {
  std::vector<PackFile> copies;
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const std::optional<std::string> path = layers_[index]->find(file, game_);
    if (!path) continue;
    if (hiding_pack(file, index)) break;
    copies.insert(copies.begin(), load({index, *path}, limit));
  }
  return copies;
}

std::vector<std::string> PackStack::overlays() const {
  std::vector<std::string> names;
  for (const auto& layer : layers_) {
    if (layer->origin() != Origin::Pack) continue;
    std::ranges::move(layer->overlays(game_), std::back_inserter(names));
  }
  return names;
}

std::size_t PackStack::bytes_read() const {
  std::size_t total = 0;
  for (const auto& layer : layers_) total += layer->files().bytes_read();
  return total;
}

bool PackStack::has_stand_in_base() const { return layers_.back()->origin() == Origin::StandIn; }

std::optional<PackFile> PackStack::find_metadata_of(const ResourceId& file) const {
  const std::optional<Found> owner = locate(file);
  const std::optional<Found> metadata = locate(file.file("", ".mcmeta"));
  if (!owner || !metadata || metadata->layer > owner->layer) return std::nullopt;
  return load(*metadata, Limit::JsonBytes);
}

std::vector<PackEntry> PackStack::list(std::string_view folder, std::string_view extension) const {
  std::set<ResourceId> ids;
  for (const auto& layer : layers_) {
    for (const ResourceId& file : layer->list(folder, game_)) {
      if (!file.is_valid() || !file.path.ends_with(extension)) continue;
      const std::size_t size = file.path.size() - folder.size() - extension.size();
      ids.insert({file.name_space, file.path.substr(folder.size(), size)});
    }
  }
  std::vector<PackEntry> entries;
  for (const ResourceId& id : ids) {
    if (const auto origin = origin_of(id.file(folder, extension))) entries.push_back({id, *origin});
  }
  return entries;
}

std::optional<std::string> PackStack::why_unseen(const ResourceId& file) const {
  if (const auto replacement = replacement_for(file.path, game_);
      replacement && file.is_vanilla()) {
    return fmt::format("game {} has no such file: {}. Or choose another version with --game",
                       game_.name, *replacement);
  }
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const PackLayer& layer = *layers_[index];
    if (const PackLayer* hider = hiding_pack(file, index)) {
      return fmt::format("the filter in {} hides it in the packs below",
                         hider->files().name_of(hider->root() + "pack.mcmeta"));
    }
    if (auto reason = why_not_in_game(layer, file, game_)) return reason;
    if (const std::optional<ResourceId> other = layer.find_with_capitals(file)) {
      return fmt::format("names are case-sensitive: rename {} to lower case", path_in_pack(*other));
    }
  }
  return std::nullopt;
}

/// Nothing need name an effect or a core shader, so no later error would show this.
void PackStack::warn_of_capitals(const WarningSink& warn) const {
  const auto is_lost = [&](const ResourceId& file) {
    if (file.is_valid()) return false;
    const ResourceId lower{to_lower_ascii(file.name_space), to_lower_ascii(file.path)};
    const std::string extension = extension_of(lower);
    return (extension == ".json" || extension == ".vsh" || extension == ".fsh") &&
           lower.is_valid() && origin_of(lower) != Origin::Pack;
  };
  for (const auto& layer : layers_) {
    if (layer->origin() != Origin::Pack) continue;
    for (const char* folder : {"post_effect/", "shaders/post/", "shaders/core/"}) {
      const std::vector<ResourceId> files = layer->list(folder, game_);
      const auto lost = std::ranges::find_if(files, is_lost);
      if (lost == files.end()) continue;
      warn({{layer->files().name_of(layer->find(*lost, game_).value())},
            "pack-capitals",
            "the game ignores a file with a capital letter in its path; rename it to lower case"});
    }
  }
}

const PackLayer* PackStack::hiding_pack(const ResourceId& file, std::size_t layer) const {
  if (!game_.has_filters) return nullptr;
  for (std::size_t above = 0; above < layer; ++above) {
    if (layers_[above]->metadata().filter.hides(file)) return layers_[above].get();
  }
  return nullptr;
}

std::optional<PackStack::Found> PackStack::locate(const ResourceId& file) const {
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    if (auto path = layers_[index]->find(file, game_)) {
      return hiding_pack(file, index) ? std::nullopt : std::optional(Found{index, *path});
    }
  }
  return std::nullopt;
}

PackFile PackStack::load(const Found& found, Limit limit) const {
  const PackLayer& layer = *layers_[found.layer];
  return {layer.files().read(found.path, limit), layer.files().name_of(found.path), layer.origin()};
}

std::string PackStack::hint_for_missing(const ResourceId& file) const {
  const std::string extension = extension_of(file);
  std::vector<std::string> paths;
  std::optional<std::string> nearest;
  for (const auto& layer : layers_) {
    for (const ResourceId& other : layer->list_for_hint(game_)) {
      // The stand-in's helper files do not exist in the game.
      if (layer->origin() == Origin::StandIn && !other.is_vanilla()) continue;
      if (extension_of(other) == extension) paths.push_back(path_in_pack(other));
      // In another namespace, or named with the extension that the game adds by itself.
      if (!nearest && (other.path == file.path || other.path + extension == file.path)) {
        nearest = path_in_pack(other);
      }
    }
  }
  if (!nearest) nearest = closest_match(path_in_pack(file), paths);

  return fmt::format("{} the file to the pack",
                     nearest ? fmt::format("did you mean {}? If not, add", *nearest) : "add");
}

}  // namespace ingot
