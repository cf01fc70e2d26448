#include "glsl/front/shim.hpp"

#include <algorithm>

#include "glsl/front/legacy.hpp"
#include "glsl/front/outline.hpp"
#include "glsl/front/words.hpp"

namespace ingot::glsl {
namespace {

/// Moves an author's name out of glslang's way.
constexpr std::string_view prefix = "ingot_";

class Shim {
 public:
  Shim(const Tokens& tokens, const ShimOptions& options) : tokens_(tokens), options_(options) {
    const std::vector<Declaration> declarations = outline(tokens);
    for (const Declaration& declaration : declarations) {
      for (const Token* name : declaration.names) {
        const std::string_view word = name->text;
        const bool clashes =
            first_version_of(word) > options.version || modern_function(word) != word;
        if (clashes && *std::next(name) == "(") authors_.insert(word);
      }
    }
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      const std::string_view word = tokens[i].text;
      if (tokens[i - 1] == "struct" && (reserved_since(word) > 0 || first_version_of(word) > 0)) {
        authors_.insert(word);
      }
      const bool is_variable = at(i + 1) == "=" || at(i + 1) == ";" || at(i + 1) == ",";
      if (is_variable && first_version_of_type(word) > options.version) authors_.insert(word);
    }
    if (!keeps_legacy_forms()) {
      legacy_ = legacy_code(tokens, declarations, options.stage, prefix);
    }
    if (!legacy_.after.empty()) authors_.insert("main");
  }

  [[nodiscard]] std::string write(const Insertions& insertions) const {
    std::string text = "#extension GL_GOOGLE_cpp_style_line_directive : enable\n#line 0 \"0\"\n";
    text += legacy_.before;
    int depth = 0;
    int constants = 0;
    bool in_constant = false;
    bool in_layout = false;
    Line line{.file = -1};
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      const bool starts_constant = depth == 0 && token == "const";
      if (starts_constant) {
        ++constants;
        in_constant = true;
      }
      if (token.line != line || starts_constant) {
        line = token.line;
        // Before 330, the number is that of the directive's own line.
        const int number = options_.target_version < 330 ? std::max(line.line - 1, 0) : line.line;
        text += fmt::format("\n#line {} \"{}{}\"\n", number, line.file,
                            in_constant ? fmt::format(".{}", constants) : "");
      }
      if (depth == 0 && token == ";" && std::exchange(in_constant, false)) line.file = -1;
      depth += depth_change(token);
      in_layout = token == "layout" || (in_layout && token != ")");
      if (starts_constant && options_.variables.contains(constants)) continue;
      // Every block has the std140 layout, which is one that these two allow.
      const bool is_free_layout = in_layout && (token == "shared" || token == "packed");
      const auto insertion = insertions.find(i);
      if (insertion != insertions.end()) text += insertion->second.before;
      text += is_free_layout ? "std140" : spelling(i);
      if (insertion != insertions.end()) text += insertion->second.after;
      text += ' ';
    }
    return text + legacy_.after + '\n';
  }

 private:
  /// The versions before 130 have no others.
  [[nodiscard]] bool keeps_legacy_forms() const { return options_.target_version < 130; }

  /// An empty token outside the stage.
  [[nodiscard]] Token at(std::size_t i) const { return i < tokens_.size() ? tokens_[i] : Token{}; }

  [[nodiscard]] bool is_renamed(std::size_t i) const {
    const std::string_view word = tokens_[i].text;
    if (authors_.contains(word) || word == table_copy_name || word.starts_with(prefix)) return true;
    if (!keeps_legacy_forms() && is_legacy(word, options_.stage)) return true;
    // glslang would take these for macros of its own.
    if (word.starts_with("GL_") || word == "__VERSION__") return true;
    return is_reserved_name(tokens_[i], at(i + 1)) ||
           (at(i + 1) != "(" && first_version_of(word) > 0);
  }

  [[nodiscard]] std::string spelling(std::size_t i) const {
    const std::string_view word = tokens_[i].text;
    if (!tokens_[i].is_identifier()) return std::string(word);
    if (is_renamed(i)) return fmt::format("{}{}", prefix, word);
    if (keeps_legacy_forms()) return std::string(word);
    if (word == "varying") return options_.stage == Stage::Vertex ? "out" : "in";
    if (word == "attribute" && options_.stage == Stage::Vertex) return "in";
    return std::string(at(i + 1) == "(" ? modern_function(word) : word);
  }

  const Tokens& tokens_;
  const ShimOptions& options_;
  /// The author's names that glslang would confuse with its own.
  std::set<std::string_view> authors_;
  LegacyCode legacy_;
};

}  // namespace

std::string shim(const Tokens& tokens, const ShimOptions& options, const Insertions& insertions) {
  return Shim(tokens, options).write(insertions);
}

std::string with_authors_names(std::string_view text) {
  std::string plain;
  bool starts_word = true;
  while (!text.empty()) {
    if (starts_word && text.starts_with(prefix) && text.size() > prefix.size()) {
      text.remove_prefix(prefix.size());
    }
    starts_word = std::string_view(" '\"(){},;.").find(text[0]) != std::string_view::npos;
    plain += text[0];
    text.remove_prefix(1);
  }
  return plain;
}

}  // namespace ingot::glsl
