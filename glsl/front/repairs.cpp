#include "glsl/front/repairs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "glsl/front/outline.hpp"

namespace ingot::glsl {
namespace {

bool belongs_to_other_stage(std::string_view word, Stage stage) {
  static constexpr auto vertex_words = std::to_array<std::string_view>(
      {"gl_Position", "gl_PointSize", "gl_VertexID", "gl_InstanceID"});
  static constexpr auto fragment_words = std::to_array<std::string_view>(
      {"discard", "dFdx", "dFdy", "fwidth", "dFdxFine", "dFdyFine", "fwidthFine", "dFdxCoarse",
       "dFdyCoarse", "fwidthCoarse", "textureQueryLod", "textureQueryLOD", "gl_FragCoord",
       "gl_FrontFacing", "gl_PointCoord", "gl_PrimitiveID", "gl_FragDepth", "gl_FragColor",
       "gl_FragData"});
  return (stage == Stage::Vertex ? std::ranges::count(fragment_words, word)
                                 : std::ranges::count(vertex_words, word)) > 0;
}

/// The names of the functions that never run. Overloads count as one function.
std::set<std::string_view> uncalled_functions(std::span<const Declaration> declarations) {
  std::multimap<std::string_view, std::span<const Token>> unreached;
  std::vector<std::span<const Token>> reached;
  for (const Declaration& declaration : declarations) {
    if (declaration.body.empty() || declaration.names.empty()) {
      if (mentions(declaration.tokens, "=")) reached.push_back(declaration.tokens);
    } else if (*declaration.names.back() == "main") {
      reached.push_back(declaration.body);
    } else {
      unreached.emplace(declaration.names.back()->text, declaration.body);
    }
  }
  while (!reached.empty() && !unreached.empty()) {
    const std::span<const Token> code = reached.back();
    reached.pop_back();
    for (std::size_t i = 0; i + 1 < code.size(); ++i) {
      if (code[i + 1] != "(") continue;
      while (const auto callee = unreached.extract(code[i].text))
        reached.push_back(callee.mapped());
    }
  }
  std::set<std::string_view> names;
  for (const auto& [name, body] : unreached) names.insert(name);
  return names;
}

/// Such as `1f`.
bool lacks_decimal_point(const Token& token) {
  return token.kind == TokenKind::Number &&
         (token.text.ends_with('f') || token.text.ends_with('F')) &&
         token.text.find_first_not_of("0123456789") == token.text.size() - 1;
}

/// Its code in ASCII, as a number.
std::string_view character_code(std::string_view constant) {
  static const std::vector<std::string> codes = [] {
    std::vector<std::string> all(128);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = std::to_string(i);
    return all;
  }();
  constexpr std::string_view escapes = "0nrt";
  constexpr std::array<char, 4> escaped{'\0', '\n', '\r', '\t'};
  const char letter = constant[constant.size() - 2];
  const std::size_t escape = constant.size() == 4 ? escapes.find(letter) : std::string_view::npos;
  return codes.at(escape == std::string_view::npos ? letter : escaped[escape]);
}

class Repairer {
 public:
  Repairer(const Tokens& tokens, Stage stage, std::span<const std::string> files,
           Findings& warnings)
      : declarations_(outline(tokens)),
        uncalled_(uncalled_functions(declarations_)),
        stage_(stage),
        files_(files),
        warnings_(warnings) {
    repaired_.reserve(tokens.size());
  }

  Tokens run() && {
    for (const Declaration& declaration : declarations_) add_declaration(declaration);
    return std::move(repaired_);
  }

 private:
  void warn(const Token& at, std::string code, std::string message, std::string hint) {
    add_warning(warnings_, locate(files_, at.line, at.column), std::move(code), std::move(message),
                std::move(hint));
  }

  void add(std::string_view text, TokenKind kind, const Token& place) {
    repaired_.push_back({.text = text, .line = place.line, .column = place.column, .kind = kind});
  }

  void add_declaration(const Declaration& declaration) {
    std::span<const Token> tokens = declaration.tokens;
    if (tokens.front() == ";") {
      warn(tokens.front(), "glsl-stray-semicolon",
           "some drivers refuse a ';' that ends no declaration", "remove it");
      return;
    }
    if (tokens.size() > 3 && tokens[0] == "const" && tokens[3] == "(" &&
        tokens[2].is_identifier()) {
      warn(tokens[0], "glsl-const-function", "some drivers refuse `const` before a function",
           "remove it");
      tokens = tokens.subspan(1);
    }
    if (declaration.body.empty() && !mentions(tokens, "=") && mentions(tokens, "gl_TexCoord")) {
      add_texture_coordinates(tokens);
    } else if (is_faulty_but_uncalled(declaration)) {
      add_code(tokens.first(tokens.size() - declaration.body.size()));
      add(";", TokenKind::Punctuator, declaration.body.front());
    } else {
      add_code(tokens);
    }
  }

  /// The stages may declare gl_TexCoord with different lengths, so both get the greatest.
  void add_texture_coordinates(std::span<const Token> tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      repaired_.push_back(tokens[i]);
      if (tokens[i] != "[" || i == 0 || tokens[i - 1] != "gl_TexCoord") continue;
      add("8", TokenKind::Number, tokens[i]);
      for (int depth = 1; (depth += depth_change(tokens[i + 1])) > 0;) ++i;
    }
  }

  /// NVIDIA's compiler looks for these faults only in the functions that run. An import that both
  /// stages share often has the first.
  bool is_faulty_but_uncalled(const Declaration& function) {
    if (function.body.empty() || function.names.empty()) return false;
    const Token& name = *function.names.back();
    if (!uncalled_.contains(name.text)) return false;
    const auto foreign = std::ranges::find_if(function.body, [&](const Token& token) {
      return token.is_identifier() && belongs_to_other_stage(token.text, stage_) &&
             find_declared(declarations_, token.text) == nullptr;
    });
    if (foreign != function.body.end()) {
      warn(*foreign, "glsl-uncalled-function",
           fmt::format(
               "a {} shader has no '{}'; some drivers refuse it, though '{}' is never called",
               stage_ == Stage::Vertex ? "vertex" : "fragment", foreign->text, name.text),
           "keep the function from this stage with #ifdef, or move it to a file of its own");
      return true;
    }
    const Token& return_type = *std::prev(&name);
    if (return_type == "void" || mentions(function.body, "return")) return false;
    warn(name, "glsl-uncalled-function",
         fmt::format("'{}' returns no value; some drivers refuse it, though it is never called",
                     name.text),
         "add a `return`, or remove the function");
    return true;
  }

  void add_code(std::span<const Token> tokens) {
    // For each open bracket, whether it starts the elements of an array's constructor.
    std::vector<bool> holds_elements{false};
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
      if (depth_change(token) > 0) holds_elements.push_back(i > 0 && tokens[i - 1] == "]");
      if (depth_change(token) < 0) holds_elements.pop_back();

      if (token == "," && next == ")" && holds_elements.back()) {
        warn(token, "glsl-trailing-comma", "some drivers refuse a ',' after the last element",
             "remove it");
      } else if (lacks_decimal_point(token)) {
        add_float(token);
      } else if (token.kind == TokenKind::Character) {
        add_character(token);
      } else if (token == "unsigned" && next == "int") {
        warn(token, "glsl-legacy", "some drivers refuse `unsigned int`", "write uint");
        add("uint", TokenKind::Identifier, tokens[i++]);
      } else if (token == "varying" && (next == "out" || next == "in")) {
        warn(token, "glsl-legacy", fmt::format("some drivers refuse `varying {}`", next),
             "remove `varying`");
      } else if (token == "do" && i + 3 < tokens.size() && tokens[i + 1].is_identifier() &&
                 tokens[i + 2].is_identifier() && tokens[i + 3] == "=") {
        i += add_scoped_body(tokens.subspan(i));
      } else {
        repaired_.push_back(token);
      }
    }
  }

  /// glslang lets a declaration that is the whole body of a `do` loop reach its condition. Returns
  /// the place of the body's last token.
  std::size_t add_scoped_body(std::span<const Token> loop) {
    int depth = 0;
    const auto end = std::ranges::find_if(loop, [&](const Token& token) {
      depth += depth_change(token);
      return depth < 0 || (depth == 0 && token == ";");
    });
    if (end == loop.end() || depth < 0) {
      repaired_.push_back(loop.front());
      return 0;
    }
    repaired_.push_back(loop.front());
    add("{", TokenKind::Punctuator, loop.front());
    repaired_.insert(repaired_.end(), loop.begin() + 1, end + 1);
    add("}", TokenKind::Punctuator, *end);
    return end - loop.begin();
  }

  void add_character(const Token& token) {
    const std::string_view code = character_code(token.text);
    // A font has a hundred of them.
    if (!std::exchange(has_character_, true)) {
      warn(token, "glsl-character-constant",
           fmt::format("only NVIDIA's drivers take character constants such as {}", token.text),
           fmt::format("write each as its code, here {}", code));
    }
    add(code, TokenKind::Number, token);
  }

  void add_float(const Token& token) {
    std::string_view digits = token.text.substr(0, token.text.size() - 1);
    warn(token, "glsl-float-suffix",
         fmt::format("some drivers refuse '{}', which has no decimal point", token.text),
         fmt::format("write {}.0", digits));
    // A leading zero would make the integer octal.
    while (digits.size() > 1 && digits.front() == '0') digits.remove_prefix(1);
    add("float", TokenKind::Identifier, token);
    add("(", TokenKind::Punctuator, token);
    add(digits, TokenKind::Number, token);
    add(")", TokenKind::Punctuator, token);
  }

  std::vector<Declaration> declarations_;
  std::set<std::string_view> uncalled_;
  Stage stage_;
  std::span<const std::string> files_;
  Findings& warnings_;
  Tokens repaired_;
  bool has_character_ = false;
};

}  // namespace

Tokens repair(const Tokens& tokens, Stage stage, std::span<const std::string> files,
              Findings& warnings) {
  return Repairer(tokens, stage, files, warnings).run();
}

}  // namespace ingot::glsl
