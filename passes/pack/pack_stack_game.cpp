// How a pack stack chooses its release of the game.
#include <algorithm>

#include "passes/pack/effects.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/shader_line.hpp"
#include "passes/pack/shader_preprocessor.hpp"
#include "passes/pack/store/pack_layer.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// A client jar's version.json.
std::optional<Json> version_file_of(const PackLayer& base) {
  const std::string path = base.root + "version.json";
  if (!base.files->contains(path)) return std::nullopt;
  return parse_json(base.files->read(path, Limit::JsonBytes), base.files->name_of(path),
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

/// The versions whose fog.glsl has what that line calls to measure fog, which changed twice while
/// packs kept their format number. Nothing if it calls neither function.
std::optional<std::pair<CoreShaderSet, CoreShaderSet>> games_of_fog_call(std::string_view line) {
  if (line.find("_distance") == std::string_view::npos) return std::nullopt;
  bool in_comment = false;
  const std::string code = strip_comments(line, in_comment);
  const std::vector<std::string_view> tokens = split_tokens(code);
  using enum CoreShaderSet;
  if (std::ranges::count(tokens, "cylindrical_distance") > 0) return std::pair(Format8, Format8);
  int depth = 0;
  int commas = 0;
  for (auto token = std::ranges::find(tokens, "fog_distance"); token != tokens.end(); ++token) {
    depth += static_cast<int>(*token == "(") - static_cast<int>(*token == ")");
    commas += static_cast<int>(depth == 1 && *token == ",");
    if (depth == 0 && *token == ")") {
      return commas == 1 ? std::pair(Format32, Format55) : std::pair(Format8, Format15);
    }
  }
  return std::nullopt;
}

/// What the text of the packs' own shaders shows, whether or not anything uses them.
struct ShaderSurvey {
  bool has_other_dialect = false;
  /// As only games without uniform blocks have it.
  bool has_loose_projection = false;
  std::vector<ResourceId> imports;
  bool calls_foreign_fog = false;
  /// Or defines it.
  bool calls_fitting_fog = false;

  /// A stage's dialect shows in its first import, or `in` or `out` without a location.
  void add(std::string_view text, bool is_stage, const GameRules& game) {
    const GlslDialect expected = game.dialect;
    std::optional<GlslDialect> dialect;
    while (!text.empty()) {
      std::string_view line = take_until(text, '\n');
      if (line.ends_with('\r')) line.remove_suffix(1);
      has_loose_projection = has_loose_projection || line.starts_with("uniform mat4 ProjMat;");
      if (line.starts_with("in ") || line.starts_with("out ")) {
        dialect = dialect.value_or(GlslDialect::OpenGl);
      }
      if (const auto games = games_of_fog_call(line)) {
        const bool fits = line.starts_with("float ") ||
                          (games->first <= game.core_shaders && game.core_shaders <= games->second);
        (fits ? calls_fitting_fog : calls_foreign_fog) = true;
      }
      if (line.find('#') == std::string_view::npos) continue;
      const std::optional<Directive> directive = find_directive(line, false);
      if (!directive || (directive->name != "moj_import" && directive->name != "include")) continue;
      dialect = dialect.value_or(directive->name == "include" ? GlslDialect::Vulkan
                                                              : GlslDialect::OpenGl);
      const std::optional<ImportName> name = parse_import_name(directive->argument, false);
      if (name && !name->is_quoted) {
        imports.push_back(ResourceId::split(name->path).file("shaders/include/", ""));
      }
    }
    has_other_dialect = has_other_dialect || (is_stage && dialect.value_or(expected) != expected);
  }
};

ShaderSurvey survey_shaders(const PackStack& packs) {
  ShaderSurvey survey;
  for (const std::string_view extension : {".vsh", ".fsh", ".glsl"}) {
    for (const PackEntry& entry : packs.list("shaders/", extension)) {
      if (entry.origin != Origin::Pack) continue;
      try {
        survey.add(packs.read(entry.id.file("shaders/", extension), {}, Limit::ShaderBytes).bytes,
                   extension != ".glsl", packs.game());
      } catch (const InputError&) {
        // It is reported if something uses it.
        continue;
      }
    }
  }
  return survey;
}

bool is_vanilla_file_of_other_game(const PackStack& packs, const ResourceId& file) {
  if (!file.is_vanilla() || packs.origin_of(file) == Origin::Pack) return false;
  return replacement_for(file.path, packs.game()) ||
         (!file.path.starts_with("shaders/include/") && !packs.origin_of(file) &&
          packs.why_unseen(file));
}

bool is_effect_of_other_game(const PackStack& packs, const ResourceId& effect) {
  const ResourceId file = effect_file(effect, packs.game());
  if (file.is_vanilla() && replacement_for(file.path, packs.game())) return true;
  try {
    const Json chain = read_shader_json(packs, file, {}, ignore_warning);
    if (sign_of_other_schema(chain, packs.game().chain_schema)) return true;
  } catch (const InputError&) {
    // No version would take it.
    return false;
  }
  return std::ranges::any_of(shader_files_of(packs, effect), [&](const ResourceId& used) {
    return is_vanilla_file_of_other_game(packs, used);
  });
}

/// A pack is taken at its word where the game would merely pass over some of its files.
bool game_suits(const PackStack& packs, bool is_declared) {
  const auto is_foreign = [&](const ResourceId& id) { return is_effect_of_other_game(packs, id); };
  const std::vector<ResourceId> effects = pack_effects(packs);
  if (std::ranges::any_of(effects, is_foreign)) return false;
  const ShaderSurvey shaders = survey_shaders(packs);
  if (shaders.calls_foreign_fog && !shaders.calls_fitting_fog) return false;
  for (const ResourceId& file : shaders.imports) {
    if (is_vanilla_file_of_other_game(packs, file)) return false;
  }
  return is_declared || (!shaders.has_other_dialect &&
                         (!shaders.has_loose_projection || !packs.game().has_uniform_blocks) &&
                         (!effects.empty() || misplaced_effect_files(packs).empty()));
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
    if (is_new && pack.origin == Origin::Pack && pack.metadata.formats.contains(game.pack_format)) {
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
    if (layer->origin == Origin::Pack) warn_of_other_format(layer->metadata, game_, warn);
  }
  for (const ResourceId& file : misplaced_effect_files(*this)) {
    warn({{read(file, {}).name},
          "chain-other-version",
          fmt::format("game {} does not look for effects in this folder; they moved from "
                      "shaders/post to post_effect in 1.21.2",
                      game_.name)});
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
    if (!game_suits(*this, declared == candidate.pack_format)) continue;
    if (candidate.name != candidates.front().name) {
      game_reason_ += fmt::format(", and {} does not suit its shaders", candidates.front().name);
    }
    return;
  }
  // None fits. Loading the effect will say which file is missing, and what replaced it.
  game_ = candidates.front();
}

}  // namespace ingot
