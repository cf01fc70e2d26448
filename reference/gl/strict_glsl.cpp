#include "reference/gl/strict_glsl.hpp"

#include <span>
#include <string_view>

#include "glsl/front/compilation.hpp"
#include "passes/pack/text.hpp"

namespace ingot::gl {
namespace {

/// Where each line starts, from line 1. The last is the end of the text.
std::vector<std::size_t> line_starts(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool ends_line = text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n");
    if (ends_line) starts.push_back(i + 1);
  }
  starts.push_back(text.size());
  return starts;
}

/// With its `EndOfLine`.
glsl::Tokens next_line(glsl::Lexer& lexer) {
  glsl::Tokens line{lexer.next()};
  while (line.back().kind != glsl::TokenKind::EndOfLine) line.push_back(lexer.next());
  return line;
}

bool standardise(ShaderSource& source, glsl::Stage stage) {
  const glsl::Compilation compilation(source, stage);
  if (!compilation.errors.empty()) return false;
  const std::string shimmed = glsl::shim(compilation.tokens, compilation.options);
  std::string text = "#version 450\n";
  for (std::string_view rest = shimmed; !rest.empty();) {
    // Its directives are for glslang alone.
    const std::string_view line = take_until(rest, '\n');
    if (!line.starts_with('#')) text += fmt::format("{}\n", line);
  }
  source.text = std::move(text);
  return true;
}

}  // namespace

ShaderSource with_extensions_first(ShaderSource source) {
  constexpr std::string_view directive = "extension";
  std::string& text = source.text;
  if (text.find(directive) == std::string::npos) return source;
  const std::vector<std::size_t> starts = line_starts(text);

  std::string moved;
  int version_line = 0;
  bool follows_code = false;
  for (glsl::Lexer lexer(text); !lexer.at_end();) {
    const glsl::Tokens line = next_line(lexer);
    if (line.size() == 1) continue;
    follows_code |= line[0] != "#";
    if (!follows_code && line[1] == "version") version_line = line.back().line.line;
    if (!follows_code || line.size() != 6 || line[0] != "#" || line[1] != directive) continue;

    // Token by token, so that a comment on the line stays whole.
    for (const glsl::Token& token : std::span(line).first(5)) {
      const std::size_t place =
          text.find(token.text, starts[token.line.line - 1] + token.column - 1);
      if (place != std::string::npos)
        text.replace(place, token.text.size(), token.text.size(), ' ');
    }
    // Never `require`, since the line may lie in a dead branch.
    if (line[2] != "all" && line[4] != "disable") {
      moved += fmt::format("#extension {} : enable\n", line[2].text);
    }
  }
  if (!moved.empty()) {
    text.insert(starts[version_line], fmt::format("{}#line {}\n", moved, version_line + 1));
  }
  return source;
}

std::optional<ProgramSource> in_standard_glsl(ProgramSource source) {
  try {
    if (!standardise(source.vertex, glsl::Stage::Vertex) ||
        !standardise(source.fragment, glsl::Stage::Fragment)) {
      return std::nullopt;
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return source;
}

}  // namespace ingot::gl
