#include "passes/items/model/models.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "passes/items/game_json.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

using ModelFiles = std::span<const ModelFile* const>;

constexpr int max_generated_layers = 5;

ResourceId model_file_of(const ResourceId& model) { return model.file("models/", ".json"); }

bool is_generated(const std::optional<Reference>& parent) {
  return parent && parent->id.is_vanilla() && parent->id.path == "builtin/generated";
}

/// "a -> b -> a".
std::string arrow_chain(const std::vector<std::string>& names, const std::string& last) {
  std::string text;
  for (const std::string& name : names) text += name + " -> ";
  return printable(text + last);
}

/// The value of a texture variable in the nearest model that sets it.
const Json* find_variable(std::string_view name, ModelFiles lineage) {
  for (const ModelFile* file : lineage) {
    if (const auto found = file->textures.find(name); found != file->textures.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

/// The fault is rarely in a shared parent, so it is reported in the model's own file.
SourceLocation place_to_blame(const Json& use, ModelFiles lineage) {
  const SourceLocation& own = lineage.front()->textures_location;
  return use.location().file == own.file ? use.location() : own;
}

InputError unset_variable(const Json& use, const std::string& name, ModelFiles lineage) {
  const InputError error(place_to_blame(use, lineage), "the texture variable '#{}' is not set",
                         printable(name));
  if (name == "missing") {
    return error.with_hint(
        "Blockbench writes this for a bare face: give it a texture, or delete it");
  }
  std::vector<std::string> known;
  for (const ModelFile* file : lineage) {
    for (const auto& variable : file->textures) known.push_back(variable.first);
  }
  const std::optional<std::string> nearest = closest_match(name, known);
  return error.with_hint("{}:{} uses it; {}", use.location().file, use.location().line,
                         nearest
                             ? fmt::format("the nearest that is set is '{}'", printable(*nearest))
                             : "add it to \"textures\"");
}

/// Follows variables from `name`, which `first_use` mentions, to an id.
Reference resolve_texture(std::string name, const Json& first_use, ModelFiles lineage) {
  std::vector<std::string> visited;
  for (const Json* use = &first_use;;) {
    if (name.starts_with('#')) name.erase(0, 1);
    if (std::ranges::find(visited, name) != visited.end()) {
      throw InputError(place_to_blame(*use, lineage), "texture variables form a cycle: {}",
                       arrow_chain(visited, name));
    }
    if (is_past_limit(Limit::ModelDepth, visited.size() + 1)) {
      throw limit_error(Limit::ModelDepth, visited.size() + 1, use->location(),
                        "this chain of texture variables");
    }
    const Json* value = find_variable(name, lineage);
    if (value == nullptr) throw unset_variable(*use, name, lineage);
    visited.push_back(std::exchange(name, value->as_string()));
    if (!name.starts_with('#')) return reference_in(*value);
    use = value;
  }
}

}  // namespace

const BakedModel& Models::baked(const Reference& model) {
  if (const auto known = baked_.find(model.id); known != baked_.end()) return known->second;
  const FloatEnvironment environment;
  const Lineage lineage = lineage_of(model, false);
  BakedModel result;
  const auto shaper =
      std::ranges::find_if(lineage, [](const ModelFile* file) { return file->faces.has_value(); });
  if (shaper != lineage.end()) {
    result.quads = bake_faces(*(*shaper)->faces, lineage);
  } else if (is_generated(lineage.back()->parent)) {
    result.quads = bake_layers(lineage, model);
  }
  for (const ModelFile* file : lineage | std::views::reverse) {
    for (std::size_t context = 0; context < display_context_count; ++context) {
      result.display[context] = file->display[context].value_or(result.display[context]);
    }
  }
  quads_held_ += result.quads.size();
  check_limit(Limit::ModelFaces, quads_held_, model.location, "with this model, what is in use");
  return baked_.emplace(model.id, std::move(result)).first->second;
}

void Models::check(const Reference& model) {
  if (!may_need_base(model)) baked(model);
}

bool Models::may_need_base(const Reference& model) {
  if (!assets_->packs().has_stand_in_base()) return false;
  const FloatEnvironment environment;
  const Lineage lineage = lineage_of(model, true);
  if (lineage.empty()) return true;
  if (lineage.back()->parent && !is_generated(lineage.back()->parent)) return true;
  return std::ranges::any_of(
      lineage, [&](const ModelFile* file) { return lacking_textures_.contains(file); });
}

const ModelFile& Models::file(const Reference& model) {
  if (const auto known = files_.find(model.id); known != files_.end()) return known->second;
  const PackFile json =
      assets_->packs().read(model_file_of(model.id), model.location, Limit::JsonBytes);
  const WarningSink& warn = assets_->warning_sink();
  const Json root = parse_json(json.bytes, json.name, JsonRules::GameMetadata, warn);
  const ModelFile& loaded =
      files_.emplace(model.id, parse_model_file(root, assets_->packs().game(), warn)).first->second;
  for (const auto& variable : loaded.textures) {
    const std::string id = variable.second.as_string();
    if (!id.starts_with('#') && is_missing_vanilla(texture_file(ResourceId::split(id)))) {
      lacking_textures_.insert(&loaded);
    }
  }
  return loaded;
}

Models::Lineage Models::lineage_of(const Reference& model, bool stop_at_missing_vanilla) {
  Lineage lineage;
  std::vector<std::string> names;
  for (const Reference* next = &model;;) {
    const std::string name = next->id.short_name();
    if (std::ranges::find(names, name) != names.end()) {
      throw InputError(next->location, "the parents form a cycle: {}", arrow_chain(names, name))
          .with_hint("remove this \"parent\", or point it at a model outside the cycle");
    }
    if (is_past_limit(Limit::ModelDepth, names.size() + 1)) {
      throw limit_error(Limit::ModelDepth, names.size() + 1, next->location,
                        fmt::format("the model '{}', with its ancestors,", names.front()));
    }
    if (stop_at_missing_vanilla && is_missing_vanilla(model_file_of(next->id))) return lineage;
    names.push_back(name);
    const ModelFile& current = *lineage.emplace_back(&file(*next));
    if (!current.parent || is_generated(current.parent)) return lineage;
    next = &*current.parent;
  }
}

Atlas& Models::atlas_of(const Reference& sprite) {
  if (!assets_->packs().game().has_items_atlas) return *atlas_;
  try {
    if (lone_atlases_.empty()) return items_atlas_.lists(sprite.id) ? items_atlas_ : *atlas_;
  } catch (const InputError& error) {
    if (error.kind() != ErrorKind::Unsupported) throw;
    assets_->warning_sink()({error.location(), "atlas-too-large",
                             "the items atlas is past Ingot's limits, so each of its sprites gets "
                             "a sheet of its own"});
  }
  Atlas& lone =
      lone_atlases_.try_emplace(sprite.id, *assets_, AtlasKind::Items, sprite.id).first->second;
  return lone.lists(sprite.id) ? lone : *atlas_;
}

Models::Material Models::material(const Reference& sprite, const Lineage& lineage) {
  Atlas* atlas = pick_ ? atlas_ : &atlas_of(sprite);
  const Sprite* shown = pick_ ? pick_(sprite) : &atlas->sprite(sprite);
  return {shown, atlas, std::ranges::any_of(lineage, [&](const ModelFile* file) {
            return file->translucent_sprites.contains(sprite.id);
          })};
}

bool Models::is_translucent(const Material& shown, const FaceShape& face) {
  if (!assets_->packs().game().sprite_picks_pipeline) return false;
  if (shown.forces_translucency) return true;
  return shows_translucency(
      face, translucent_texels_.try_emplace(shown.sprite, *shown.sprite->image).first->second);
}

std::vector<BakedQuad> Models::bake_faces(const std::vector<ModelFace>& faces,
                                          const Lineage& lineage) {
  std::map<std::string, Material> materials;
  std::vector<BakedQuad> quads;
  quads.reserve(faces.size());
  for (const ModelFace& face : faces) {
    const std::string variable = face.texture.as_string();
    Material& shown = materials[variable];
    if (shown.sprite == nullptr) {
      shown = material(resolve_texture(variable, face.texture, lineage), lineage);
    }
    if (shown.sprite == nullptr) continue;
    BakedQuad& quad = quads.emplace_back(bake_face(face.shape, *shown.sprite));
    quad.atlas = shown.atlas;
    quad.is_translucent = is_translucent(shown, face.shape);
    quad.tint_index = face.tint_index;
    quad.light_emission = face.light_emission;
    quad.cull_face = face.cull_face;
    quad.is_shaded = face.is_shaded;
  }
  return quads;
}

std::vector<BakedQuad> Models::bake_layers(const Lineage& lineage, const Reference& model) {
  std::vector<BakedQuad> quads;
  for (int layer = 0; layer < max_generated_layers; ++layer) {
    const std::string variable = fmt::format("layer{}", layer);
    const Json* value = find_variable(variable, lineage);
    if (value == nullptr) break;
    const Material shown = material(resolve_texture(variable, *value, lineage), lineage);
    if (shown.sprite == nullptr) continue;
    const bool is_blended = is_translucent(shown, {.uv = FaceUv{}});
    std::vector<BakedQuad>& slab = generated_layers_[shown.sprite];
    if (slab.empty()) slab = bake_generated_layer(*shown.sprite);
    for (BakedQuad quad : slab) {
      quad.tint_index = layer;
      quad.is_translucent = is_blended;
      quad.atlas = shown.atlas;
      quads.push_back(quad);
    }
  }
  if (quads.empty()) {
    assets_->warning_sink()(
        {model.location, "model-no-layer",
         fmt::format("the model '{}' is generated from its textures, but sets no \"layer0\"",
                     model.id.short_name())});
  }
  return quads;
}

bool Models::is_missing_vanilla(const ResourceId& file) const {
  return file.is_vanilla() && !assets_->packs().origin_of(file);
}

}  // namespace ingot
