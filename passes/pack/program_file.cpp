#include "passes/pack/program_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <utility>

#include "passes/pack/effects.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// The game drops case and underscores, and takes "one_minus_" for "1-".
std::string blend_word(const Json& name) {
  std::string word = to_lower_ascii(name.as_string());
  std::erase_if(word, [](char letter) { return letter == '_' || letter == ' '; });
  for (const auto& [spelt, sign] :
       {std::pair<std::string_view, char>{"one", '1'}, {"zero", '0'}, {"minus", '-'}}) {
    if (const std::size_t at = word.find(spelt); at != std::string::npos) {
      word.replace(at, spelt.size(), 1, sign);
    }
  }
  return word;
}

Blend parse_blend(const Json& json, const WarningSink& warn) {
  // In the order of `BlendFactor` and of `BlendEquation`.
  static const std::vector<std::string> factors{"0",        "1",          "srccolor", "1-srccolor",
                                                "dstcolor", "1-dstcolor", "srcalpha", "1-srcalpha",
                                                "dstalpha", "1-dstalpha"};
  static const std::vector<std::string> equations{"add", "subtract", "reversesubtract", "min",
                                                  "max"};
  const auto choice = [&]<class Enum>(const char* key, const std::vector<std::string>& names,
                                      Enum otherwise) {
    const std::optional<Json> name = json.find(key);
    if (!name || !name->is(JsonKind::String)) return otherwise;
    const auto found = std::ranges::find(names, blend_word(*name));
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    warn({name->location(), "program-blend",
          fmt::format("the game ignores '{}'; {}", printable(name->as_string()),
                      suggest(blend_word(*name), names))});
    return otherwise;
  };
  const BlendEquation equation = choice("func", equations, BlendEquation::Add);
  const auto function = [&](const char* source, const char* destination) {
    return BlendFunction{choice(source, factors, BlendFactor::One),
                         choice(destination, factors, BlendFactor::Zero), equation};
  };
  const BlendFunction rgb = function("srcrgb", "dstrgb");
  const bool is_separate = json.find("srcalpha") || json.find("dstalpha");
  return {rgb, is_separate ? function("srcalpha", "dstalpha") : rgb};
}

std::string glsl_type_of(std::string_view type, int count) {
  const bool is_vector = count >= 2 && count <= 4;
  if (type == "float") return is_vector ? fmt::format("vec{}", count) : "float";
  if (type == "int") return is_vector ? fmt::format("ivec{}", count) : "int";
  for (const int side : {2, 3, 4}) {
    if (type.starts_with("matrix") && type.ends_with(fmt::format("{0}x{0}", side))) {
      return fmt::format("mat{}", side);
    }
  }
  return "";
}

ProgramUniform parse_program_uniform(const Json& json, const WarningSink& warn) {
  const Json type = json.at("type");
  const int count = json.at("count").as_int(0, static_cast<int>(limit_value(Limit::ListEntries)));
  ProgramUniform uniform{.name = json.at("name").as_string(),
                         .type = glsl_type_of(type.as_string(), count),
                         .location = json.location()};
  if (uniform.type.empty()) {
    warn({type.location(), "program-uniform-type",
          fmt::format("the game cannot set '{}', whose type is not 'int', 'float' or "
                      "'matrix4x4' with a count",
                      printable(uniform.name))});
  }
  const std::vector<Json> values = json.at("values").items();
  if (values.size() > 1 && std::ssize(values) != count) {
    throw json.at("values")
        .error("there are {} values, but \"count\" is {}", values.size(), count)
        .with_hint("give that many, or one for all");
  }
  uniform.words.resize(count);
  for (std::size_t i = 0; i < uniform.words.size() && !values.empty(); ++i) {
    uniform.words[i] = uniform.word_of(values[i % values.size()].as_float());
  }
  return uniform;
}

ShaderDefines parse_program_defines(const Json& json) {
  ShaderDefines defines;
  if (const std::optional<Json> values = json.find("values")) {
    for (const JsonMember& macro : values->members()) {
      std::string& value = defines[macro.key] = macro.value.as_string();
      std::ranges::replace(value, '\n', ' ');
    }
  }
  for (const Json& flag : json.items_at("flags")) defines.try_emplace(flag.as_string());
  return defines;
}

/// OpenGL sets a bool from floats or ints.
bool is_settable_as(const std::string& declared, const std::string& uploaded) {
  if (declared == "bool") return uploaded == "int" || uploaded == "float";
  if (declared.starts_with("bvec")) return uploaded.ends_with(declared.substr(1));
  return declared == uploaded || declared == fmt::format("{}x{}", uploaded, uploaded.back());
}

}  // namespace

std::uint32_t ProgramUniform::word_of(float value) const {
  if (!type.starts_with('i')) return std::bit_cast<std::uint32_t>(value);
  return static_cast<std::uint32_t>(
      static_cast<std::int32_t>(std::clamp<double>(value, -0x1p31, 0x1p31 - 1)));
}

ProgramFile load_program_file(const Assets& assets, const Reference& program) {
  const FloatEnvironment environment;
  const GameRules& game = assets.packs().game();
  const WarningSink& warn = assets.warning_sink();
  const Json root =
      read_shader_json(assets.packs(), program_file_of(program.id), program.location, warn);
  root.warn_of_misspelt_keys(
      {"vertex", "fragment", "samplers", "uniforms", "attributes", "blend", "defines"}, warn);
  std::string_view path = program.id.path;
  const std::string_view folder = take_until(path, '/');

  ProgramFile file{.vertex = program_part(root.at("vertex"), folder, game, warn),
                   .fragment = program_part(root.at("fragment"), folder, game, warn),
                   .location = root.location()};
  for (const Json& sampler : root.items_at("samplers", Limit::ListEntries)) {
    file.samplers.push_back(sampler.at("name").as_string());
  }
  for (const Json& uniform : root.items_at("uniforms", Limit::ListEntries)) {
    file.uniforms.push_back(parse_program_uniform(uniform, warn));
  }
  if (game.has_shader_ids) {
    if (const auto defines = root.find("defines")) file.defines = parse_program_defines(*defines);
    return file;
  }
  for (const Json& attribute : root.items_at("attributes", Limit::ListEntries)) {
    file.attributes.push_back(attribute.as_string());
  }
  const std::optional<Json> blend = root.find("blend");
  if (blend && (folder != "core" || game.core_shaders < CoreShaderSet::Format34)) {
    if (const Blend parsed = parse_blend(*blend, warn); parsed != Blend{}) file.blend = parsed;
  }
  return file;
}

std::vector<ProgramUniform> settable_uniforms(std::vector<ProgramUniform> listed,
                                              const ShaderNeeds& needs, const WarningSink& warn) {
  std::erase_if(listed, [&](const ProgramUniform& uniform) {
    if (uniform.type.empty()) return true;
    const auto declared = needs.types.find(uniform.name);
    if (declared == needs.types.end() || is_settable_as(declared->second, uniform.type)) {
      return false;
    }
    warn({uniform.location, "program-uniform-type",
          fmt::format("the game sets '{}' as {}, but the shader declares {}, so it stays unset",
                      uniform.name, uniform.type, declared->second)});
    return true;
  });
  return listed;
}

}  // namespace ingot
