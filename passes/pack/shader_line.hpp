// Reading one line of GLSL, just far enough to tell comments, code and directives apart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ingot {

struct Directive {
  /// The spaces and comments before the '#'.
  std::string_view before;
  std::string_view name;
  /// The rest of the line, from the first thing that is not a space or a comment.
  std::string_view argument;
  /// It starts a line inside /* */, where the game's preprocessor still sees it.
  bool is_commented_out = false;

  /// 1 for #if and its kin, -1 for #endif, else 0.
  [[nodiscard]] int change_in_conditionals() const;
};

/// `in_comment` says that the line starts inside /* */.
std::optional<Directive> find_directive(std::string_view line, bool in_comment);

/// What `#line` sets.
struct LinePlace {
  int file = 0;
  int line = 1;

  /// From what follows "#line ", as the loader writes it: "12 3".
  void read(std::string_view numbers);
};

/// Removes leading spaces and the word after them, which it returns.
std::string_view take_word(std::string_view& text);

struct ImportName {
  std::string_view path;
  bool is_quoted = false;
  std::string_view rest;
};

/// A greedy name, as #moj_import's is, runs to the last '>' or '"' of the line.
std::optional<ImportName> parse_import_name(std::string_view argument, bool is_greedy);

/// With a space for each comment. `in_comment` is carried from one line to the next.
std::string strip_comments(std::string_view line, bool& in_comment);

/// Words, and each other character alone.
std::vector<std::string_view> split_tokens(std::string_view code);

/// Whether the last byte looks like the second half of a character in a legacy encoding.
bool ends_in_double_byte_character(std::string_view line);

}  // namespace ingot
