#include "glsl/front/lexer.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace ingot::glsl {
namespace {

/// Stands for the start of a comment that never ends.
constexpr char open_comment = '\v';

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

std::string with_plain_line_ends(std::string_view source) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string text;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const std::string_view rest = source.substr(i);
    if (rest.starts_with(byte_order_mark)) {
      i += byte_order_mark.size() - 1;
    } else if (rest[0] == '\f' || rest[0] == open_comment) {
      text += ' ';
    } else if (!rest.starts_with("\r\n")) {
      text += rest[0] == '\r' ? '\n' : rest[0];
    }
  }
  return text + '\n';
}

/// A backslash continues a comment from version 420 on.
bool comments_continue(std::string_view text) {
  constexpr std::string_view directive = "#version ";
  int version = 0;
  if (text.starts_with(directive)) {
    std::from_chars(text.data() + directive.size(), text.data() + text.size(), version);
  }
  return version >= 420;
}

std::size_t line_comment_length(std::string_view text, bool continues) {
  std::size_t end = text.find('\n');
  // After a byte that is not ASCII, 0x5c is the second half of a Shift-JIS or GBK character.
  while (continues && end + 1 < text.size() && text[end - 1] == '\\' && is_ascii(text[end - 2])) {
    end = text.find('\n', end + 1);
  }
  return end;
}

std::size_t number_length(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  for (std::size_t i = 1;; ++i) {
    const char c = text[i];
    const bool after_e = !is_hexadecimal && (text[i - 1] == 'e' || text[i - 1] == 'E');
    const bool belongs =
        is_digit(c) || is_letter(c) || c == '.' || (after_e && (c == '+' || c == '-'));
    if (!belongs) return i;
  }
}

std::size_t punctuator_length(std::string_view text) {
  static constexpr auto longer = std::to_array<std::string_view>(
      {"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
       "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"});
  constexpr std::string_view single = "()[]{}.,;:?+-*/%<>=!~&|^#";
  if (single.find(text[0]) == std::string_view::npos) return 0;
  const auto* found = std::ranges::find_if(longer, [&](auto p) { return text.starts_with(p); });
  return found == longer.end() ? 1 : found->size();
}

/// Of 'a' or '\n'. Zero for anything else.
std::size_t character_constant_length(std::string_view text) {
  const std::size_t length = text.starts_with("'\\") ? 4 : 3;
  if (text[0] != '\'' || text.size() < length || text[length - 1] != '\'') return 0;
  return text[length - 2] >= ' ' && text[length - 2] <= '~' ? length : 0;
}

/// The bytes of the UTF-8 character that starts the text, or 1.
std::size_t character_length(std::string_view text) {
  const auto length =
      static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
  const bool is_whole =
      length >= 2 && length <= text.size() && utf8::is_valid(text.begin(), text.begin() + length);
  return is_whole ? length : 1;
}

}  // namespace

Lexer::Lexer(std::string_view source) {
  const std::string plain = with_plain_line_ends(source);
  const bool continues = comments_continue(plain);
  for (std::string_view text = plain; !text.empty();) {
    std::size_t comment = 0;
    if (text.starts_with("//")) comment = line_comment_length(text, continues);
    if (text.starts_with("/*")) {
      const std::size_t end = text.find("*/", 2);
      if (end == std::string_view::npos) {
        text_ += {open_comment, '\n'};
        return;
      }
      comment = end + 2;
    }
    if (comment > 0) {
      add_comment(text.substr(0, comment));
      text.remove_prefix(comment);
    } else if (text.starts_with("\\\n") && text.size() > 2) {
      joined_lines_.push_back(text_.size());
      if (!first_continuation_) first_continuation_ = text_.size();
      text.remove_prefix(2);
    } else {
      text_ += text[0];
      text.remove_prefix(1);
    }
  }
}

/// A space for each character, so that columns stay right.
void Lexer::add_comment(std::string_view comment) {
  for (const char c : comment) {
    if (c == '\n') {
      joined_lines_.push_back(text_.size());
    } else if ((c & 0xc0) != 0x80) {
      text_ += ' ';
    }
  }
}

Token Lexer::next() {
  const std::size_t start = position_;
  position_ = text_.find_first_not_of(" \t", position_);
  for (; !joined_lines_.empty() && joined_lines_.front() <= position_; joined_lines_.pop_front()) {
    line_start_ = joined_lines_.front();
    if (line_start_ == first_continuation_ && !continued_line_) continued_line_ = line_;
    ++line_.line;
  }
  Token token{.line = line_,
              .column = static_cast<int>(position_ - line_start_) + 1,
              .follows_space = position_ != start};
  // The text ends in a line feed, which stops every token.
  const std::string_view rest = std::string_view(text_).substr(position_);
  std::size_t length = 1;
  if (rest[0] == '\n') {
    token.kind = TokenKind::EndOfLine;
    ++line_.line;
    line_start_ = position_ + 1;
  } else if (is_letter(rest[0])) {
    token.kind = TokenKind::Identifier;
    while (is_letter(rest[length]) || is_digit(rest[length])) ++length;
  } else if (is_digit(rest[0]) || (rest[0] == '.' && is_digit(rest[1]))) {
    token.kind = TokenKind::Number;
    length = number_length(rest);
  } else if (length = character_constant_length(rest); length > 0) {
    token.kind = TokenKind::Character;
  } else if (length = punctuator_length(rest); length == 0) {
    token.kind = rest[0] == open_comment ? TokenKind::OpenComment : TokenKind::Stray;
    length = character_length(rest);
  }
  token.text = rest.substr(0, length);
  position_ += length;
  return token;
}

void refuse_stray(const Token& token, std::span<const std::string> files) {
  const SourceLocation location = locate(files, token.line, token.column);
  if (token.kind == TokenKind::OpenComment) {
    throw InputError(location, "this comment never ends").with_hint("close it with */");
  }
  const unsigned first = static_cast<unsigned char>(token.text[0]);
  if (first == 0 || first >= 0xfe) {
    throw InputError(location, "byte 0x{:02X} in code: the file is UTF-16, or not text", first)
        .with_hint("save it as UTF-8");
  }
  if (token.text.size() == 1) {
    const bool is_printable = first > ' ' && first < 0x7f;
    throw InputError(
        location, "{} cannot appear in GLSL code",
        is_printable ? fmt::format("'{}'", token.text) : fmt::format("byte 0x{:02X}", first))
        .with_hint("{}, or move it into a comment",
                   first < 0x80 ? "remove it" : "retype it in ASCII");
  }
  const std::uint32_t code_point = utf8::unchecked::peek_next(token.text.begin());
  const auto refuse = [&](std::string_view what, std::string_view hint) {
    return InputError(location, "{} (U+{:04X}) cannot appear in GLSL code", what, code_point)
        .with_hint("{}", hint);
  };
  if (code_point == 0xa0 || code_point == 0x202f) {
    throw refuse("a no-break space", "replace it with a plain space");
  }
  if ((code_point >= 0x2000 && code_point <= 0x200d) || code_point == 0x3000) {
    throw refuse("a Unicode space", "replace it with a plain space");
  }
  if (code_point >= 0x2018 && code_point <= 0x201f) {
    throw refuse("a smart quote", "remove it; GLSL has no strings");
  }
  throw refuse(fmt::format("'{}'", token.text), "retype it in ASCII, or move it into a comment");
}

}  // namespace ingot::glsl
