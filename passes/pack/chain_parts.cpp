#include "passes/pack/chain_parts.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "passes/pack/effects.hpp"
#include "passes/pack/game_uniforms.hpp"
#include "passes/pack/missing_texture.hpp"
#include "raster/numerics.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

ChainInput filtered_input(ChainInput input, bool is_bilinear) {
  input.state.min_filter = input.state.mag_filter = is_bilinear ? Filter::Linear : Filter::Nearest;
  return input;
}

/// Roughly.
std::size_t size_in_bytes(const ProgramFile& program) {
  constexpr std::size_t entry_bytes = 16;
  std::size_t size = 0;
  for (const auto& [name, value] : program.defines)
    size += entry_bytes + name.size() + value.size();
  for (const std::string& sampler : program.samplers) size += entry_bytes + sampler.size();
  for (const ProgramUniform& uniform : program.uniforms) {
    size += entry_bytes + uniform.name.size() + sizeof(std::uint32_t) * uniform.words.size();
  }
  return size;
}

/// Packs that generate a texture in a build step are often tried without it. From 1.21.2 the game
/// runs them with its missing texture, and so does Ingot for an effect that the game starts
/// unasked.
PackTexture effect_texture(const Reference& file, Assets& assets, const PostChain& chain) {
  if (assets.packs().origin_of(file.id) || chain.game.chain_schema == ChainSchema::InTargets ||
      !is_started_by_game(chain.id, chain.game) || assets.packs().why_unseen(file.id)) {
    return assets.texture(file);
  }
  assets.warning_sink()(
      {file.location, missing_texture_code,
       fmt::format("no pack has assets/{}/{}, so it is the game's magenta and black",
                   file.id.name_space, file.id.path)});
  static const auto missing = std::make_shared<const Texture>(missing_texture());
  return {missing};
}

}  // namespace

ChainTarget sized_target(const ResourceId& id, const Json& json) {
  ChainTarget target{.id = id};
  if (const auto width = json.find("width")) target.width = width->as_int(1, max_texture_side);
  if (const auto height = json.find("height")) target.height = height->as_int(1, max_texture_side);
  check_target_size(json.location(), "a target", target.width.value_or(1),
                    target.height.value_or(1));
  return target;
}

ChainInput target_input(std::string sampler, TargetImage image, bool is_bilinear,
                        const GameRules& game) {
  // Older games set the filter of the colour image only.
  const bool takes_filter = !image.depth || game.sampler_per_input;
  return filtered_input({std::move(sampler), std::move(image)}, is_bilinear && takes_filter);
}

ChainInput texture_input(std::string sampler, const Reference& name, bool is_bilinear,
                         Assets& assets, const PostChain& chain) {
  const PackTexture texture =
      effect_texture({name.id.file("textures/effect/", ".png"), name.location}, assets, chain);
  ChainInput input{std::move(sampler), texture.texture};
  if (!texture.clamp && !assets.packs().game().sampler_per_input) {
    input.state.wrap_s = input.state.wrap_t = Wrap::Repeat;
  }
  return filtered_input(std::move(input), is_bilinear);
}

std::string next_pass_name(const PostChain& chain, const ResourceId& shader,
                           const ResourceId& output) {
  return fmt::format("{}/{} {} -> {}", chain.id.short_name(), chain.passes.size(),
                     shader.short_name(), output.short_name());
}

const ShaderNeeds& PassPrograms::needs_of(const ChainPass& pass) {
  const auto [known, is_new] = needs_.try_emplace(pass.shaders.get());
  if (is_new) known->second = find_shader_needs(pass.shaders->glsl.value());
  const ShaderNeeds& needs = known->second;
  for (const auto* names : {&needs.samplers, &needs.blocks, &needs.loose}) {
    for (const std::string& name : *names) count_copy(name.size() + 8, pass);
  }
  return needs;
}

bool PassPrograms::mentions(const Shaders& shaders, const std::string& word) {
  const auto [known, is_new] = mentions_.try_emplace({&shaders, word});
  if (is_new) {
    known->second = shaders.glsl->vertex.text.find(word) != std::string::npos ||
                    shaders.glsl->fragment.text.find(word) != std::string::npos;
  }
  return known->second;
}

void PassPrograms::count_copy(std::size_t bytes, const ChainPass& pass) {
  copied_bytes_ += bytes;
  check_limit(Limit::JsonBytes, copied_bytes_, pass.location,
              "with the uniforms of each pass's program, the effect");
}

const ProgramFile& PassPrograms::file(const Reference& program) {
  const auto known = files_.find(program.id);
  if (known != files_.end()) return known->second;
  return files_.emplace(program.id, load_program_file(*assets_, program)).first->second;
}

std::vector<ProgramUniform> PassPrograms::bind(const ProgramFile& program, ChainPass& pass) {
  count_copy(size_in_bytes(program), pass);
  pass.shaders = assets_->shaders(program.vertex, program.fragment, program.defines);
  pass.blend = program.blend;
  const ShaderNeeds& needs = needs_of(pass);
  std::erase_if(pass.inputs, [&](const ChainInput& input) {
    return std::ranges::count(program.samplers, input.sampler) == 0 ||
           !mentions(*pass.shaders, input.sampler);
  });

  // A sampler that is never set reads texture unit 0, which goes to the first that is in use.
  const auto first = std::ranges::find_if(
      program.samplers, [&](const std::string& name) { return needs.samplers.contains(name); });
  std::optional<ChainInput> unit_zero;
  for (const ChainInput& input : pass.inputs) {
    if (first != program.samplers.end() && input.sampler == *first) unit_zero = input;
  }
  for (const std::string& sampler : needs.samplers) {
    if (std::ranges::count(pass.inputs, sampler, &ChainInput::sampler) > 0) continue;
    const bool is_listed = std::ranges::count(program.samplers, sampler) > 0;
    assets_->warning_sink()(
        {is_listed ? pass.location : program.location, "chain-missing-input",
         fmt::format("the shaders read '{}', but {}, so it {}", sampler,
                     is_listed ? "this pass has no such input" : R"("samplers" does not list it)",
                     unit_zero ? fmt::format("reads the same as '{}'", *first) : "is black")});
    if (unit_zero) pass.inputs.push_back({sampler, unit_zero->image, unit_zero->state});
  }
  return settable_uniforms(program.uniforms, needs, assets_->warning_sink());
}

LooseUniforms::LooseUniforms(ChainPass& pass, std::vector<ProgramUniform> listed)
    : pass_(&pass), listed_(std::move(listed)) {
  for (const ProgramUniform& uniform : listed_) pass.uniforms[uniform.name] = uniform.words;
}

void LooseUniforms::set(const std::string& name, std::span<const float> values) {
  const auto uniform = std::ranges::find(listed_, name, &ProgramUniform::name);
  if (uniform == listed_.end() || values.empty()) return;
  std::vector<std::uint32_t>& words = pass_->uniforms[name];
  for (std::size_t i = 0; i < std::min(words.size(), values.size()); ++i) {
    words[i] = uniform->word_of(values[i]);
  }
  std::erase_if(pass_->frame_uniforms,
                [&](const FrameUniform& earlier) { return earlier.name == name; });
}

void LooseUniforms::supply(const FrameUniform& uniform) {
  if (pass_->uniforms.contains(uniform.name)) pass_->frame_uniforms.push_back(uniform);
}

void LooseUniforms::supply_size(const std::string& name, const ChainInput& input,
                                const Json& json) {
  if (const auto* image = std::get_if<TargetImage>(&input.image)) {
    supply({name, FrameUniform::Source::TargetSize, image->target});
  } else {
    set(name, std::array{static_cast<float>(json.at("width").as_int()),
                         static_cast<float>(json.at("height").as_int())});
  }
}

void LooseUniforms::supply_menu_blur(const PostChain& chain) {
  if (chain.game.has_menu_blur && chain.id == ResourceId{.path = "blur"}) {
    set("Radius", std::array{static_cast<float>(menu_blur_radius)});
  }
}

void LooseUniforms::warn_of_unset(const ShaderNeeds& needs, const WarningSink& warn) const {
  for (const std::string& name : needs.loose) {
    if (pass_->uniforms.contains(name)) continue;
    warn({pass_->location, "chain-missing-uniform",
          fmt::format(
              R"(the shaders read '{}', but no "uniforms" lists it with its type, so it is zero)",
              name)});
  }
}

std::vector<float> uniform_values(const Json& uniform) {
  std::vector<float> values;
  for (const Json& value : uniform.items_at("values")) values.push_back(value.as_float());
  if (values.size() > 4) {
    throw uniform.at("values").error("there are {}; the game takes at most 4", values.size());
  }
  return values;
}

void mark_clears_and_feedback(PostChain& chain) {
  std::set<ResourceId> written;
  std::set<ResourceId> read_first;
  std::map<ResourceId, std::size_t> last_depth_read;
  for (std::size_t index = 0; index < chain.passes.size(); ++index) {
    const ChainPass& pass = chain.passes[index];
    // The clear comes before the reads.
    written.insert(pass.output);
    for (const ChainInput& input : pass.inputs) {
      const auto* image = std::get_if<TargetImage>(&input.image);
      if (image && !written.contains(image->target)) read_first.insert(image->target);
      if (image && image->depth) last_depth_read[image->target] = index;
    }
  }

  std::set<ResourceId> lasting;
  std::set<ResourceId> blank;
  for (ChainTarget& target : chain.targets) {
    target.persistent = read_first.contains(target.id) && written.contains(target.id);
    (target.persistent ? lasting : blank).insert(target.id);
  }
  // The other chains run with the depth test off, and that stops depth writes too.
  const bool tests_depth = chain.id == ResourceId{.path = "transparency"};
  for (std::size_t index = 0; index < chain.passes.size(); ++index) {
    ChainPass& pass = chain.passes[index];
    const auto read = last_depth_read.find(pass.output);
    const bool depth_matters =
        read != last_depth_read.end() && (read->second >= index || lasting.contains(pass.output));
    pass.clears_color = blank.erase(pass.output) == 0;
    pass.clears_depth = depth_matters && pass.clears_color;
    pass.writes_depth = depth_matters && tests_depth;
  }
}

}  // namespace ingot
