// How a pack stack chooses its release of the game.
#include <algorithm>

#include "passes/pack/effects.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/shader_line.hpp"
#include "passes/pack/shader_preprocessor.hpp"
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

/// By its first import, or `in` or `out` without a location. Nothing if it has neither.
std::optional<GlslDialect> dialect_of(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (line.starts_with("in ") || line.starts_with("out ")) return GlslDialect::OpenGl;
    const std::optional<Directive> directive = find_directive(line, false);
    if (directive && directive->name == "moj_import") return GlslDialect::OpenGl;
    if (directive && directive->name == "include") return GlslDialect::Vulkan;
  }
  return std::nullopt;
}

bool has_shader_in_other_dialect(const PackStack& packs) {
  for (const char* extension : {".vsh", ".fsh"}) {
    for (const PackEntry& entry : packs.list("shaders/", extension)) {
      if (entry.origin != Origin::Pack) continue;
      try {
        const PackFile file =
            packs.read(entry.id.file("shaders/", extension), {}, max_shader_bytes);
        if (dialect_of(file.bytes).value_or(packs.game().dialect) != packs.game().dialect) {
          return true;
        }
      } catch (const InputError&) {
        // It is reported if something uses it.
        continue;
      }
    }
  }
  return false;
}

bool uses_vanilla_file_of_other_release(const PackStack& packs) {
  const auto is_of_other_release = [&](const ResourceId& file) {
    return file.is_vanilla() && replacement_for(file.path, packs.game());
  };
  for (const ResourceId& effect : pack_effects(packs)) {
    if (is_of_other_release(effect_file(effect))) return true;
    for (const ResourceId& file : shader_files_of(packs, effect)) {
      if (is_of_other_release(file) && packs.origin_of(file) != Origin::Pack) return true;
    }
  }
  return false;
}

/// The likeliest first.
std::vector<GameVersion> candidate_games(std::optional<int> declared) {
  const int format = declared.value_or(parse_game_version(default_game_name).pack_format);
  std::vector<GameVersion> older;
  std::vector<GameVersion> newer;
  for (const GameVersion& game : game_versions()) {
    const bool is_older = declared ? game.pack_format < format : game.pack_format <= format;
    (is_older ? older : newer).push_back(game);
  }
  std::ranges::reverse(older);
  if (!declared) {
    older.insert(older.end(), newer.begin(), newer.end());
    return older;
  }
  // A format that Ingot does not know may be nearer to the release before it.
  if (!older.empty() && (newer.empty() || newer.front().pack_format != format)) {
    newer.push_back(older.front());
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
    if (is_new && pack.origin == Origin::Pack && pack.metadata.formats.contains(game.pack_format)) {
      claimed.push_back(game);
    }
  }
  return claimed;
}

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

  const std::vector<GameVersion> candidates = candidate_games(declared);
  game_reason_ = declared ? fmt::format("the pack declares format {}", *declared)
                          : "no pack declares a format";
  for (const GameVersion& candidate : candidates) {
    game_ = candidate;
    const bool is_declared = declared == candidate.pack_format;
    if (uses_vanilla_file_of_other_release(*this) ||
        (!is_declared && has_shader_in_other_dialect(*this))) {
      continue;
    }
    if (candidate.name != candidates.front().name) {
      game_reason_ += fmt::format(", and {} does not suit its shaders", candidates.front().name);
    }
    return;
  }
  // None fits. Loading the effect will say which file is missing, and what replaced it.
  game_ = candidates.front();
}

}  // namespace ingot
