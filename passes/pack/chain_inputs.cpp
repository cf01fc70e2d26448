// Reads the schemas of post_effect/, whose passes have "inputs" and an "output".
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "passes/pack/chain_parts.hpp"
#include "passes/pack/chain_values.hpp"
#include "passes/pack/effects.hpp"
#include "passes/pack/game_uniforms.hpp"
#include "passes/pack/json_reference.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// The loose uniforms that the game gives to any shader, with their types.
constexpr auto shared_loose_uniforms = std::to_array<std::pair<const char*, const char*>>({
    {"ProjMat", "matrix4x4"},
    {"ModelViewMat", "matrix4x4"},
    {"TextureMat", "matrix4x4"},
    {"ScreenSize", "vec2"},
    {"GameTime", "float"},
    {"ColorModulator", "vec4"},
    {"GlintAlpha", "float"},
    {"FogStart", "float"},
    {"FogEnd", "float"},
    {"FogColor", "vec4"},
    {"FogShape", "int"},
    {"Light0_Direction", "vec3"},
    {"Light1_Direction", "vec3"},
});

std::string size_uniform_of(const Json& input) {
  return input.at("sampler_name").as_string() + "Size";
}

class InputsReader {
 public:
  InputsReader(Assets& assets, PostChain& chain)
      : assets_(assets), warn_(assets.warning_sink()), chain_(chain), programs_(assets) {}

  void add_target(const JsonMember& member) {
    const Json& json = member.value;
    const ResourceId id = ResourceId::parse(member.key, member.key_location);
    if (!declared_.insert(id).second) {
      throw InputError(member.key_location, "the target '{}' is declared twice", id.full_name())
          .with_hint("a name without a namespace is in 'minecraft:'; keep one of them");
    }
    json.warn_of_misspelt_keys({"width", "height", "persistent", "clear_color"}, warn_);
    ChainTarget target = sized_target(id, json);
    std::optional<Json> color;
    if (chain_.game.chain_schema == ChainSchema::UniformBlocks) {
      target.persistent = json.flag("persistent");
      color = json.find("clear_color");
    } else if (!target.width || !target.height) {
      // These games take a size only as a whole.
      target.width = target.height = std::nullopt;
    }
    if (color) target.clear_color = parse_clear_color(*color, warn_);
    if (!target.persistent && !color && !chain_.game.passes_clear) still_blank_.insert(id);
    chain_.targets.push_back(std::move(target));
  }

  void add_pass(const Json& json) {
    json.warn_of_misspelt_keys({"vertex_shader", "fragment_shader", "inputs", "output", "uniforms"},
                               warn_);
    const ChainSchema schema = chain_.game.chain_schema;
    const Reference named =
        reference_in(json.at(schema == ChainSchema::Programs ? "program" : "fragment_shader"));
    ChainPass pass{.output = parse_target(json.at("output")), .location = json.location()};
    pass.name = next_pass_name(chain_, named.id, pass.output);
    add_inputs(json, pass);
    still_blank_.erase(pass.output);

    const std::vector<ChainInput> inputs = pass.inputs;
    if (schema == ChainSchema::Programs) {
      set_loose_uniforms(json, inputs, programs_.bind(programs_.file(named), pass), pass);
    } else {
      const std::optional<Json> blocks = json.find("uniforms");
      if (blocks && schema == ChainSchema::UniformBlocks) {
        pass.uniforms = parse_uniform_blocks(*blocks, chain_.game, warn_);
      }
      pass.shaders = assets_.shaders(reference_in(json.at("vertex_shader")), named);
      if (schema == ChainSchema::LooseUniforms) {
        set_loose_uniforms(json, inputs, loose_uniforms_of(json, pass), pass);
      }
      check_needs(pass);
    }
    chain_.passes.push_back(std::move(pass));
  }

 private:
  [[nodiscard]] ResourceId parse_target(const Json& name) const {
    ResourceId id = reference_in(name).id;
    std::vector<std::string> known = game_targets_for(chain_.id, chain_.game);
    if (declared_.contains(id) || std::ranges::count(known, id.short_name()) > 0) return id;
    if (std::ranges::count(game_targets(), id.short_name()) > 0) {
      throw name
          .error("the game does not give the target '{}' to the effect '{}'", id.short_name(),
                 chain_.id.short_name())
          .with_hint("it may use {}, and its own targets", quoted_list(known));
    }
    for (const ResourceId& own : declared_) known.push_back(own.short_name());
    throw name.error("no target is named '{}'", name.as_string())
        .with_hint("{}{}", suggest(id.short_name(), known),
                   closest_match(id.short_name(), known) ? "" : R"(; declare others in "targets")");
  }

  ChainInput parse_input(const Json& json) {
    json.warn_of_misspelt_keys(
        {"sampler_name", "target", "use_depth_buffer", "bilinear", "location", "width", "height"},
        warn_);
    std::string sampler = json.at("sampler_name").as_string() + "Sampler";
    const bool is_bilinear = json.flag("bilinear");
    const bool names_target = json.find("target").has_value();
    const bool names_texture = json.find("location").has_value();
    if (names_target && names_texture && json.find("width") && json.find("height")) {
      throw json.error("an input cannot be both a target and a texture")
          .with_hint(R"(remove "target" or "location")");
    }
    if (names_texture && !names_target) {
      // The game requires the size, though it never scales the picture to it.
      static_cast<void>(json.at("width").as_int(1));
      static_cast<void>(json.at("height").as_int(1));
      return texture_input(std::move(sampler), reference_in(json.at("location")), is_bilinear,
                           assets_, chain_);
    }
    return target_input(std::move(sampler),
                        {parse_target(json.at("target")), json.flag("use_depth_buffer")},
                        is_bilinear, chain_.game);
  }

  void add_inputs(const Json& json, ChainPass& pass) {
    target_filters_.clear();
    for (const Json& entry : json.items_at("inputs", Limit::PassInputs)) {
      ChainInput input = parse_input(entry);
      if (std::ranges::count(pass.inputs, input.sampler, &ChainInput::sampler) > 0) {
        const Json name = entry.at("sampler_name");
        throw name.error("this pass already has an input named '{}'", printable(name.as_string()))
            .with_hint("give each input its own name");
      }
      warn_of_hazards(entry, input, pass.output);
      pass.inputs.push_back(std::move(input));
    }
  }

  /// For a game with no program files: the pass's own, and those that the game adds.
  std::vector<ProgramUniform> loose_uniforms_of(const Json& json, const ChainPass& pass) {
    std::vector<ProgramUniform> listed;
    for (const Json& uniform : json.items_at("uniforms", Limit::ListEntries)) {
      listed.push_back(parse_loose_uniform(uniform));
    }
    const ShaderNeeds& needs = programs_.needs_of(pass);
    const auto add = [&](const std::string& name, std::string_view type) {
      if (needs.types.contains(name)) listed.push_back(loose_uniform(name, type, pass.location));
    };
    add("OutSize", "vec2");
    for (const Json& input : json.items_at("inputs")) add(size_uniform_of(input), "vec2");
    for (const auto& [name, type] : shared_loose_uniforms) add(name, type);
    return settable_uniforms(std::move(listed), needs, warn_);
  }

  void set_loose_uniforms(const Json& json, const std::vector<ChainInput>& inputs,
                          std::vector<ProgramUniform> listed, ChainPass& pass) {
    LooseUniforms uniforms(pass, std::move(listed));
    const std::vector<Json> entries = json.items_at("inputs");
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      uniforms.supply_size(size_uniform_of(entries[i]), inputs[i], entries[i]);
    }
    uniforms.supply({"OutSize", FrameUniform::Source::TargetSize, pass.output});
    uniforms.supply_menu_blur(chain_);
    for (const Json& uniform : json.items_at("uniforms", Limit::ListEntries)) {
      const std::string name = uniform.at("name").as_string();
      std::vector<float> values = uniform_values(uniform);
      if (!chain_.game.has_program_files && !values.empty()) {
        // One value fills a vector.
        values.resize(4, values.size() == 1 ? values.front() : 0);
      } else if (chain_.game.has_program_files && !pass.uniforms.contains(name)) {
        warn_({uniform.location(), "chain-unknown-uniform",
               fmt::format("the program has no uniform '{}', and the game may refuse that",
                           printable(name))});
      }
      uniforms.set(name, values);
    }
    for (const auto& shared : shared_loose_uniforms) uniforms.supply({shared.first});
    uniforms.warn_of_unset(programs_.needs_of(pass), warn_);
  }

  void warn_of_hazards(const Json& json, const ChainInput& input, const ResourceId& output) {
    const auto* image = std::get_if<TargetImage>(&input.image);
    const ResourceId id = image ? image->target : reference_in(json.at("location")).id;
    const auto warn = [&](const char* code, const char* problem) {
      warn_({json.location(), code, fmt::format("'{}' {}", id.short_name(), problem)});
    };
    // The game keeps one filter for each image: a target's for a pass, a texture's for good.
    const bool is_bilinear = json.flag("bilinear");
    auto& filters = image ? target_filters_ : texture_filters_;
    if (!chain_.game.sampler_per_input &&
        filters.try_emplace(id, is_bilinear).first->second != is_bilinear) {
      warn("chain-shared-filter",
           R"(is read both with and without "bilinear"; Ingot follows each input, but the game )"
           "applies the last setting to all");
    }
    if (image == nullptr || image->depth) return;
    if (id == output) {
      if (chain_.game.passes_clear) return;
      warn("chain-feedback",
           "is also this pass's output, which GPUs leave undefined; Ingot reads it as it was "
           "before the pass");
    } else if (still_blank_.contains(id)) {
      warn("chain-unwritten-target",
           chain_.game.has_uniform_blocks
               ? R"(is read before any pass writes it, so it is blank; should it be "persistent"?)"
               : "is read before any pass writes it, and this game keeps no target between frames");
    }
  }

  void check_needs(const ChainPass& pass) {
    const ShaderNeeds& needs = programs_.needs_of(pass);
    if (chain_.game.dialect == GlslDialect::OpenGl) {
      warn_of_unmet_needs(pass, needs);
      return;
    }

    std::vector<std::string> supplied{"Globals", sampler_info_block};
    for (const ChainInput& input : pass.inputs) supplied.push_back(input.sampler);
    for (const auto& [block, words] : pass.uniforms) supplied.push_back(block);
    require_supplied(needs, supplied,
                     fmt::format("the pass at {}:{}", pass.location.file, pass.location.line));
  }

  /// A misspelt name would otherwise give a black picture and no clue.
  void warn_of_unmet_needs(const ChainPass& pass, const ShaderNeeds& needs) {
    for (const std::string& sampler : needs.samplers) {
      if (std::ranges::count(pass.inputs, sampler, &ChainInput::sampler) > 0) continue;
      warn_(
          {pass.location, "chain-missing-input",
           fmt::format(R"(the shaders read '{}', but no input's "sampler_name" + 'Sampler' gives )"
                       "that name, so it is black",
                       sampler)});
    }
    for (const std::string& block : needs.blocks) {
      if (pass.uniforms.contains(block) || block == sampler_info_block ||
          game_blocks_.contains(block)) {
        continue;
      }
      warn_(
          {pass.location, "chain-missing-block",
           fmt::format(R"(the shaders read the block '{}', but "uniforms" has none of that name, )"
                       "so it is zero",
                       block)});
    }
  }

  Assets& assets_;
  const WarningSink& warn_;
  PostChain& chain_;
  PassPrograms programs_;
  std::set<ResourceId> declared_;
  /// Targets that hold nothing which the author chose, up to the current pass.
  std::set<ResourceId> still_blank_;
  std::map<ResourceId, bool> target_filters_;
  std::map<ResourceId, bool> texture_filters_;
  Uniforms game_blocks_ = post_pass_uniforms({.width = 1, .height = 1});
};

}  // namespace

void read_inputs_chain(const Json& root, Assets& assets, PostChain& chain,
                       const ErrorSink& on_error) {
  InputsReader reader(assets, chain);
  if (const std::optional<Json> targets = root.find("targets")) {
    const std::vector<JsonMember> members = targets->members();
    check_limit(Limit::Targets, members.size(), targets->location(), "'targets'");
    for (const JsonMember& target : members) {
      read_or_report(on_error, [&] { reader.add_target(target); });
    }
  }
  for (const Json& pass : root.items_at("passes", Limit::Passes)) {
    read_or_report(on_error, [&] { reader.add_pass(pass); });
  }
}

}  // namespace ingot
