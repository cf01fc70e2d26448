// How a pack stack chooses its release of the game.
#include <algorithm>

#include "passes/pack/effects.hpp"
#include "passes/pack/game_fit.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/store/pack_layer.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// A client jar's version.json.
std::optional<Json> version_file_of(const PackLayer& base) {
  const std::string path = base.root() + "version.json";
  if (!base.files().contains(path)) return std::nullopt;
  return parse_json(base.files().read(path, Limit::JsonBytes), base.files().name_of(path),
                    JsonRules::GameMetadata);
}

/// By its name, or for a snapshot by its pack format, which has been written in three ways.
std::optional<GameVersion> game_in(const Json& version_file) {
  if (const std::optional<Json> id = version_file.find("id")) {
    if (auto release = find_game_version(id->as_string())) return release;
  }
  std::optional<Json> format = version_file.find("pack_version");
  if (format && format->is(JsonKind::Object)) {
    format = format->find(format->find("resource") ? "resource" : "resource_major");
  }
  return format ? find_game_version(std::to_string(format->as_int())) : std::nullopt;
}

/// One for each format, the likeliest first.
std::vector<GameVersion> candidate_games(std::optional<int> declared) {
  const GameVersion usual = parse_game_version(default_game_name);
  const int format = declared.value_or(usual.pack_format + 1);
  std::vector<GameVersion> older;
  std::vector<GameVersion> newer;
  for (const GameVersion& game : game_versions()) {
    std::vector<GameVersion>& side = game.pack_format < format ? older : newer;
    if (side.empty() || side.back().pack_format != game.pack_format) {
      side.push_back(game);
    } else if (game.pack_format < format) {
      side.back() = game;
    }
  }
  std::ranges::reverse(older);
  if (!declared) {
    older.insert(older.end(), newer.begin(), newer.end());
    return older;
  }
  if (newer.empty()) return older;
  if (newer.front().pack_format == format) return newer;
  // The snapshots of that format may be nearer to the release before them.
  if (const auto snapshot = find_game_version(std::to_string(format))) {
    newer.insert(newer.begin() + 1, {*snapshot, older.front()});
  }
  return newer;
}

void warn_of_other_format(const PackMetadata& pack, const GameVersion& game,
                          const WarningSink& warn) {
  if (!pack.format) return;
  const GameVersion& newest = game_versions().back();
  if (*pack.format > newest.pack_format) {
    warn({pack.format_location, "pack-format",
          fmt::format("format {} is newer than Ingot supports ({}, game {}); running it as {}",
                      *pack.format, newest.format_name(), newest.name, game.name)});
  } else if (!pack.formats.contains(game.pack_format)) {
    warn({pack.format_location, "pack-format",
          fmt::format("the pack is for format {}, but game {} has format {}", *pack.format,
                      game.name, game.format_name())});
  }
}

}  // namespace

std::vector<GameVersion> PackStack::claimed_games() const {
  std::vector<GameVersion> claimed;
  const PackLayer& pack = *layers_.front();
  for (const GameVersion& game : game_versions()) {
    const bool is_new = claimed.empty() || claimed.back().pack_format != game.pack_format;
    if (is_new && pack.origin() == Origin::Pack &&
        pack.metadata().formats.contains(game.pack_format)) {
      claimed.push_back(game);
    }
  }
  return claimed;
}

void PackStack::choose_game(const std::optional<GameVersion>& wanted, const WarningSink& warn) {
  const std::optional<Json> version_file = version_file_of(*layers_.back());
  const std::optional<Json> base_id = version_file ? version_file->find("id") : std::nullopt;
  const std::optional<GameVersion> base = version_file ? game_in(*version_file) : std::nullopt;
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
    if (layer->origin() == Origin::Pack) warn_of_other_format(layer->metadata(), game_, warn);
  }
  for (const ResourceId& file : misplaced_effect_files(*this)) {
    const Found found = locate(file).value();
    warn({{layers_[found.layer]->files().name_of(found.path)},
          "chain-other-version",
          fmt::format("game {} does not look for effects in this folder; they moved from "
                      "shaders/post to post_effect in 1.21.2",
                      game_.name)});
  }
}

void PackStack::choose_game_for_packs() {
  std::optional<int> declared;
  for (const auto& layer : layers_) {
    if (layer->origin() == Origin::Pack) declared = std::max(declared, layer->metadata().format);
  }

  const std::vector<GameVersion> candidates = candidate_games(declared);
  game_reason_ = declared ? fmt::format("the pack declares format {}", *declared)
                          : "no pack declares a format";
  GameFit fit(*this);
  for (const GameVersion& candidate : candidates) {
    game_ = candidate;
    const bool suits = fit.suits(declared == candidate.pack_format);
    if (fit.has_given_up()) {
      game_reason_ += ", and its shaders are too large to tell more";
      break;
    }
    if (!suits) continue;
    if (candidate.name != candidates.front().name) {
      game_reason_ += fmt::format(", and {} does not suit its shaders", candidates.front().name);
    }
    return;
  }
  // None fits. Loading the effect will say which file is missing, and what replaced it.
  game_ = candidates.front();
}

}  // namespace ingot
