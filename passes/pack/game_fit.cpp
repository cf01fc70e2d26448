#include "passes/pack/game_fit.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "passes/pack/effects.hpp"
#include "passes/pack/shader_line.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// The versions whose fog.glsl has what that line calls to measure fog, which changed twice while
/// packs kept their format number. Nothing if it calls neither function.
std::optional<std::pair<CoreShaderSet, CoreShaderSet>> games_of_fog_call(std::string_view line) {
  if (line.find("_distance") == std::string_view::npos) return std::nullopt;
  bool in_comment = false;
  const std::string code = strip_comments(line, in_comment);
  const std::vector<std::string_view> tokens = split_tokens(code);
  using enum CoreShaderSet;
  if (std::ranges::count(tokens, "cylindrical_distance") > 0) return std::pair(Format8, Format8);
  int depth = 0;
  int commas = 0;
  for (auto token = std::ranges::find(tokens, "fog_distance"); token != tokens.end(); ++token) {
    depth += static_cast<int>(*token == "(") - static_cast<int>(*token == ")");
    commas += static_cast<int>(depth == 1 && *token == ",");
    if (depth == 0 && *token == ")") {
      return commas == 1 ? std::pair(Format32, Format55) : std::pair(Format8, Format15);
    }
  }
  return std::nullopt;
}

/// What the text of the packs' own shaders shows, whether or not anything uses them.
struct ShaderSurvey {
  bool has_other_dialect = false;
  /// As only games without uniform blocks have it.
  bool has_loose_projection = false;
  std::set<ResourceId> imports;
  bool calls_foreign_fog = false;
  /// Or defines it.
  bool calls_fitting_fog = false;

  /// A stage's dialect shows in its first import, or `in` or `out` without a location.
  void add(std::string_view text, bool is_stage, const GameRules& game) {
    const GlslDialect expected = game.dialect;
    std::optional<GlslDialect> dialect;
    while (!text.empty()) {
      std::string_view line = take_until(text, '\n');
      if (line.empty()) continue;
      if (line.ends_with('\r')) line.remove_suffix(1);
      has_loose_projection = has_loose_projection || line.starts_with("uniform mat4 ProjMat;");
      if (line.starts_with("in ") || line.starts_with("out ")) {
        dialect = dialect.value_or(GlslDialect::OpenGl);
      }
      if (const auto games = games_of_fog_call(line)) {
        const bool fits = line.starts_with("float ") ||
                          (games->first <= game.core_shaders && game.core_shaders <= games->second);
        (fits ? calls_fitting_fog : calls_foreign_fog) = true;
      }
      if (line.find('#') == std::string_view::npos) continue;
      const std::optional<Directive> directive = find_directive(line, false);
      if (!directive || (directive->name != "moj_import" && directive->name != "include")) continue;
      dialect = dialect.value_or(directive->name == "include" ? GlslDialect::Vulkan
                                                              : GlslDialect::OpenGl);
      const std::optional<ImportName> name = parse_import_name(directive->argument, false);
      if (name && !name->is_quoted) {
        imports.insert(ResourceId::split(name->path).file("shaders/include/", ""));
      }
    }
    has_other_dialect = has_other_dialect || (is_stage && dialect.value_or(expected) != expected);
  }
};

ShaderSurvey survey_shaders(const PackStack& packs, const std::function<bool()>& may_read) {
  ShaderSurvey survey;
  for (const std::string_view extension : {".vsh", ".fsh", ".glsl"}) {
    for (const PackEntry& entry : packs.list("shaders/", extension)) {
      if (entry.origin != Origin::Pack) continue;
      if (!may_read()) return survey;
      try {
        survey.add(packs.read(entry.id.file("shaders/", extension), {}, Limit::ShaderBytes).bytes,
                   extension != ".glsl", packs.game());
      } catch (const InputError&) {
        // It is reported if something uses it.
        continue;
      }
    }
  }
  return survey;
}

bool is_vanilla_file_of_other_game(const PackStack& packs, const ResourceId& file) {
  if (!file.is_vanilla() || packs.origin_of(file) == Origin::Pack) return false;
  return replacement_for(file.path, packs.game()) ||
         (!file.path.starts_with("shaders/include/") && !packs.origin_of(file) &&
          packs.why_unseen(file));
}

bool is_effect_of_other_game(const PackStack& packs, const ResourceId& effect) {
  const ResourceId file = effect_file(effect, packs.game());
  if (file.is_vanilla() && replacement_for(file.path, packs.game())) return true;
  try {
    const Json chain = read_shader_json(packs, file, {}, ignore_warning);
    if (sign_of_other_schema(chain, packs.game().chain_schema)) return true;
  } catch (const InputError&) {
    // No version would take it.
    return false;
  }
  return std::ranges::any_of(shader_files_of(packs, effect), [&](const ResourceId& used) {
    return is_vanilla_file_of_other_game(packs, used);
  });
}

}  // namespace

bool GameFit::suits(bool is_declared) {
  const PackStack& packs = *packs_;
  const std::vector<ResourceId> effects = pack_effects(packs);
  for (const ResourceId& effect : effects) {
    if (!may_read_file() || is_effect_of_other_game(packs, effect)) return false;
  }
  const ShaderSurvey shaders = survey_shaders(packs, [this] { return may_read_file(); });
  if (shaders.calls_foreign_fog && !shaders.calls_fitting_fog) return false;
  for (const ResourceId& file : shaders.imports) {
    if (is_vanilla_file_of_other_game(packs, file)) return false;
  }
  return is_declared || (!shaders.has_other_dialect &&
                         (!shaders.has_loose_projection || !packs.game().has_uniform_blocks) &&
                         (!effects.empty() || misplaced_effect_files(packs).empty()));
}

bool GameFit::has_given_up() const {
  constexpr std::size_t most_bytes = 128 * mebibyte;
  constexpr std::size_t most_files = 100'000;
  return packs_->bytes_read() > most_bytes || files_read_ > most_files;
}

bool GameFit::may_read_file() {
  ++files_read_;
  return !has_given_up();
}

}  // namespace ingot
