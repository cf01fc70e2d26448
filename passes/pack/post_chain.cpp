#include "passes/pack/post_chain.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "passes/pack/chain_values.hpp"
#include "passes/pack/effects.hpp"
#include "passes/pack/game_uniforms.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/shader_needs.hpp"
#include "passes/pack/text.hpp"
#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

Reference parse_reference(const Json& id) {
  return {ResourceId::parse(id.as_string(), id.location()), id.location()};
}

void refuse_older_schema(const Json& root, const GameVersion& game) {
  const auto refuse = [&](const Json& sign, const char* games, const char* change) {
    throw sign.error("this is the chain schema of {}, which Ingot does not support", games)
        .with_hint("in game {}, {}", game.name, change);
  };
  if (const auto targets = root.find("targets"); targets && targets->is(JsonKind::Array)) {
    refuse(*targets, "games up to 1.21.1", R"("targets" is an object, as in {"swap": {}})");
  }
  for (const Json& pass : root.items_at("passes")) {
    if (pass.find("intarget") && !pass.find("output")) {
      refuse(pass, "games up to 1.21.1", R"(a pass has "inputs" and an "output")");
    }
    if (pass.find("program") && !pass.find("fragment_shader")) {
      refuse(pass, "games 1.21.2 to 1.21.4", R"(a pass has "vertex_shader" and "fragment_shader")");
    }
    if (const auto uniforms = pass.find("uniforms"); uniforms && uniforms->is(JsonKind::Array)) {
      refuse(*uniforms, "game 1.21.5",
             R"("uniforms" holds blocks, as in {"Config": [{"type": "float", "value": 1}]})");
    }
  }
}

class ChainLoader {
 public:
  ChainLoader(Assets& assets, const ResourceId& effect)
      : assets_(assets),
        warn_(assets.warning_sink()),
        chain_{.id = effect,
               .mesh = post_mesh(assets.packs().game().post_geometry),
               .game = assets.packs().game()} {}

  PostChain load(const Json& root) && {
    refuse_older_schema(root, assets_.packs().game());
    root.warn_of_misspelt_keys({"targets", "passes"}, warn_);
    if (const std::optional<Json> targets = root.find("targets")) {
      const std::vector<JsonMember> members = targets->members();
      if (members.size() > max_chain_targets) {
        throw targets->error("there are {}; the limit is {}", members.size(), max_chain_targets);
      }
      for (const JsonMember& target : members) add_target(target);
    }
    for (const Json& pass : root.items_at("passes", max_chain_passes)) add_pass(pass);
    return std::move(chain_);
  }

 private:
  void add_target(const JsonMember& member) {
    const Json& json = member.value;
    json.warn_of_misspelt_keys({"width", "height", "persistent", "clear_color"}, warn_);
    ChainTarget target{.id = ResourceId::parse(member.key, member.key_location),
                       .persistent = json.flag("persistent")};
    if (const auto width = json.find("width")) target.width = width->as_int(1, max_texture_side);
    if (const auto height = json.find("height")) {
      target.height = height->as_int(1, max_texture_side);
    }
    check_image_size(json.location(), "a target", target.width.value_or(1),
                     target.height.value_or(1));
    const std::optional<Json> color = json.find("clear_color");
    if (color) target.clear_color = parse_clear_color(*color, warn_);
    if (!declared_.insert(target.id).second) {
      throw InputError(member.key_location, "the target '{}' is declared twice",
                       target.id.full_name())
          .with_hint("a name without a namespace is in 'minecraft:'; keep one of them");
    }
    if (!target.persistent && !color) still_blank_.insert(target.id);
    chain_.targets.push_back(std::move(target));
  }

  [[nodiscard]] ResourceId parse_target(const Json& name) const {
    ResourceId id = parse_reference(name).id;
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
    ChainInput input{.sampler = json.at("sampler_name").as_string() + "Sampler"};
    bool is_bilinear = json.flag("bilinear");
    const bool names_target = json.find("target").has_value();
    const bool names_texture = json.find("location").has_value();
    if (names_target && names_texture && json.find("width") && json.find("height")) {
      throw json.error("an input cannot be both a target and a texture")
          .with_hint(R"(remove "target" or "location")");
    }
    if (names_texture && !names_target) {
      // The game requires the size, and then uses the file's.
      static_cast<void>(json.at("width").as_int(1));
      static_cast<void>(json.at("height").as_int(1));
      const Reference name = parse_reference(json.at("location"));
      const PackTexture& texture =
          assets_.texture({name.id.file("textures/effect/", ".png"), name.location});
      input.image = texture.texture;
      if (!texture.clamp && !chain_.game.sampler_per_input) {
        input.state.wrap_s = input.state.wrap_t = Wrap::Repeat;
      }
    } else {
      const bool is_depth = json.flag("use_depth_buffer");
      input.image = TargetImage{parse_target(json.at("target")), is_depth};
      // Older games set the filter of the colour image only.
      is_bilinear = is_bilinear && (!is_depth || chain_.game.sampler_per_input);
    }
    input.state.min_filter = input.state.mag_filter =
        is_bilinear ? Filter::Linear : Filter::Nearest;
    return input;
  }

  void add_pass(const Json& json) {
    json.warn_of_misspelt_keys({"vertex_shader", "fragment_shader", "inputs", "output", "uniforms"},
                               warn_);
    const Reference vertex = parse_reference(json.at("vertex_shader"));
    const Reference fragment = parse_reference(json.at("fragment_shader"));
    ChainPass pass{.output = parse_target(json.at("output")), .location = json.location()};
    pass.name = fmt::format("{}/{} {} -> {}", chain_.id.short_name(), chain_.passes.size(),
                            fragment.id.short_name(), pass.output.short_name());

    target_filters_.clear();
    for (const Json& entry : json.items_at("inputs", max_pass_inputs)) {
      ChainInput input = parse_input(entry);
      if (std::ranges::count(pass.inputs, input.sampler, &ChainInput::sampler) > 0) {
        const Json name = entry.at("sampler_name");
        throw name.error("this pass already has an input named '{}'", printable(name.as_string()))
            .with_hint("give each input its own name");
      }
      warn_of_hazards(entry, input, pass.output);
      pass.inputs.push_back(std::move(input));
    }
    const std::optional<Json> blocks = json.find("uniforms");
    if (blocks) pass.uniforms = parse_uniform_blocks(*blocks, chain_.game, warn_);
    pass.shaders = assets_.shaders(vertex, fragment);
    check_needs(pass);
    still_blank_.erase(pass.output);
    chain_.passes.push_back(std::move(pass));
  }

  void warn_of_hazards(const Json& json, const ChainInput& input, const ResourceId& output) {
    const auto* image = std::get_if<TargetImage>(&input.image);
    const ResourceId id = image ? image->target : parse_reference(json.at("location")).id;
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
      warn("chain-feedback",
           "is also this pass's output, which GPUs leave undefined; Ingot reads it as it was "
           "before the pass");
    } else if (still_blank_.contains(id)) {
      warn("chain-unwritten-target",
           R"(is read before any pass writes it, so it is blank; should it be "persistent"?)");
    }
  }

  void check_needs(const ChainPass& pass) {
    const auto [known, is_new] = needs_.try_emplace(pass.shaders.get());
    if (is_new) known->second = find_shader_needs(pass.shaders->glsl.value());
    if (chain_.game.dialect == GlslDialect::OpenGl) {
      warn_of_unmet_needs(pass, known->second);
      return;
    }

    std::vector<std::string> supplied{"Globals", sampler_info_block};
    for (const ChainInput& input : pass.inputs) supplied.push_back(input.sampler);
    for (const auto& [block, words] : pass.uniforms) supplied.push_back(block);
    require_supplied(known->second, supplied,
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
          game_blocks_.contains(block))
        continue;
      warn_(
          {pass.location, "chain-missing-block",
           fmt::format(R"(the shaders read the block '{}', but "uniforms" has none of that name, )"
                       "so it is zero",
                       block)});
    }
  }

  Assets& assets_;
  const WarningSink& warn_;
  PostChain chain_;
  std::set<ResourceId> declared_;
  /// Targets that hold nothing which the author chose, up to the current pass.
  std::set<ResourceId> still_blank_;
  std::map<ResourceId, bool> target_filters_;
  std::map<ResourceId, bool> texture_filters_;
  std::map<const Shaders*, ShaderNeeds> needs_;
  Uniforms game_blocks_ = post_pass_uniforms({.width = 1, .height = 1});
};

}  // namespace

std::shared_ptr<const Mesh> post_mesh(PostGeometry geometry) {
  static constexpr std::array<float, 12> corners{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
  const std::span<const std::byte> bytes = std::as_bytes(std::span(corners));
  static const auto quad =
      std::make_shared<const Mesh>(Mesh{.attributes = {{.name = "Position", .components = 3}},
                                        .stride_bytes = 3 * sizeof(float),
                                        .vertex_count = 4,
                                        .vertex_data = {bytes.begin(), bytes.end()},
                                        .indices = {0, 1, 2, 2, 3, 0}});
  static const auto triangle =
      std::make_shared<const Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}});
  return geometry == PostGeometry::Quad ? quad : triangle;
}

PostChain load_post_chain(Assets& assets, const Reference& effect) {
  const FloatEnvironment environment;
  require_effect(assets.packs(), effect.id, effect.location);
  const PackFile file =
      assets.packs().read(effect_file(effect.id), effect.location, max_json_bytes);
  return ChainLoader(assets, effect.id)
      .load(parse_json(file.bytes, file.name, JsonRules::Game, assets.warning_sink()));
}

}  // namespace ingot
