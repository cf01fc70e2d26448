#include "reference/check/resources.hpp"

#include <algorithm>

#include "passes/items/atlas/sources.hpp"
#include "passes/items/definition/definitions.hpp"
#include "passes/items/game_json.hpp"
#include "passes/world/font.hpp"
#include "raster/support/limits.hpp"

namespace ingot::check {
namespace {

constexpr int max_resource_faults = 1000;
/// The hint for a missing file takes a search of the whole pack.
constexpr int hinted_faults = 5;

class ResourceChecker {
 public:
  ResourceChecker(Assets& assets, FindingList& findings)
      : assets_(assets), packs_(assets.packs()), findings_(findings) {}

  void run() {
    if (packs_.game().has_atlas_files) check_atlases();
    if (packs_.game().has_item_definitions) check_items();
    check_models();
    check_fonts();
  }

 private:
  [[nodiscard]] std::vector<ResourceId> own(std::string_view folder) const {
    std::vector<ResourceId> ids;
    for (const PackEntry& entry : packs_.list(folder, ".json")) {
      if (entry.origin == Origin::Pack) ids.push_back(entry.id);
    }
    return ids;
  }

  /// Whether it went well.
  bool attempt(std::string_view code, Severity severity, const auto& action) {
    if (faults_ > max_resource_faults) return false;
    try {
      action();
      return true;
    } catch (const InputError& error) {
      // The stand-in lacks most of the game's fonts.
      if (error.kind() == ErrorKind::NeedsBase) return false;
      const Occasion occasion{.game = packs_.game().name, .worst = severity};
      findings_.add(error, code, occasion);
      if (++faults_ > max_resource_faults) {
        findings_.add(
            {.severity = Severity::Warning,
             .code = "too-many-faults",
             .message = fmt::format("after {} faults in items, models, atlases and fonts, "
                                    "the rest of them are not checked",
                                    max_resource_faults)},
            occasion);
      }
      return false;
    }
  }

  /// Nothing if it is no JSON at all, which is the one fault that is sure to lose the whole file.
  std::optional<Json> read(const ResourceId& file, std::string_view code, Severity severity) {
    std::optional<Json> root;
    attempt(code, severity, [&] {
      const PackFile text = packs_.read(file, {}, Limit::JsonBytes);
      root = parse_json(text.bytes, text.name, JsonRules::GameMetadata, assets_.warning_sink());
    });
    return root;
  }

  void check_atlases() {
    for (const ResourceId& id : own("atlases/")) {
      const std::optional<Json> root = read(id.file("atlases/", ".json"), "atlas", Severity::Error);
      std::vector<Json> sources;
      if (root) attempt("atlas", Severity::Warning, [&] { sources = root->at("sources").items(); });
      for (const Json& source : sources) {
        attempt("atlas", Severity::Warning, [&] {
          if (short_id_in(source.at("type")) != "single") return;
          const Reference picture = reference_in(source.at("resource"));
          require_file({texture_file(picture.id), picture.location});
        });
      }
    }
  }

  void check_items() {
    Atlas unused(assets_);
    ItemDefinitions definitions(assets_, unused);
    for (const ResourceId& id : own("items/")) {
      const std::optional<Json> root = read(id.file("items/", ".json"), "item", Severity::Error);
      std::vector<Reference> models;
      if (root) attempt("item", Severity::Warning, [&] { models = definitions.models_in(*root); });
      for (const Reference& model : models) {
        attempt("item", Severity::Warning, [&] { require_model(model); });
      }
    }
  }

  /// Each file alone: baking them would decode every texture, and packs have tens of thousands.
  void check_models() {
    for (const ResourceId& id : own("models/")) {
      const std::optional<Json> root =
          read(id.file("models/", ".json"), "model", Severity::Warning);
      if (!root) continue;
      attempt("model", Severity::Warning, [&] {
        const ModelFile file = parse_model_file(*root, packs_.game(), assets_.warning_sink());
        if (file.parent && !file.parent->id.path.starts_with("builtin/"))
          require_model(*file.parent);
        for (const auto& [variable, value] : file.textures) {
          if (!value.as_string().starts_with('#')) require_sprite(reference_in(value));
        }
      });
    }
  }

  void require_model(const Reference& model) const {
    require_file({model.id.file("models/", ".json"), model.location});
  }

  void require_sprite(const Reference& sprite) {
    const GameVersion& game = packs_.game();
    if (!game.has_atlas_files) {
      require_file({texture_file(sprite.id), sprite.location});
      return;
    }
    if (atlases_.empty()) {
      // A list that does not load stays empty, and is reported once.
      atlases_.resize(game.has_items_atlas ? 2 : 1);
      atlases_[0] = list_sprite_sources(assets_, AtlasKind::Blocks);
      if (game.has_items_atlas) atlases_[1] = list_sprite_sources(assets_, AtlasKind::Items);
    }
    const auto may_have = [&](const SpriteSources& atlas) {
      return atlas.sprites.empty() || atlas.sprites.contains(sprite.id) ||
             atlas.unstitched.contains(sprite.id);
    };
    // The stand-in's atlases lack the game's single sprites.
    const bool may_be_games = sprite.id.is_vanilla() && packs_.has_stand_in_base() &&
                              packs_.origin_of(texture_file(sprite.id)) != Origin::Pack;
    if (may_be_games || sprite.id.path == "missingno" || std::ranges::any_of(atlases_, may_have))
      return;
    require_file({texture_file(sprite.id), sprite.location});
    reject_sprite(sprite, atlases_[0], packs_);
  }

  void check_fonts() {
    for (const ResourceId& id : own("font/")) {
      const std::optional<Json> root = read(id.file("font/", ".json"), "font", Severity::Error);
      if (!root || !attempt("font", Severity::Warning, [&] { return Font(assets_, {id}); }))
        continue;
      for (const Json& provider : root->items_at("providers")) {
        attempt("font", Severity::Warning, [&] {
          if (provider.at("type").as_string() != "bitmap") return;
          const Reference picture = reference_in(provider.at("file"));
          require_file({picture.id.file("textures/", ""), picture.location});
        });
      }
    }
  }

  void require_file(const Reference& file) const {
    if (packs_.origin_of(file.id) || (file.id.is_vanilla() && packs_.has_stand_in_base())) return;
    // This throws, with the likeliest fix.
    if (faults_ < hinted_faults) static_cast<void>(packs_.read(file.id, file.location));
    throw InputError(file.location, "no pack has assets/{}/{}", file.id.name_space, file.id.path);
  }

  Assets& assets_;
  const PackStack& packs_;
  FindingList& findings_;
  std::vector<SpriteSources> atlases_;
  int faults_ = 0;
};

}  // namespace

void check_resources(Assets& assets, FindingList& findings) {
  ResourceChecker(assets, findings).run();
}

}  // namespace ingot::check
