#include "passes/pack/effects.hpp"

#include <algorithm>

#include "passes/pack/json.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

constexpr std::string_view effect_folder = "post_effect/";
constexpr std::string_view old_effect_folder = "shaders/post/";

/// Those that the game starts by itself, the most often seen first.
std::vector<std::string> vanilla_effects(const GameRules& game) {
  std::vector<std::string> names{"entity_outline", "blur", "creeper", "invert", "spider"};
  if (game.has_layers) names.insert(names.begin(), "transparency");
  if (game.has_post_effect_command) names.insert(names.begin(), "end_of_frame");
  return names;
}

Json read_quietly(const PackStack& packs, const ResourceId& file) {
  const PackFile text = packs.read(file, {}, max_json_bytes);
  return parse_json(text.bytes, text.name, JsonRules::Game);
}

/// Until 1.21.4 that folder also held programs, which have no passes.
void refuse_old_effect(const PackStack& packs, const ResourceId& effect) {
  const ResourceId file = effect.file(old_effect_folder, ".json");
  if (packs.origin_of(file) != Origin::Pack) return;
  const Json chain = read_quietly(packs, file);
  if (!chain.find("passes")) return;
  throw chain.error("this chain is for games up to 1.21.1, which are not supported")
      .with_hint("port it to assets/{}/{}, in the schema of {}", effect.name_space,
                 effect_file(effect).path, packs.game().name);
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

bool has_end_of_frame(const PackStack& packs) {
  return packs.game().has_post_effect_command &&
         packs.origin_of(effect_file(end_of_frame_effect()));
}

ResourceId effect_file(const ResourceId& effect) { return effect.file(effect_folder, ".json"); }

std::vector<ResourceId> shader_files_of(const PackStack& packs, const ResourceId& effect) {
  std::vector<ResourceId> files;
  try {
    for (const Json& pass : read_quietly(packs, effect_file(effect)).items_at("passes")) {
      const auto id = [&](const char* key) { return ResourceId::parse(pass.at(key).as_string()); };
      files.push_back(vertex_shader_file(id("vertex_shader")));
      files.push_back(fragment_shader_file(id("fragment_shader")));
    }
  } catch (const InputError&) {
    return files;
  }
  return files;
}

std::vector<ResourceId> pack_effects(const PackStack& packs) {
  std::vector<ResourceId> effects;
  for (const PackEntry& entry : packs.list(effect_folder, ".json")) {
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
  if (own.size() > 1) {
    throw InputError({}, "the game starts none of this pack's {} effects by itself", own.size())
        .with_hint("choose one with --effect: {}", quoted_list(short_names(own)));
  }

  for (const PackEntry& old : packs.list(old_effect_folder, ".json")) {
    refuse_old_effect(packs, old.id);
  }
  const auto is_replaced = [&](const ResourceId& file) {
    return packs.origin_of(file) == Origin::Pack;
  };
  for (const std::string& name : vanilla_effects(packs.game())) {
    ResourceId effect{.path = name};
    if (std::ranges::any_of(shader_files_of(packs, effect), is_replaced)) return effect;
  }
  return std::nullopt;
}

void require_effect(const PackStack& packs, const ResourceId& effect,
                    const SourceLocation& location) {
  const std::optional<Origin> origin = packs.origin_of(effect_file(effect));
  if (origin != Origin::Pack) refuse_old_effect(packs, effect);
  if (origin) return;

  std::vector<ResourceId> known;
  for (const PackEntry& entry : packs.list(effect_folder, ".json")) known.push_back(entry.id);
  const std::string name = effect.short_name();
  const auto namesake = std::ranges::find(known, effect.path, &ResourceId::path);
  const InputError missing(location, "no effect is named '{}'", name);
  if (namesake != known.end()) {
    throw missing.with_hint("did you mean '{}'?", namesake->short_name());
  }
  if (const auto reason = packs.why_unseen(effect_file(effect))) {
    throw missing.with_hint("{}", *reason);
  }
  throw missing.with_hint("{}", suggest(name, short_names(known)));
}

}  // namespace ingot
