#include "passes/pack/assets.hpp"

#include "passes/pack/json.hpp"
#include "passes/pack/png.hpp"
#include "passes/pack/png/chunks.hpp"
#include "passes/pack/shader_needs.hpp"
#include "raster/support/limits.hpp"

namespace ingot {

std::shared_ptr<const Shaders> Assets::shaders(const Reference& vertex, const Reference& fragment,
                                               const ShaderDefines& defines) {
  std::shared_ptr<const Shaders>& known = shaders_[{vertex.id, fragment.id, defines}];
  if (known) return known;
  const auto& vertex_stage = stage(vertex_shader_file(vertex.id), defines, vertex.location);
  const auto& fragment_stage = stage(fragment_shader_file(fragment.id), defines, fragment.location);
  // Once here, and at most once more among the stages.
  account_for(2 * (vertex_stage.text.size() + fragment_stage.text.size()), fragment.location);
  Shaders loaded{.glsl = ProgramSource{vertex_stage, fragment_stage}};
  // These games only log a failed link, so packs in wide use rest on drivers that allow this.
  if (packs_.game().chain_schema == ChainSchema::InTargets &&
      vertex.id.path.starts_with("program/") &&
      packs_.origin_of(vertex_shader_file(vertex.id)) != Origin::Pack &&
      packs_.origin_of(fragment_shader_file(fragment.id)) == Origin::Pack) {
    add_missing_varyings(*loaded.glsl, warn_);
  }
  loaded.native = built_in_.find(vertex.id, fragment.id, defines, *loaded.glsl);
  known = std::make_shared<const Shaders>(std::move(loaded));
  return known;
}

const PackTexture& Assets::texture(const Reference& file) {
  if (const auto known = textures_.find(file.id); known != textures_.end()) return known->second;
  const PackFile png = packs_.read(file.id, file.location);
  const PngChunks header = read_png_chunks(png.bytes, png.name);
  account_for(std::size_t{4} * header.width * header.height, file.location);
  PackTexture loaded{
      std::make_shared<const Texture>(decode_png(png.bytes, png.name, FirstRow::Top).texture)};
  if (const std::optional<PackFile> metadata = packs_.find_metadata_of(file.id)) {
    const Json root = parse_json(metadata->bytes, metadata->name, JsonRules::GameMetadata, warn_);
    root.warn_of_misspelt_keys({"texture"}, warn_);
    if (const std::optional<Json> section = root.find("texture")) {
      section->warn_of_misspelt_keys({"blur", "clamp"}, warn_);
      loaded.blur = section->flag("blur");
      loaded.clamp = section->flag("clamp");
    }
  }
  return textures_.emplace(file.id, std::move(loaded)).first->second;
}

const ShaderSource& Assets::stage(const ResourceId& file, const ShaderDefines& defines,
                                  const SourceLocation& wanted_at) {
  const auto known = stages_.find({file, defines});
  if (known != stages_.end()) return known->second;
  return stages_[{file, defines}] = preprocess_shader(packs_, file, defines, wanted_at, warn_);
}

void Assets::account_for(std::size_t bytes, const SourceLocation& wanted_at) {
  bytes_held_ += bytes;
  check_limit(Limit::AssetBytes, bytes_held_, wanted_at, "with this, what is in use");
}

}  // namespace ingot
