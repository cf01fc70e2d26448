#include "glsl/front/portability.hpp"

#include <algorithm>
#include <set>

#include "glsl/front/legacy.hpp"
#include "glsl/front/outline.hpp"
#include "glsl/front/words.hpp"

namespace ingot::glsl {
namespace {

class PortabilityReview {
 public:
  explicit PortabilityReview(const Compilation& stage)
      : stage_(stage), declarations_(outline(stage.tokens)) {}

  Findings run() && {
    check_words();
    check_global_constants();
    check_at_declared_version();
    return std::move(found_);
  }

 private:
  void warn(Line line, int column, std::string code, std::string message, std::string hint) {
    add_warning(found_, locate(stage_.files, line, column), std::move(code), std::move(message),
                std::move(hint));
  }

  /// What to write for a word that the core profile lost. Empty for other words.
  [[nodiscard]] std::string_view core_spelling(const Token& word, const Token& next) const {
    if (word == "attribute") return "in";
    if (word == "varying") return stage_.options.stage == Stage::Vertex ? "out" : "in";
    if (word == "gl_FragColor" || word == "gl_FragData") return "an `out vec4` of your own";
    const bool is_call = next == "(";
    const bool is_old_call =
        is_call && word != "textureQueryLOD" && modern_function(word.text) != word.text;
    if (!is_old_call && !is_legacy(word.text, stage_.options.stage)) return "";
    if (is_call && find_declared(declarations_, word.text) != nullptr) return "";
    return is_old_call ? modern_function(word.text) : "inputs, outputs and uniforms of your own";
  }

  /// Each word is reported once.
  void check_words() {
    const Tokens& tokens = stage_.tokens;
    const int version = stage_.preprocessed.version();
    const bool is_core = stage_.preprocessed.profile() == Profile::Core && version >= 140;
    std::set<std::string_view> seen;
    bool in_layout = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
      const Token& word = tokens[i];
      in_layout = word == "layout" || (in_layout && word != ")");
      if (!word.is_identifier() || in_layout || seen.contains(word.text)) continue;
      if (is_reserved_name(word, tokens[i + 1]) && reserved_since(word.text) <= version) {
        seen.insert(word.text);
        warn(word.line, word.column, "glsl-reserved-word",
             fmt::format("'{}' is reserved at #version {}, so some drivers refuse it as a name",
                         word.text, version),
             "choose another name");
      }
      const std::string_view spelling = is_core ? core_spelling(word, tokens[i + 1]) : "";
      if (!spelling.empty()) {
        seen.insert(word.text);
        warn(word.line, word.column, "glsl-legacy",
             fmt::format("the core profile has no '{}', so some drivers refuse it", word.text),
             fmt::format("use {}", spelling));
      }
    }
  }

  /// A `const` that glslang cannot fold is still valid, unless it reads a variable or calls one of
  /// the author's functions.
  void check_global_constants() {
    std::set<std::string_view> not_constant;
    int constants = 0;
    for (const Declaration& declaration : declarations_) {
      const std::span<const Token> head =
          declaration.tokens.first(std::min<std::size_t>(declaration.tokens.size(), 2));
      if (mentions(head, "struct")) continue;
      if (!mentions(head, "const")) {
        for (const Token* name : declaration.names) not_constant.insert(name->text);
        continue;
      }
      if (stage_.options.variables.contains(++constants)) {
        for (const Token* name : declaration.names) unfolded_.insert(name->text);
      }
      check_initializer(declaration.tokens, not_constant);
    }
  }

  /// Rather than a constructor.
  [[nodiscard]] bool is_function_call(std::span<const Token> tokens, std::size_t i) const {
    const std::string_view word = tokens[i].text;
    const bool is_vector_or_matrix =
        word.ends_with('2') || word.ends_with('3') || word.ends_with('4');
    const bool is_type = word == "float" || word == "int" || word == "bool" ||
                         (is_vector_or_matrix && word != "exp2" && word != "log2");
    return tokens[i].is_identifier() && i + 1 < tokens.size() && tokens[i + 1] == "(" && !is_type &&
           find_declared(declarations_, word) == nullptr;
  }

  void check_initializer(std::span<const Token> tokens,
                         const std::set<std::string_view>& not_constant) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      if (tokens[i - 1] == ".") continue;
      if (stage_.preprocessed.version() == 110 && is_function_call(tokens, i)) {
        warn(tokens[i].line, tokens[i].column, "glsl-const-initializer",
             fmt::format("at #version 110, some drivers refuse a global `const` made with '{}'",
                         tokens[i].text),
             "declare #version 120");
        return;
      }
      if (!not_constant.contains(tokens[i].text)) continue;
      warn(tokens[i].line, tokens[i].column, "glsl-const-initializer",
           fmt::format("some drivers refuse a global `const` made from '{}', which is no constant",
                       tokens[i].text),
           "remove `const`");
      return;
    }
  }

  /// Those that may hold a constant expression which drivers fold and glslang does not.
  [[nodiscard]] std::set<std::pair<int, int>> lines_not_folded() const {
    std::set<std::pair<int, int>> lines;
    for (const Token& token : stage_.tokens) {
      if (unfolded_.contains(token.text) || token == "matrixCompMult" ||
          first_version_of(token.text) > 0) {
        lines.emplace(token.line.file, token.line.line);
      }
    }
    return lines;
  }

  void check_at_declared_version() {
    const Preprocessed& source = stage_.preprocessed;
    const std::vector<Diagnostic> faults = first_of_each_line(stage_.faults_as_declared());
    if (faults.empty()) return;
    const auto not_folded = lines_not_folded();
    for (const Diagnostic& fault : faults) {
      const bool is_about_constants = fault.message.find("constant") != std::string::npos;
      if (is_about_constants && not_folded.contains({fault.line.file, fault.line.line})) continue;
      warn(fault.line, 0, "glsl-version",
           fmt::format("at #version {}, some drivers refuse this: {}", source.version(),
                       fault.message),
           hint_for_version(fault));
      // What follows a syntax error is not understood.
      if (fault.message.find("syntax error") != std::string::npos) break;
    }
  }

  [[nodiscard]] static std::string hint_for_version(const Diagnostic& fault) {
    const std::string_view word = quoted_word(fault.message);
    const int version = first_version_of(word);
    if (version == 0) return "declare a later #version, or do without it; macOS stops at 410";
    return fmt::format("'{}' came with #version {}", word, version);
  }

  const Compilation& stage_;
  std::vector<Declaration> declarations_;
  /// The global constants that became variables.
  std::set<std::string_view> unfolded_;
  Findings found_;
};

}  // namespace

Findings portability_warnings(const Compilation& stage) { return PortabilityReview(stage).run(); }

}  // namespace ingot::glsl
