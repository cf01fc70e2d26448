#include "passes/pack/effects.hpp"

#include <algorithm>
#include <filesystem>

#include "passes/pack/json_reference.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr std::string_view effect_folder = "post_effect/";
constexpr std::string_view old_effect_folder = "shaders/post/";

std::string_view effect_folder_of(const GameRules& game) {
  return game.chain_schema == ChainSchema::InTargets ? old_effect_folder : effect_folder;
}

/// Those that the game starts by itself, the most often seen first.
std::vector<std::string> vanilla_effects(const GameRules& game) {
  std::vector<std::string> names{"entity_outline", "blur", "creeper", "invert", "spider"};
  if (!game.has_menu_blur) std::erase(names, "blur");
  if (game.has_layers) names.insert(names.begin(), "transparency");
  if (game.has_post_effect_command) names.insert(names.begin(), "end_of_frame");
  return names;
}

/// Nothing if it is missing or malformed, which is reported if something uses it.
std::optional<Json> read_quietly(const PackStack& packs, const ResourceId& file) {
  try {
    if (!packs.origin_of(file)) return std::nullopt;
    const Json root = read_shader_json(packs, file, {}, ignore_warning);
    return root.is(JsonKind::Object) ? std::optional(root) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void add_files_of_pass(const PackStack& packs, const Json& pass, std::vector<ResourceId>& files) {
  const GameRules& game = packs.game();
  const auto id = [&](const Json& name) {
    return program_part(name, "program", game, ignore_warning).id;
  };
  if (!game.has_program_files) {
    files.push_back(vertex_shader_file(id(pass.at("vertex_shader"))));
    files.push_back(fragment_shader_file(id(pass.at("fragment_shader"))));
    return;
  }
  const bool is_by_name = game.chain_schema == ChainSchema::InTargets;
  const ResourceId file = program_file_of(id(pass.at(is_by_name ? "name" : "program")));
  if (std::ranges::count(files, file) > 0) return;
  files.push_back(file);
  if (const std::optional<Json> program = read_quietly(packs, file)) {
    files.push_back(vertex_shader_file(id(program->at("vertex"))));
    files.push_back(fragment_shader_file(id(program->at("fragment"))));
  }
}

/// A pass with shaders but no uniforms fits both of the later schemas.
std::optional<SchemaSign> schema_of_pass(const Json& pass, ChainSchema expected) {
  if (pass.find("intarget") && (expected == ChainSchema::InTargets || !pass.find("output"))) {
    return SchemaSign{ChainSchema::InTargets, pass};
  }
  if (pass.find("program") &&
      (expected == ChainSchema::Programs || !pass.find("fragment_shader"))) {
    return SchemaSign{ChainSchema::Programs, pass};
  }
  if (!pass.find("fragment_shader")) return std::nullopt;
  const std::optional<Json> uniforms = pass.find("uniforms");
  if (!uniforms) return SchemaSign{std::max(expected, ChainSchema::LooseUniforms), pass};
  const bool is_list = uniforms->is(JsonKind::Array);
  return SchemaSign{is_list ? ChainSchema::LooseUniforms : ChainSchema::UniformBlocks, *uniforms};
}

std::vector<std::string> short_names(const std::vector<ResourceId>& ids) {
  std::vector<std::string> names(ids.size());
  std::ranges::transform(ids, names.begin(), &ResourceId::short_name);
  return names;
}

}  // namespace

const std::vector<std::string>& game_targets() {
  static const std::vector<std::string> names{
      "main", "translucent", "item_entity", "particles", "weather", "clouds", "entity_outline"};
  return names;
}

std::vector<std::string> game_targets_for(const ResourceId& effect, const GameRules& game) {
  const std::string name = effect.short_name();
  std::vector<std::string> targets = game_targets();
  if (name == "transparency" && game.has_layers) {
    std::erase(targets, "entity_outline");
  } else if (name == "entity_outline") {
    targets = {"main", "entity_outline"};
  } else if (!game.has_layers || std::ranges::count(vanilla_effects(game), name) > 0) {
    targets = {"main"};
  }
  return targets;
}

bool is_started_by_game(const ResourceId& effect, const GameRules& game) {
  return std::ranges::count(vanilla_effects(game), effect.short_name()) > 0;
}

bool has_end_of_frame(const PackStack& packs) {
  return packs.game().has_post_effect_command &&
         packs.origin_of(effect_file(end_of_frame_effect(), packs.game()));
}

ResourceId effect_file(const ResourceId& effect, const GameRules& game) {
  return effect.file(effect_folder_of(game), ".json");
}

Json read_shader_json(const PackStack& packs, const ResourceId& file,
                      const SourceLocation& wanted_at, const WarningSink& warn) {
  const PackFile text = packs.read(file, wanted_at, Limit::JsonBytes);
  const JsonRules strict = packs.game().has_shader_ids ? JsonRules::Game : JsonRules::GameMetadata;
  return parse_json(text.bytes, text.name,
                    packs.game().lenient_json ? JsonRules::GameLenient : strict, warn);
}

Reference program_part(const Json& name, std::string_view folder, const GameRules& game,
                       const WarningSink& warn) {
  if (game.has_shader_ids) return reference_in(name);
  ResourceId id = ResourceId::split(name.as_string());
  if (name.as_string().find(':') != std::string::npos) {
    warn({name.location(), "program-namespace",
          "before 1.21.2, only a mod loader takes a namespace here"});
  }
  id.path = std::filesystem::path(fmt::format("{}/{}", folder, id.path))
                .lexically_normal()
                .generic_string();
  return {ResourceId::parse(id.full_name(), name.location()), name.location()};
}

std::optional<SchemaSign> sign_of_other_schema(const Json& chain, ChainSchema expected) {
  const std::optional<Json> targets = chain.find("targets");
  if (targets && targets->is(JsonKind::Array) && expected != ChainSchema::InTargets) {
    return SchemaSign{ChainSchema::InTargets, *targets};
  }
  for (const Json& pass : chain.items_at("passes")) {
    std::optional<SchemaSign> sign = schema_of_pass(pass, expected);
    if (sign && sign->schema != expected) return sign;
  }
  return std::nullopt;
}

std::vector<ResourceId> shader_files_of(const PackStack& packs, const ResourceId& effect) {
  std::vector<ResourceId> files;
  try {
    if (const std::optional<Json> chain = read_quietly(packs, effect_file(effect, packs.game()))) {
      for (const Json& pass : chain->items_at("passes", Limit::Passes)) {
        add_files_of_pass(packs, pass, files);
      }
    }
  } catch (const InputError&) {
    return files;
  }
  return files;
}

std::vector<PackEntry> all_effects(const PackStack& packs) {
  std::vector<PackEntry> effects = packs.list(effect_folder_of(packs.game()), ".json");
  if (packs.game().chain_schema != ChainSchema::InTargets) return effects;
  // A pack that also serves later games keeps their programs in the same folder.
  std::erase_if(effects, [&](const PackEntry& entry) {
    const std::optional<Json> root = read_quietly(packs, effect_file(entry.id, packs.game()));
    return root && root->find("fragment") && !root->find("passes");
  });
  return effects;
}

std::vector<ResourceId> misplaced_effect_files(const PackStack& packs) {
  const std::string_view other_folder =
      effect_folder_of(packs.game()) == effect_folder ? old_effect_folder : effect_folder;
  std::vector<ResourceId> files;
  for (const auto& [effect, origin] : packs.list(other_folder, ".json")) {
    if (origin != Origin::Pack || packs.origin_of(effect_file(effect, packs.game())) == origin) {
      continue;
    }
    ResourceId file = effect.file(other_folder, ".json");
    const std::optional<Json> root = read_quietly(packs, file);
    if (root && root->find("passes")) files.push_back(std::move(file));
  }
  return files;
}

std::vector<ResourceId> pack_effects(const PackStack& packs) {
  std::vector<ResourceId> effects;
  for (const PackEntry& entry : all_effects(packs)) {
    if (entry.origin == Origin::Pack) effects.push_back(entry.id);
  }
  return effects;
}

std::optional<ResourceId> default_effect(const PackStack& packs) {
  const std::vector<ResourceId> own = pack_effects(packs);
  for (const std::string& name : vanilla_effects(packs.game())) {
    if (std::ranges::count(own, ResourceId{.path = name}) > 0) return ResourceId{.path = name};
  }
  if (own.size() == 1) return own.front();

  const auto is_replaced = [&](const ResourceId& file) {
    return packs.origin_of(file) == Origin::Pack;
  };
  for (const std::string& name : vanilla_effects(packs.game())) {
    ResourceId effect{.path = name};
    if (std::ranges::any_of(shader_files_of(packs, effect), is_replaced)) return effect;
  }
  if (own.empty() ||
      std::ranges::count(packs.list("shaders/core/", ""), Origin::Pack, &PackEntry::origin) > 0) {
    return std::nullopt;
  }
  throw InputError({}, "the game starts none of this pack's {} effects by itself", own.size())
      .with_hint("choose one with --effect: {}", quoted_list(short_names(own)));
}

void require_effect(const PackStack& packs, const ResourceId& effect,
                    const SourceLocation& location) {
  const ResourceId file = effect_file(effect, packs.game());
  if (packs.origin_of(file)) return;

  std::vector<ResourceId> known;
  for (const PackEntry& entry : all_effects(packs)) known.push_back(entry.id);
  const std::string name = effect.short_name();
  const auto namesake = std::ranges::find(known, effect.path, &ResourceId::path);
  const InputError missing(location, "no effect is named '{}'", name);
  if (namesake != known.end()) {
    throw missing.with_hint("did you mean '{}'?", namesake->short_name());
  }
  if (const auto reason = packs.why_unseen(file)) {
    throw missing.with_hint("{}", *reason);
  }
  throw missing.with_hint("{}", suggest(name, short_names(known)));
}

}  // namespace ingot
