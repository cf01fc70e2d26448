#include "passes/pack/shader_needs.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "passes/pack/shader_line.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// The code that is compiled whatever the macros are.
std::string unconditional_code(std::string_view text) {
  std::string code;
  bool in_comment = false;
  int open_conditionals = 0;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    const std::optional<Directive> directive = find_directive(line, in_comment);
    const std::string line_code = strip_comments(line, in_comment);
    if (directive) open_conditionals += directive->change_in_conditionals();
    if (open_conditionals == 0) code += line_code + ' ';
  }
  return code;
}

/// Words, and each other character alone.
std::vector<std::string_view> split_tokens(std::string_view code) {
  const auto is_word_character = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  };
  std::vector<std::string_view> tokens;
  while (!code.empty()) {
    const auto word_size = std::ranges::find_if_not(code, is_word_character) - code.begin();
    const std::string_view token = code.substr(0, std::max<std::size_t>(word_size, 1));
    if (token != " " && token != "\t") tokens.push_back(token);
    code.remove_prefix(token.size());
  }
  return tokens;
}

void add_needs(const ShaderSource& stage, ShaderNeeds& needs) {
  const std::string code = unconditional_code(stage.text);
  const std::vector<std::string_view> tokens = split_tokens(code);
  std::unordered_map<std::string_view, int> mentions;
  for (const std::string_view token : tokens) ++mentions[token];

  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] != "uniform") continue;
    if (tokens[i + 1] == "sampler2D" && mentions[tokens[i + 2]] > 1) {
      needs.samplers.emplace(tokens[i + 2]);
    }
    if (tokens[i + 2] != "{") continue;
    const std::string_view block = tokens[i + 1];
    for (; i + 1 < tokens.size() && tokens[i] != "}"; ++i) {
      if (tokens[i + 1] == ";" && mentions[tokens[i]] > 1) needs.blocks.emplace(block);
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

}  // namespace ingot
