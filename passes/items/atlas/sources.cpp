#include "passes/items/atlas/sources.hpp"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "passes/items/game_json.hpp"
#include "passes/pack/pattern.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

class SourceReader {
 public:
  explicit SourceReader(const PackStack& packs) : packs_(&packs) {}

  void read(const Json& source) {
    const std::string type = short_id_in(source.at("type"));
    if (type == "directory") {
      add_directory(source);
    } else if (type == "single") {
      add_single(source);
    } else if (type == "filter") {
      filter(source);
    } else if (type == "paletted_permutations") {
      add_permutations(source);
    } else if (type == "unstitch") {
      for (const Json& region : source.items_at("regions")) {
        const ResourceId sprite = reference_in(region.at("sprite")).id;
        sources_.sprites.erase(sprite);
        sources_.unstitched.insert_or_assign(sprite, source);
      }
    } else if (!sources_.unknown_type) {
      sources_.unknown_type = source.at("type");
    }
  }

  /// Games without atlas files take whatever the models name. Those of the base name nearly all of
  /// its blocks and items.
  void add_textures_of_models() {
    const Json folders = parse_json(
        R"([{"source": "block", "prefix": "block/"}, {"source": "item", "prefix": "item/"}])",
        "the blocks atlas");
    for (const Json& folder : folders.items()) add_directory(folder);
    for (const PackEntry& model : packs_->list("models/", ".json")) {
      if (model.origin != Origin::Pack) continue;
      try {
        add_textures_of(packs_->read(model.id.file("models/", ".json"), {}, Limit::JsonBytes));
      } catch (const InputError&) {
        // It is reported if an item shows it.
        continue;
      }
    }
  }

  SpriteSources finish() && { return std::move(sources_); }

 private:
  void count_steps(std::size_t steps, const Json& source) {
    steps_ += steps;
    if (!is_past_limit(Limit::AtlasSteps, steps_)) return;
    throw limit_error(Limit::AtlasSteps, steps_, source.location(), "adding and filtering sprites");
  }

  void add(const ResourceId& sprite, SpriteFiles files) {
    count_steps(1, files.source);
    sources_.sprites.insert_or_assign(sprite, std::move(files));
  }

  void add_directory(const Json& source) {
    std::string folder = "textures/" + source.at("source").as_string();
    if (!folder.ends_with('/')) folder += '/';
    const std::string prefix = source.at("prefix").as_string();
    const auto [listed, is_new] = pictures_in_.try_emplace(folder);
    if (is_new) listed->second = packs_->list(folder, ".png");
    for (const PackEntry& entry : listed->second) {
      add(entry.id.file(prefix, ""), {.picture = entry.id.file(folder, ".png"), .source = source});
    }
  }

  void add_single(const Json& source) {
    const Json resource = source.at("resource");
    const ResourceId sprite = reference_in(source.find("sprite").value_or(resource)).id;
    const ResourceId picture = texture_file(reference_in(resource).id);
    // A missing file replaces nothing. Otherwise it stays, to be named if a model wants it.
    if (!packs_->origin_of(picture) && sources_.sprites.contains(sprite)) return;
    add(sprite, {.picture = picture, .source = resource});
  }

  void add_textures_of(const PackFile& model) {
    const std::optional<Json> textures =
        parse_json(model.bytes, model.name, JsonRules::GameMetadata).find("textures");
    if (!textures) return;
    for (const JsonMember& variable : textures->members()) {
      if (variable.value.as_string().starts_with('#')) continue;
      const ResourceId sprite = reference_in(variable.value).id;
      add(sprite, {.picture = texture_file(sprite), .source = variable.value});
    }
  }

  void add_permutations(const Json& source) {
    const ResourceId key = texture_file(reference_in(source.at("palette_key")).id);
    const std::optional<Json> separator = source.find("separator");
    const std::vector<Json> textures = source.at("textures").items();
    for (const JsonMember& permutation : source.at("permutations").members()) {
      const ResourceId colors = texture_file(reference_in(permutation.value).id);
      const std::string suffix = (separator ? separator->as_string() : "_") + permutation.key;
      for (const Json& texture : textures) {
        const ResourceId id = reference_in(texture).id;
        add(id.file("", suffix), {texture_file(id), {{key, colors}}, source});
      }
    }
  }

  void filter(const Json& source) {
    const auto pattern_at = [&](std::string_view key) {
      const std::optional<Json> text = source.at("pattern").find(key);
      return text ? std::optional<Pattern>(std::in_place, *text) : std::nullopt;
    };
    const std::optional<Pattern> name_space = pattern_at("namespace");
    const std::optional<Pattern> path = pattern_at("path");
    count_steps(sources_.sprites.size(), source);
    std::erase_if(sources_.sprites, [&](const auto& entry) {
      const ResourceId& sprite = entry.first;
      const bool matches =
          (!name_space || name_space->is_found_in(sprite.name_space, pattern_steps_)) &&
          (!path || path->is_found_in(sprite.path, pattern_steps_));
      if (matches) sources_.filtered.insert_or_assign(sprite, source);
      return matches;
    });
  }

  const PackStack* packs_;
  SpriteSources sources_;
  /// By folder. Its other files are not counted as steps, so it must not be searched twice.
  std::map<std::string, std::vector<PackEntry>> pictures_in_;
  std::size_t steps_ = 0;
  std::uint64_t pattern_steps_ = 0;
};

}  // namespace

SpriteSources list_sprite_sources(const Assets& assets, AtlasKind kind) {
  SourceReader reader(assets.packs());
  if (!assets.packs().game().has_atlas_files) {
    reader.add_textures_of_models();
    return std::move(reader).finish();
  }
  const ResourceId list{.path = kind == AtlasKind::Items ? "atlases/items.json"
                                                         : "atlases/blocks.json"};
  for (const PackFile& file : assets.packs().read_all(list, Limit::JsonBytes)) {
    const Json root = parse_json(file.bytes, file.name, JsonRules::Game, assets.warning_sink());
    for (const Json& source : root.at("sources").items()) reader.read(source);
  }
  return std::move(reader).finish();
}

void reject_sprite(const Reference& sprite, const SpriteSources& sources, const PackStack& packs) {
  if (const auto listed = sources.sprites.find(sprite.id); listed != sources.sprites.end()) {
    for (const ResourceId& file : listed->second.all()) {
      static_cast<void>(packs.read(file, listed->second.source.location()));
    }
  }
  const std::string name = sprite.id.short_name();
  if (const auto source = sources.unstitched.find(sprite.id); source != sources.unstitched.end()) {
    throw source->second
        .error("'{}' comes from an unstitch source, which Ingot does not support", name)
        .with_hint("save that region as a picture of its own")
        .with_kind(ErrorKind::Unsupported);
  }
  const InputError absent(sprite.location, "'{}' is not in the blocks atlas{}", name,
                          packs.game().has_items_atlas ? " or the items atlas" : "");
  if (const auto source = sources.filtered.find(sprite.id); source != sources.filtered.end()) {
    const SourceLocation filter = source->second.location();
    throw absent.with_hint("the filter at {}:{} removes it", filter.file, filter.line);
  }
  if (sources.unknown_type) {
    const std::vector<std::string> types{"directory", "single", "filter", "paletted_permutations"};
    const std::string type = short_id_in(*sources.unknown_type);
    throw sources.unknown_type
        ->error("unknown source type '{}', and no other source gives '{}'", printable(type), name)
        .with_hint("{}", suggest(type, types));
  }
  // If there is no such file, this throws with the nearest match.
  static_cast<void>(packs.read(texture_file(sprite.id), sprite.location));
  throw absent.with_hint(
      "move the picture under textures/item/, or add "
      R"({{"type": "single", "resource": "{}"}} to "sources" in assets/minecraft/atlases/blocks.json)",
      name);
}

}  // namespace ingot
