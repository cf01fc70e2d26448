#include "passes/pack/shader_conditionals.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace ingot {
namespace {

Certainty opposite_of(Certainty certainty) {
  if (certainty == Certainty::Maybe) return certainty;
  return certainty == Certainty::Yes ? Certainty::No : Certainty::Yes;
}

/// Removes `word` if it comes next.
bool take_token(std::span<const std::string_view>& tokens, std::string_view word) {
  const bool is_next = !tokens.empty() && tokens.front() == word;
  if (is_next) tokens = tokens.subspan(1);
  return is_next;
}

}  // namespace

void ShaderConditionals::follow(const Directive& directive) {
  if (directive.is_commented_out) return;
  const std::string_view name = directive.name;
  if (name == "define" || name == "undef") {
    const std::vector<std::string_view> tokens = split_tokens(directive.argument);
    if (!tokens.empty()) set_defined(tokens[0], name == "define" ? Certainty::Yes : Certainty::No);
    return;
  }
  const int change = directive.change_in_conditionals();
  if (change > 0) branches_.push_back({.is_open = is_live()});
  if (branches_.empty()) return;
  if (change < 0) branches_.pop_back();
  if (change > 0 || name == "elif" || name == "else") {
    const Certainty condition = holds(directive);
    Branch& branch = branches_.back();
    branch.is_live = std::min(branch.is_open, condition);
    branch.is_open = std::min(branch.is_open, opposite_of(condition));
  }
}

void ShaderConditionals::define(std::string_view macro) { set_defined(macro, Certainty::Yes); }

Certainty ShaderConditionals::is_defined(std::string_view macro) const {
  if (const auto known = macros_.find(macro); known != macros_.end()) return known->second;
  const bool may_be_compilers = macro.starts_with("GL_") || macro.starts_with("__");
  return may_be_compilers ? Certainty::Maybe : Certainty::No;
}

/// Understands `defined`, 0 and 1, joined by !, && and || without brackets.
Certainty ShaderConditionals::holds(const Directive& condition) const {
  if (condition.name == "else") return Certainty::Yes;
  bool in_comment = false;
  const std::string code = strip_comments(condition.argument, in_comment);
  const std::vector<std::string_view> all_tokens = split_tokens(code);
  std::span<const std::string_view> tokens = all_tokens;
  if (tokens.empty()) return Certainty::Maybe;
  if (condition.name == "ifdef") return is_defined(tokens.front());
  if (condition.name == "ifndef") return opposite_of(is_defined(tokens.front()));

  Certainty any = Certainty::No;
  Certainty all = Certainty::Yes;
  while (true) {
    const bool is_negated = take_token(tokens, "!");
    Certainty term = Certainty::No;
    if (take_token(tokens, "defined")) {
      const bool has_brackets = take_token(tokens, "(");
      if (tokens.empty()) return Certainty::Maybe;
      term = is_defined(tokens.front());
      tokens = tokens.subspan(1);
      if (has_brackets) take_token(tokens, ")");
    } else if (take_token(tokens, "1")) {
      term = Certainty::Yes;
    } else if (!take_token(tokens, "0")) {
      return Certainty::Maybe;
    }
    all = std::min(all, is_negated ? opposite_of(term) : term);
    if (tokens.empty()) return std::max(any, all);
    const std::string_view joint = tokens.front();
    if ((joint != "&" && joint != "|") || !take_token(tokens, joint) ||
        !take_token(tokens, joint)) {
      return Certainty::Maybe;
    }
    if (joint == "|") any = std::max(any, std::exchange(all, Certainty::Yes));
  }
}

void ShaderConditionals::set_defined(std::string_view macro, Certainty defined) {
  if (is_live() == Certainty::No || is_defined(macro) == defined) return;
  macros_[std::string(macro)] = is_live() == Certainty::Yes ? defined : Certainty::Maybe;
}

}  // namespace ingot
