#include "passes/pack/shader_needs.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <span>
#include <unordered_map>

#include "passes/pack/shader_conditionals.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// A stage's text without comments, directives and whatever may not be compiled.
class CertainCode {
 public:
  explicit CertainCode(const ShaderSource& stage) : files_(stage.files) {
    ShaderConditionals conditionals;
    bool in_comment = false;
    bool in_directive = false;
    LinePlace next;
    for (std::string_view text = stage.text; !text.empty();) {
      const std::string_view line = take_until(text, '\n');
      const std::optional<Directive> directive = find_directive(line, in_comment);
      const std::string code = strip_comments(line, in_comment);
      in_directive = in_directive || directive;
      if (!in_directive && !code.empty() && conditionals.is_live() == Certainty::Yes) {
        lines_.push_back({code_.size(), next});
        code_ += code + ' ';
      }
      ++next.line;
      if (directive) conditionals.follow(*directive);
      if (directive && directive->name == "line") next.read(directive->argument);
      in_directive = in_directive && line.ends_with('\\');
    }
  }

  [[nodiscard]] std::vector<std::string_view> tokens() const { return split_tokens(code_); }

  [[nodiscard]] SourceLocation location_of(std::string_view token) const {
    const auto offset = static_cast<std::size_t>(token.data() - code_.data());
    const auto [file, line] =
        (std::ranges::upper_bound(lines_, offset, {}, &LineStart::offset) - 1)->place;
    return {file >= 0 && file < std::ssize(files_) ? files_[file] : "", line};
  }

 private:
  struct LineStart {
    std::size_t offset = 0;
    LinePlace place;
  };

  std::vector<std::string> files_;
  std::string code_;
  std::vector<LineStart> lines_;
};

std::unordered_map<std::string_view, int> count_mentions(std::span<const std::string_view> tokens) {
  std::unordered_map<std::string_view, int> mentions;
  for (const std::string_view token : tokens) ++mentions[token];
  return mentions;
}

void add_needs(const ShaderSource& stage, ShaderNeeds& needs) {
  const CertainCode code(stage);
  const std::vector<std::string_view> tokens = code.tokens();
  auto mentions = count_mentions(tokens);
  for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
    if (tokens[i] != "uniform") continue;
    if (tokens[i + 1] == "sampler2D" && mentions[tokens[i + 2]] > 1) {
      needs.samplers.emplace(tokens[i + 2]);
    }
    const bool is_block = tokens[i + 2] == "{";
    const std::string_view name = tokens[is_block ? i + 1 : i + 2];
    if (is_block || tokens[i + 3] == ";") needs.declared.emplace(name, code.location_of(name));
    if (!is_block && (tokens[i + 3] == ";" || tokens[i + 3] == "=")) {
      needs.types.emplace(name, tokens[i + 1]);
      const bool is_unset =
          tokens[i + 3] == ";" && tokens[i + 1].find("sampler") == std::string::npos;
      if (is_unset && mentions[name] > 1) needs.loose.emplace(name);
    }
    for (; is_block && i + 1 < tokens.size() && tokens[i] != "}"; ++i) {
      if (tokens[i + 1] == ";" && mentions[tokens[i]] > 1) needs.blocks.emplace(name);
    }
  }
}

}  // namespace

ShaderNeeds find_shader_needs(const ProgramSource& program) {
  ShaderNeeds needs;
  add_needs(program.vertex, needs);
  add_needs(program.fragment, needs);
  return needs;
}

void add_missing_varyings(ProgramSource& program, const WarningSink& warn) {
  const CertainCode code(program.fragment);
  const std::vector<std::string_view> tokens = code.tokens();
  const auto mentions = count_mentions(tokens);
  const auto in_vertex = count_mentions(split_tokens(program.vertex.text));
  std::string outputs;
  std::string stores;
  for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
    const std::string_view name = tokens[i + 2];
    if (tokens[i] != "in" || tokens[i + 3] != ";" || mentions.at(name) == 1 ||
        in_vertex.contains(name)) {
      continue;
    }
    const bool is_flat = i > 0 && tokens[i - 1] == "flat";
    outputs += fmt::format("{}out {} {};\n", is_flat ? "flat " : "", tokens[i + 1], name);
    stores += fmt::format("{} = {}(0); ", name, tokens[i + 1]);
    warn({code.location_of(name), "shader-missing-varying",
          fmt::format("the game's vertex stage, {}, has no output '{}'; it reads zero here, but "
                      "macOS and Mesa draw nothing",
                      std::filesystem::path(program.vertex.files.front()).filename().string(),
                      name)});
  }
  // They must be set: llvmpipe crashes on a texture coordinate that comes from an unset one.
  constexpr std::string_view entry = "void main";
  const std::size_t place = program.vertex.text.rfind(entry);
  if (outputs.empty() || place == std::string::npos) return;
  program.vertex.text.insert(place + entry.size(), "_of_game");
  program.vertex.text += fmt::format("{}void main() {{ {}main_of_game(); }}\n", outputs, stores);
}

void require_supplied(const ShaderNeeds& needs, const std::vector<std::string>& supplied,
                      std::string_view supplier) {
  for (const auto& [name, location] : needs.declared) {
    if (std::ranges::count(supplied, name) > 0) continue;
    throw InputError(location, "{} has no uniform '{}'", supplier, name)
        .with_hint("{}; the game refuses any other, even one that is not used",
                   suggest(name, supplied));
  }
}

}  // namespace ingot
