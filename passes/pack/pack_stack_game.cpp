// How a pack stack chooses its release of the game.
#include <algorithm>

#include "passes/pack/effects.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/store/pack_layer.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// The "id" in a client jar's version.json.
std::optional<Json> release_of(const PackLayer& base) {
  const std::string path = base.root + "version.json";
  if (!base.files->contains(path)) return std::nullopt;
  return parse_json(base.files->read(path, max_json_bytes), base.files->name_of(path),
                    JsonRules::GameMetadata)
      .find("id");
}

/// Only vertex shaders of post passes differ between the known releases.
bool uses_vanilla_file_of_other_release(const PackStack& packs) {
  for (const ResourceId& effect : pack_effects(packs)) {
    for (const ResourceId& file : shader_files_of(packs, effect)) {
      if (file.is_vanilla() && replacement_for(file.path, packs.game()) &&
          packs.origin_of(file) != Origin::Pack) {
        return true;
      }
    }
  }
  return false;
}

void warn_of_other_format(const PackMetadata& pack, const GameVersion& game,
                          const WarningSink& warn) {
  if (!pack.format) return;
  const GameVersion& newest = game_versions().back();
  if (*pack.format > newest.pack_format) {
    warn({pack.format_location, "pack-format",
          fmt::format("format {} is newer than Ingot supports ({}, game {}); running it as {}",
                      *pack.format, newest.pack_format, newest.name, game.name)});
  } else if (!pack.formats.contains(game.pack_format)) {
    warn({pack.format_location, "pack-format",
          fmt::format("the pack is for format {}, but game {} has format {}", *pack.format,
                      game.name, game.pack_format)});
  }
}

}  // namespace

void PackStack::choose_game(const std::optional<GameVersion>& wanted, const WarningSink& warn) {
  const std::optional<Json> base_id = release_of(*layers_.back());
  const auto base = base_id ? find_game_version(base_id->as_string()) : std::nullopt;
  if (wanted) {
    game_ = *wanted;
  } else if (base) {
    game_ = *base;
    game_reason_ = "the base is from that version";
  } else {
    choose_game_for_packs();
  }

  if (base_id && (!base || base->pack_format != game_.pack_format)) {
    warn({base_id->location(), "base-version",
          fmt::format("the base is from game {}, but runs as {}; its shaders may not fit",
                      printable(base_id->as_string()), game_.name)});
  }
  for (const auto& layer : layers_) {
    if (layer->origin == Origin::Pack) warn_of_other_format(layer->metadata, game_, warn);
  }
}

void PackStack::choose_game_for_packs() {
  std::optional<int> declared;
  for (const auto& layer : layers_) {
    if (layer->origin == Origin::Pack) declared = std::max(declared, layer->metadata.format);
  }

  std::vector<GameVersion> candidates(game_versions().begin(), game_versions().end());
  if (declared) {
    std::erase_if(candidates,
                  [&](const GameVersion& game) { return game.pack_format < *declared; });
    if (candidates.empty()) candidates = {game_versions().back()};
    game_reason_ = fmt::format("the pack declares format {}", *declared);
  } else {
    std::ranges::reverse(candidates);
    game_reason_ = "no pack declares a format";
  }

  for (const GameVersion& candidate : candidates) {
    game_ = candidate;
    if (uses_vanilla_file_of_other_release(*this)) continue;
    if (candidate.name != candidates.front().name) {
      game_reason_ += fmt::format(", and {} lacks a shader in use", candidates.front().name);
    }
    return;
  }
  // None fits. Loading the effect will say which file is missing, and what replaced it.
  game_ = candidates.front();
}

}  // namespace ingot
