#include "passes/pack/shader_line.hpp"

#include <algorithm>
#include <charconv>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

constexpr std::string_view spaces = " \t\f\v";
constexpr std::size_t none = std::string_view::npos;

std::string_view skip_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(spaces), text.size()));
}

/// Stops at a comment that does not end on this line.
std::string_view skip_spaces_and_comments(std::string_view text) {
  text = skip_spaces(text);
  while (text.starts_with("/*") && text.find("*/", 2) != none) {
    text = skip_spaces(text.substr(text.find("*/", 2) + 2));
  }
  return text;
}

bool is_ascii(char byte) { return (byte & 0x80) == 0; }

}  // namespace

int Directive::change_in_conditionals() const {
  if (is_commented_out) return 0;
  if (name == "endif") return -1;
  return name == "if" || name == "ifdef" || name == "ifndef" ? 1 : 0;
}

std::optional<Directive> find_directive(std::string_view line, bool in_comment) {
  std::string_view rest = skip_spaces(line);
  const bool is_commented_out = in_comment && rest.starts_with('#');
  if (in_comment && !is_commented_out) {
    if (rest.find("*/") == none) return std::nullopt;
    rest.remove_prefix(rest.find("*/") + 2);
  }
  rest = skip_spaces_and_comments(rest);
  if (!rest.starts_with('#')) return std::nullopt;
  const std::string_view before = line.substr(0, line.size() - rest.size());
  rest = skip_spaces_and_comments(rest.substr(1));
  const std::string_view name = take_word(rest);
  return Directive{before, name, skip_spaces_and_comments(rest), is_commented_out};
}

void LinePlace::read(std::string_view numbers) {
  for (int* number : {&line, &file}) {
    const std::string_view digits = take_until(numbers, ' ');
    std::from_chars(digits.data(), digits.data() + digits.size(), *number);
  }
}

std::string_view take_word(std::string_view& text) {
  text = skip_spaces(text);
  const std::string_view word =
      text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
  text.remove_prefix(word.size());
  return word;
}

std::optional<ImportName> parse_import_name(std::string_view argument, bool is_greedy) {
  const bool is_quoted = argument.starts_with('"');
  if (!is_quoted && !argument.starts_with('<')) return std::nullopt;
  const char mark = is_quoted ? '"' : '>';
  const std::size_t close = is_greedy ? argument.rfind(mark) : argument.find(mark, 1);
  if (close == none || close == 0) return std::nullopt;
  return ImportName{argument.substr(1, close - 1), is_quoted,
                    skip_spaces(argument.substr(close + 1))};
}

std::string strip_comments(std::string_view line, bool& in_comment) {
  std::string code;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view pair = line.substr(i, 2);
    if (pair == (in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      if (in_comment) code += ' ';
      ++i;
    } else if (!in_comment) {
      if (pair == "//") break;
      code += line[i];
    }
  }
  return code;
}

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

bool ends_in_double_byte_character(std::string_view line) {
  if (line.size() < 2 || is_ascii(line[line.size() - 2])) return false;
  while (const std::optional<CodePoint> character = first_code_point(line)) {
    line.remove_prefix(character->size_bytes);
  }
  const bool is_utf8 = line.empty();
  return !is_utf8;
}

}  // namespace ingot
