#include "reference/check/resources.hpp"

#include <set>

#include "passes/items/atlas/sources.hpp"
#include "passes/items/definition/definitions.hpp"
#include "passes/items/game_json.hpp"
#include "passes/world/font.hpp"

namespace ingot::check {
namespace {

/// The hint for each missing file takes a search of the packs.
constexpr int max_resource_faults = 200;

class ResourceChecker {
 public:
  ResourceChecker(Assets& assets, FindingList& findings)
      : assets_(assets), packs_(assets.packs()), findings_(findings), atlas_(assets) {}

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
      // The stand-in lacks nearly all of the game's models, textures and fonts.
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
      const PackFile text = packs_.read(file, {}, max_json_bytes);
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
    ItemDefinitions definitions(assets_, atlas_);
    for (const ResourceId& id : own("items/")) {
      if (!read(id.file("items/", ".json"), "item", Severity::Error)) continue;
      attempt("item", Severity::Warning, [&] { definitions.check({id}); });
    }
  }

  void check_models() {
    std::vector<Reference> loaded;
    std::set<ResourceId> parents;
    for (const ResourceId& id : own("models/")) {
      const std::optional<Json> root =
          read(id.file("models/", ".json"), "model", Severity::Warning);
      if (!root) continue;
      attempt("model", Severity::Warning, [&] {
        const ModelFile file =
            parse_model_file(*root, assets_.packs().game(), assets_.warning_sink());
        if (file.parent) parents.insert(file.parent->id);
        // One that sets no texture is a template, perhaps for the game's own models.
        if (!file.textures.empty()) loaded.push_back({id, root->location()});
      });
    }
    Models models(assets_, atlas_);
    for (const Reference& model : loaded) {
      if (parents.contains(model.id)) continue;
      attempt("model", Severity::Warning, [&] { models.check(model); });
    }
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
    static_cast<void>(packs_.read(file.id, file.location));
  }

  Assets& assets_;
  const PackStack& packs_;
  FindingList& findings_;
  Atlas atlas_;
  int faults_ = 0;
};

}  // namespace

void check_resources(Assets& assets, FindingList& findings) {
  ResourceChecker(assets, findings).run();
}

}  // namespace ingot::check
