#include "passes/pack/json/scan.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

class Scanner {
 public:
  Scanner(std::string_view text, bool is_lenient)
      : text_(text), is_lenient_(is_lenient), scan_{.strict_text = std::string(text)} {}

  JsonScan run(bool stop_after_value) && {
    while (at_.offset < text_.size()) {
      at_.advance(text_, scan_token());
      if (stop_after_value && depth_ == 0 && !scan_.starts.empty()) break;
    }
    return std::move(scan_);
  }

 private:
  /// Returns the offset after it.
  std::size_t scan_token() {
    const std::string_view rest = text_.substr(at_.offset);
    const char first = rest.front();
    const std::size_t next = at_.offset + 1;
    if (first == ' ' || first == '\t' || first == '\n') return next;
    if (rest.starts_with("//") || (is_lenient_ && first == '#')) {
      return blank_comment(std::min(rest.find('\n'), rest.size()));
    }
    if (rest.starts_with("/*")) {
      const std::size_t close = rest.find("*/", 2);
      if (close != std::string_view::npos) return blank_comment(close + 2);
      scan_.starts.push_back(at_);
      return text_.size();
    }

    const std::optional<TextPosition> comma = std::exchange(comma_after_value_, std::nullopt);
    const bool follows_value = std::exchange(ends_value_, false);
    if (first == ',' && follows_value) comma_after_value_ = at_;
    if (first == ',' || first == ':') return next;
    if (first == ']' || first == '}') {
      if (comma) {
        scan_.strict_text[comma->offset] = ' ';
        note(*comma, "json-trailing-comma", "the game may refuse a comma after the last item");
      }
      --depth_;
      ends_value_ = true;
      return next;
    }

    scan_.starts.push_back(at_);
    if (first == '[' || first == '{') {
      ++depth_;
      return next;
    }
    ends_value_ = true;
    if (first == '"') return scan_string();
    const std::size_t word_end = std::min(text_.find_first_of(json_word_ends, next), text_.size());
    return is_lenient_ ? scan_loose_string(word_end) : word_end;
  }

  /// Leaves numbers, literals and what is too short to stand in for to the parser.
  std::size_t scan_loose_string(std::size_t word_end) {
    const std::size_t start = at_.offset;
    const bool is_quoted = text_[start] == '\'';
    const std::size_t close = is_quoted ? text_.find_first_of("'\n", start + 1) : word_end - 1;
    if (is_quoted && (close == std::string_view::npos || text_[close] != '\'')) return word_end;
    const std::string_view whole = text_.substr(start, close + 1 - start);
    if (whole.size() < 2 || whole == "true" || whole == "false" || whole == "null" ||
        whole.find_first_of("-0123456789") == 0) {
      return word_end;
    }
    scan_.loose_strings[scan_.starts.size() - 1] =
        printable(is_quoted ? whole.substr(1, whole.size() - 2) : whole);
    scan_.strict_text.replace(start, whole.size(), fmt::format("{:{}}", R"("")", whole.size()));
    return close + 1;
  }

  std::size_t blank_comment(std::size_t size) {
    scan_.strict_text.replace(at_.offset, size, size, ' ');
    if (!is_lenient_) note(at_, "json-comment", "the game may refuse comments in JSON");
    return at_.offset + size;
  }

  std::size_t scan_string() {
    constexpr char dropped = '\0';
    std::size_t offset = at_.offset + 1;
    while (offset < text_.size() && text_[offset] != '"') {
      const std::string_view rest = text_.substr(offset);
      const std::optional<CodePoint> character = first_code_point(rest);
      if (!character) {
        scan_.strict_text[offset] = '?';
        note(at_, json_encoding_code, "this string is not UTF-8");
      } else if (character->value < ' ') {
        scan_.strict_text[offset] = ' ';
        if (rest.starts_with('\n') && !scan_.multiline_string) scan_.multiline_string = at_;
        note(at_, json_raw_space_code,
             "this string has a raw line break, tab or control character: write \\n or \\t");
      } else if (rest.starts_with("\\'")) {
        scan_.strict_text[offset] = dropped;
        note(at_, "json-escape", "the game may refuse a backslash before an apostrophe");
      }
      if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) ++offset;
      offset += character ? character->size_bytes : 1;
    }
    const std::span whole =
        std::span(scan_.strict_text).first(std::min(offset + 1, text_.size())).subspan(at_.offset);
    std::ranges::fill(std::ranges::remove(whole, dropped), ' ');
    return offset + 1;
  }

  void note(const TextPosition& position, std::string_view code, std::string_view message) {
    if (std::ranges::count(scan_.liberties, code, &Warning::code) > 0) return;
    scan_.liberties.push_back(
        {{{}, position.line, position.column}, std::string(code), std::string(message)});
  }

  std::string_view text_;
  bool is_lenient_;
  JsonScan scan_;
  TextPosition at_;
  int depth_ = 0;
  bool ends_value_ = false;
  std::optional<TextPosition> comma_after_value_;
};

}  // namespace

void TextPosition::advance(std::string_view text, std::size_t target) {
  for (; offset < std::min(target, text.size()); ++offset) {
    if (text[offset] == '\n') {
      ++line;
      column = 1;
    } else if ((text[offset] & 0xc0) != 0x80) {
      ++column;
    }
  }
}

JsonScan scan_json(std::string_view text, JsonRules rules) {
  return Scanner(text, rules == JsonRules::GameLenient).run(rules == JsonRules::GameMetadata);
}

}  // namespace ingot
