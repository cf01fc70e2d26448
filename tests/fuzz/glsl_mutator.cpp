// Moves the lines of a GLSL text about, or swaps one token for another of its kind.
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "passes/pack/file.hpp"
#include "passes/pack/text.hpp"
#include "tests/fuzz/mutator.hpp"

namespace ingot::fuzz {
namespace {

using Pieces = std::vector<std::string>;

Pieces split_at(std::string_view text, char separator) {
  Pieces pieces;
  while (!text.empty()) pieces.emplace_back(take_until(text, separator));
  return pieces;
}

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Words, numbers, operators and single other characters. Together they are the line.
Pieces tokens_of(std::string_view line) {
  const auto is_word = [](char c) { return is_letter(c) || is_digit(c); };
  const auto is_operator = [](char c) {
    return std::string_view("+-*/%<>=!&|^").find(c) != std::string_view::npos;
  };
  Pieces tokens;
  for (const char c : line) {
    const char first = tokens.empty() ? ' ' : tokens.back().front();
    const bool continues = (is_word(first) && is_word(c)) || (is_digit(first) && c == '.') ||
                           (is_operator(first) && is_operator(c));
    if (!continues) tokens.emplace_back();
    tokens.back() += c;
  }
  return tokens;
}

class GlslMutator final : public PartMutator {
 public:
  GlslMutator() {
    for (const std::string& line :
         split_at(read_file(in_checkout("tests/fuzz/glsl_words.txt")), '\n')) {
      if (!line.starts_with("//")) kinds_.push_back(split_at(line, ' '));
    }
  }

  bool learn(const std::string& text) override {
    for (const std::string& line : split_at(text, '\n')) {
      if (std::ranges::count(known_lines_, line) == 0) known_lines_.push_back(line);
    }
    return true;
  }

  bool mutate(std::string& text, Random& random) const override {
    static constexpr std::array openings{"if (gl_FragCoord.x > 2.0) {",
                                         "for (int n = 0; n < 3; ++n) {",
                                         "for (int n = 0; n < int(gl_FragCoord.x); ++n) {",
                                         "while (true) {",
                                         "switch (int(gl_FragCoord.y)) { case 0: case 2:",
                                         "if (false) {"};
    static constexpr std::array exits{"break;", "continue;", "return;", "discard;"};
    Pieces lines = split_at(text, '\n');
    if (lines.empty()) return false;
    const auto line = lines.begin() + random() % lines.size();
    switch (random() % 12) {
      case 0:
        lines.erase(line);
        break;
      case 1:
        lines.insert(line, std::string(pick(lines, random)));
        break;
      case 2:
        std::swap(*line, *std::min(line + 1 + random() % 3, lines.end() - 1));
        break;
      case 3:
        lines.insert(line, known_lines_.empty() ? "" : pick(known_lines_, random));
        break;
      case 4:
        *line = fmt::format("{}\n{}\n}}", pick(openings, random), *line);
        break;
      case 5:
        *line += fmt::format("\n{} {} }}", pick(openings, random), pick(exits, random));
        break;
      default:
        swap_token(*line, pick(lines, random), random);
    }
    text = fmt::format("{}\n", fmt::join(lines, "\n"));
    return true;
  }

 private:
  /// A token that the dictionary lacks gives way to a word of the other line.
  void swap_token(std::string& line, const std::string& other_line, Random& random) const {
    Pieces tokens = tokens_of(line);
    for (int attempt = 0; attempt < 8 && !tokens.empty(); ++attempt) {
      std::string& token = pick(tokens, random);
      const std::string before = token;
      token = substitute_for(token, other_line, random);
      if (token != before) break;
    }
    line = fmt::to_string(fmt::join(tokens, ""));
  }

  std::string substitute_for(const std::string& token, const std::string& other_line,
                             Random& random) const {
    std::string example = token;
    if (is_digit(token.front())) example = token.find('.') == std::string::npos ? "1" : "1.0";
    for (const Pieces& kind : kinds_) {
      if (std::ranges::count(kind, example) > 0) return pick(kind, random);
    }
    Pieces names = tokens_of(other_line);
    std::erase_if(names, [](const std::string& name) { return !is_letter(name.front()); });
    return is_letter(token.front()) && !names.empty() ? pick(names, random) : token;
  }

  /// Each holds tokens that can stand for one another.
  std::vector<Pieces> kinds_;
  Pieces known_lines_;
};

}  // namespace

std::unique_ptr<PartMutator> make_glsl_mutator() { return std::make_unique<GlslMutator>(); }

}  // namespace ingot::fuzz
