#include "glsl/front/token_checks.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "glsl/front/outline.hpp"
#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

using Files = std::span<const std::string>;

constexpr std::string_view opening = "([{";
constexpr std::string_view closing = ")]}";

SourceLocation location(Files files, const Token& token) {
  return locate(files, token.line, token.column);
}

bool starts_branch(const Token& token) {
  return token == "if" || token == "for" || token == "while" || token == "do" ||
         token == "switch" || token == "?" || token == "&&" || token == "||";
}

/// An upper bound on the depth of the syntax tree inside one pair of brackets.
struct Bracket {
  const Token* open = nullptr;
  /// Its commas part arguments or elements, rather than being operators.
  bool is_list = false;
  int operators = 0;
  int deepest_child = 0;
  int deepest = 0;

  void end_expression() {
    deepest = std::max(deepest, operators + deepest_child);
    operators = deepest_child = 0;
  }
};

void open_bracket(std::vector<Bracket>& brackets, const Token& token, const Token& before) {
  Bracket& outer = brackets.back();
  if (token == "[") ++outer.operators;
  const bool is_call =
      (before.is_identifier() || before == "]") && !starts_branch(before) && before != "return";
  const bool is_elements = before == "=" || outer.is_list;
  brackets.push_back({.open = &token, .is_list = token == "{" ? is_elements : is_call});
}

void close_bracket(std::vector<Bracket>& brackets, const Token& token, Files files) {
  Bracket inner = brackets.back();
  if (inner.open == nullptr) {
    throw InputError(location(files, token), "this '{}' closes nothing", token.text)
        .with_hint("remove it, or look for an extra one above");
  }
  if (opening.find(inner.open->text) != closing.find(token.text)) {
    throw InputError(location(files, *inner.open), "this '{}' meets a '{}', on line {}",
                     inner.open->text, token.text, token.line.line)
        .with_hint("a bracket between the two is missing or extra");
  }
  inner.end_expression();
  brackets.pop_back();
  brackets.back().deepest_child = std::max(brackets.back().deepest_child, inner.deepest + 1);
  if (token == "}") brackets.back().end_expression();
}

void check_depth(const Tokens& tokens, Files files) {
  std::vector<Bracket> brackets(1);
  int branches = 0;
  int cases = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const auto check = [&](std::size_t count, Limit which, std::string_view subject) {
      if (is_past_limit(which, count))
        throw limit_error(which, count, location(files, token), subject);
    };
    Bracket& bracket = brackets.back();
    if (opening.find(token.text[0]) != std::string_view::npos) {
      open_bracket(brackets, token, i > 0 ? tokens[i - 1] : Token{});
    } else if (closing.find(token.text[0]) != std::string_view::npos) {
      close_bracket(brackets, token, files);
    } else if (token == ";" || (token == "," && bracket.is_list)) {
      bracket.end_expression();
    } else if (token.kind == TokenKind::Punctuator || starts_branch(token)) {
      ++bracket.operators;
    }
    if (brackets.size() == 1) branches = cases = 0;
    if (starts_branch(token)) ++branches;
    if (token == "case") ++cases;
    check(cases, Limit::ShaderNames, "for its cases, this function");
    check(brackets.size() - 1, Limit::ShaderNesting, "the nesting of brackets");
    check(brackets.back().operators + brackets.back().deepest_child, Limit::ExpressionDepth,
          "this expression");
    check(branches, Limit::FunctionBranches, "this function");
  }
  if (const Token* open = brackets.back().open) {
    throw InputError(location(files, *open), "this '{}' is never closed", open->text)
        .with_hint("look for a missing '{}' below", closing[opening.find(open->text)]);
  }
}

/// glslang walks a struct's members afresh at every level, so nested ones cost it their product.
void check_structs(const Tokens& tokens, Files files) {
  std::map<std::string_view, std::size_t> members_of;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const bool is_named = tokens[i + 2] == "{";
    if (tokens[i] != "struct" || (!is_named && tokens[i + 1] != "{")) continue;
    const Token& name = tokens[is_named ? i + 1 : i];
    std::size_t own_members = 0;
    std::size_t members = 0;
    std::size_t each = 1;
    for (i += is_named ? 3 : 2; tokens[i] != "}"; ++i) {
      const auto inner = members_of.find(tokens[i].text);
      if (inner != members_of.end()) each = inner->second + 1;
      if (tokens[i] != "," && tokens[i] != ";") continue;
      ++own_members;
      members += each;
      if (tokens[i] == ";") each = 1;
    }
    const std::string subject =
        is_named ? fmt::format("the struct '{}'", name.text) : "this struct";
    check_limit(Limit::ShaderNames, own_members, location(files, name), subject);
    check_limit(Limit::VariableBytes, 4 * members, location(files, name), subject);
    // A struct in a function may have the name of a larger one.
    if (is_named) members_of[name.text] = std::max(members_of[name.text], members);
  }
}

/// A SPIR-V instruction has room for 65,535 words, and glslang lets a longer list corrupt it.
void check_names(std::span<const Declaration> declarations, Files files) {
  std::size_t globals = 0;
  for (const auto& [tokens, body, names] : declarations) {
    const auto head = tokens.first(tokens.size() - body.size());
    const std::size_t listed =
        body.empty() ? 0 : std::ranges::count(head, std::string_view(","), &Token::text) + 1;
    globals += names.size();
    if (const std::size_t most = std::max(globals, listed);
        is_past_limit(Limit::ShaderNames, most)) {
      throw limit_error(Limit::ShaderNames, most, location(files, tokens.front()),
                        "with this declaration, the shader");
    }
  }
}

/// glslang compares each edge of the call graph with every other.
void check_calls(std::span<const Declaration> declarations, Files files) {
  std::unordered_set<std::string_view> functions;
  for (const auto& [tokens, body, names] : declarations) {
    if (!body.empty() && !names.empty()) functions.insert(names.back()->text);
  }
  std::size_t bodies = 0;
  std::size_t edges = 0;
  for (const auto& [tokens, body, names] : declarations) {
    std::unordered_set<std::string_view> callees;
    for (const Token& token : body) {
      if (token.is_identifier() && functions.contains(token.text)) callees.insert(token.text);
    }
    bodies += body.empty() ? 0 : 1;
    edges += callees.size();
    if (const std::size_t most = std::max(bodies, edges); is_past_limit(Limit::ShaderCalls, most)) {
      throw limit_error(Limit::ShaderCalls, most, location(files, tokens.front()),
                        "with this function, the shader");
    }
  }
}

/// glslang compares each constant with all the earlier ones.
void check_literals(const Tokens& tokens, Files files) {
  std::unordered_set<std::string> literals;
  // Since the last '(', if they are all numbers.
  std::string arguments;
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::Number) literals.emplace(token.text);
    if (token == ")" && !arguments.empty()) literals.insert(arguments);
    const bool continues = token.kind == TokenKind::Number || token == "," || token == "-";
    if (!continues) arguments.clear();
    if (token == "(" || !arguments.empty()) arguments += token.text;
    if (is_past_limit(Limit::ShaderConstants, literals.size())) {
      throw limit_error(Limit::ShaderConstants, literals.size(), location(files, token),
                        "the shader");
    }
  }
}

/// glslang crashes on a block that is named like an earlier function.
void check_block_names(const Tokens& tokens, Files files) {
  std::unordered_set<std::string_view> functions;
  int depth = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& name = tokens[i - 1];
    depth += depth_change(name);
    if (depth != 0 || !name.is_identifier()) continue;
    if (tokens[i] == "(") functions.insert(name.text);
    if (tokens[i] == "{" && functions.contains(name.text) && tokens[i - 2] != "struct") {
      throw InputError(location(files, name), "the block '{}' has the name of a function",
                       name.text)
          .with_hint("rename one of the two");
    }
  }
}

}  // namespace

void check_tokens(const Tokens& tokens, Files files) {
  check_depth(tokens, files);
  check_structs(tokens, files);
  check_block_names(tokens, files);
  check_literals(tokens, files);
  const std::vector<Declaration> declarations = outline(tokens);
  check_names(declarations, files);
  check_calls(declarations, files);
  if (!tokens.empty() && tokens.back() != ";" && tokens.back() != "}") {
    throw InputError(location(files, tokens.back()), "the shader ends inside a declaration")
        .with_hint("finish it with ';', or remove it");
  }
}

}  // namespace ingot::glsl
