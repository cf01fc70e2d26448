// Reads `ChainSchema::InTargets`, the schema of games up to 1.21.1.
#include <algorithm>
#include <map>
#include <utility>

#include "passes/pack/chain_parts.hpp"
#include "passes/pack/effects.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr std::string_view screen_target_name = "minecraft:main";

/// Such a chain declares the targets that the game draws into, and the game finds them by name.
std::map<std::string, std::string> game_targets_by_old_name(const ResourceId& effect) {
  if (effect == ResourceId{.path = "entity_outline"}) return {{"final", "entity_outline"}};
  if (effect != ResourceId{.path = "transparency"}) return {};
  return {{"translucent", "translucent"},
          {"itemEntity", "item_entity"},
          {"particles", "particles"},
          {"weather", "weather"},
          {"clouds", "clouds"}};
}

class InTargetsReader {
 public:
  InTargetsReader(Assets& assets, PostChain& chain)
      : assets_(assets), warn_(assets.warning_sink()), chain_(chain), programs_(assets) {}

  void add_target(const Json& json) {
    const bool is_bare = json.is(JsonKind::String);
    const std::string name = (is_bare ? json : json.at("name")).as_string();
    if (targets_.contains(name)) {
      if (is_bare) return;
      throw json.error("the target '{}' is declared twice", printable(name))
          .with_hint("keep one of them");
    }
    const std::map<std::string, std::string> given = game_targets_by_old_name(chain_.id);
    if (const auto layer = given.find(name); layer != given.end()) {
      targets_[name] = {.path = layer->second};
      return;
    }
    // These names are free text, so one may look like another target's id.
    ResourceId id = ResourceId::split(printable(name));
    const auto is_taken = [&] {
      return std::ranges::count(game_targets(), id.short_name()) > 0 ||
             std::ranges::count(chain_.targets, id, &ChainTarget::id) > 0;
    };
    while (is_taken()) id.name_space = id.is_vanilla() ? "own" : id.name_space + '_';
    targets_[name] = id;
    chain_.targets.push_back(is_bare ? ChainTarget{.id = id} : sized_target(id, json));
  }

  void add_pass(const Json& json) {
    json.warn_of_misspelt_keys(
        {"name", "intarget", "outtarget", "auxtargets", "uniforms", "use_linear_filter"}, warn_);
    const Reference name = program_part(json.at("name"), "program", chain_.game, warn_);
    const bool is_linear = chain_.game.has_linear_passes && json.flag("use_linear_filter");
    const ResourceId in_target = target_named(json.at("intarget"));
    ChainPass pass{.output = target_named(json.at("outtarget")), .location = json.location()};
    pass.name = next_pass_name(chain_, name.id, pass.output);

    pass.inputs.push_back(target_input("DiffuseSampler", {in_target}, is_linear, chain_.game));
    const std::vector<Json> aux_entries = json.items_at("auxtargets", Limit::PassInputs);
    std::vector<ChainInput> aux_inputs;
    for (const Json& entry : aux_entries) {
      const ChainInput& input = aux_inputs.emplace_back(parse_aux(entry, is_linear));
      std::erase_if(pass.inputs,
                    [&](const ChainInput& earlier) { return earlier.sampler == input.sampler; });
      pass.inputs.push_back(input);
    }

    const ProgramFile& program = programs_.file(name);
    LooseUniforms uniforms(pass, programs_.bind(program, pass));
    for (const Json& uniform : json.items_at("uniforms", Limit::ListEntries)) {
      uniforms.set(listed_name(uniform, program), uniform_values(uniform));
    }
    uniforms.supply_menu_blur(chain_);
    for (std::size_t i = 0; i < aux_inputs.size(); ++i) {
      uniforms.supply_size(fmt::format("AuxSize{}", i), aux_inputs[i], aux_entries[i]);
    }
    uniforms.supply({"InSize", FrameUniform::Source::TargetSize, in_target});
    uniforms.supply({"OutSize", FrameUniform::Source::TargetSize, pass.output});
    uniforms.supply({"ProjMat"});
    uniforms.supply({"ScreenSize"});
    uniforms.supply({"Time", FrameUniform::Source::Second});
    uniforms.warn_of_unset(programs_.needs_of(pass), warn_);
    chain_.passes.push_back(std::move(pass));
  }

 private:
  [[nodiscard]] InputError no_target(const Json& where, const std::string& name) const {
    std::vector<std::string> known;
    known.reserve(targets_.size());
    for (const auto& target : targets_) known.push_back(target.first);
    return where.error("no target is named '{}'", printable(name))
        .with_hint("{}", name == "main" ? fmt::format("write '{}'", screen_target_name)
                                        : suggest(name, known));
  }

  [[nodiscard]] ResourceId target_named(const Json& name) const {
    const auto found = targets_.find(name.as_string());
    if (found == targets_.end()) throw no_target(name, name.as_string());
    return found->second;
  }

  ChainInput parse_aux(const Json& json, bool is_linear) {
    constexpr std::string_view depth_ending = ":depth";
    std::string sampler = json.at("name").as_string();
    const Json id = json.at("id");
    std::string name = id.as_string();
    const bool is_depth = name.ends_with(depth_ending);
    if (is_depth) name.resize(name.size() - depth_ending.size());
    if (const auto target = targets_.find(name); target != targets_.end()) {
      return target_input(std::move(sampler), {target->second, is_depth}, is_linear, chain_.game);
    }
    const ResourceId texture = ResourceId::split(name);
    const bool is_texture = json.find("width") || json.find("height") ||
                            assets_.packs().origin_of(texture.file("textures/effect/", ".png"));
    if (is_depth || !is_texture) throw no_target(id, name);
    return texture_input(std::move(sampler),
                         {ResourceId::parse(name, id.location()), id.location()},
                         json.at("bilinear").as_bool(), assets_, chain_);
  }

  /// Throws for one that the game could not set.
  static std::string listed_name(const Json& uniform, const ProgramFile& program) {
    const Json name = uniform.at("name");
    const auto listed =
        std::ranges::find(program.uniforms, name.as_string(), &ProgramUniform::name);
    if (listed == program.uniforms.end()) {
      throw name.error("the program has no uniform '{}'", printable(name.as_string()))
          .with_hint("add it to \"uniforms\" in {}", program.location.file);
    }
    const std::size_t count = uniform.at("values").items().size();
    if (count > listed->words.size()) {
      throw uniform.at("values").error("there are {} values, but the program's \"count\" is {}",
                                       count, listed->words.size());
    }
    if (count > 0 && listed->type.starts_with('i')) {
      throw name.error("this game fails on a chain that sets an int uniform")
          .with_hint("make '{}' a float", listed->name);
    }
    return listed->name;
  }

  Assets& assets_;
  const WarningSink& warn_;
  PostChain& chain_;
  PassPrograms programs_;
  std::map<std::string, ResourceId> targets_{{std::string(screen_target_name), {.path = "main"}}};
};

}  // namespace

void read_in_targets_chain(const Json& root, Assets& assets, PostChain& chain,
                           const ErrorSink& on_error) {
  InTargetsReader reader(assets, chain);
  for (const Json& target : root.items_at("targets", Limit::Targets)) {
    read_or_report(on_error, [&] { reader.add_target(target); });
  }
  for (const Json& pass : root.items_at("passes", Limit::Passes)) {
    read_or_report(on_error, [&] { reader.add_pass(pass); });
  }
}

}  // namespace ingot
