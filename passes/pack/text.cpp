#include "passes/pack/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "passes/pack/file.hpp"
#include "raster/support/error.hpp"

namespace ingot {
namespace {

void require_plain_text(std::string_view bytes, const std::string& file) {
  const std::size_t first_zero = bytes.find('\0');
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
      (first_zero < 2 && bytes.find_first_not_of('\0') < 4)) {
    throw InputError({file, 1}, "is saved as UTF-16 or UTF-32").with_hint("save it as UTF-8");
  }
  if (first_zero == std::string_view::npos) return;
  if (const std::string_view content = recognise_content(bytes); !content.empty()) {
    throw InputError({file}, "is {}, not text", content);
  }
  const auto line = std::ranges::count(bytes.substr(0, first_zero), '\n') + 1;
  throw InputError({file, static_cast<int>(line)}, "has a zero byte, so it is damaged or not text")
      .with_hint("save it again as UTF-8 text");
}

std::string_view name_of_lookalike(char32_t value) {
  if (value == 0xa0) return "a no-break space";
  if (value == 0xfeff) return "a byte order mark";
  if (value >= 0x2000 && value <= 0x200a) return "a typographic space";
  if (value >= 0x200b && value <= 0x200f) return "an invisible character";
  if ((value >= 0x2010 && value <= 0x2015) || value == 0x2212) return "a typographic dash";
  if (value >= 0x2018 && value <= 0x201f) return "a curly quote";
  if (value == 0x3000 || (value >= 0xff01 && value <= 0xff5e)) return "a full-width character";
  return {};
}

/// Insertions, deletions, replacements and swaps of neighbours. Quick, because `edits` is small.
bool is_within_edits(std::string_view a, std::string_view b, std::size_t edits) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits == 0) return false;
  const auto after = [&](std::size_t of_a, std::size_t of_b) {
    return is_within_edits(a.substr(of_a), b.substr(of_b), edits - 1);
  };
  const bool is_swap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return after(1, 1) || after(1, 0) || after(0, 1) || (is_swap && after(2, 2));
}

}  // namespace

std::string normalise_text(std::string_view bytes, const std::string& file) {
  require_plain_text(bytes, file);
  // A script that adds a mark may add it to a file that has one.
  while (bytes.starts_with(utf8_byte_order_mark)) bytes.remove_prefix(utf8_byte_order_mark.size());
  std::string text(take_until(bytes, '\r'));
  text.reserve(text.size() + bytes.size());
  while (!bytes.empty()) {
    if (!bytes.starts_with('\n')) text += '\n';
    text += take_until(bytes, '\r');
  }
  return text;
}

std::string describe_character(std::string_view text) {
  const std::optional<CodePoint> character = first_code_point(text);
  if (!character) return fmt::format("the byte {}", printable(text.substr(0, 1)));
  const auto number = static_cast<std::uint32_t>(character->value);
  const std::string_view name = name_of_lookalike(character->value);
  if (!name.empty()) return fmt::format("U+{:04X} ({})", number, name);
  return fmt::format("U+{:04X} ('{}')", number, printable(text.substr(0, character->size_bytes)));
}

std::string to_lower_ascii(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::optional<std::string> closest_match(std::string_view name,
                                         std::span<const std::string> candidates) {
  constexpr std::size_t longest_name = 256;
  if (name.size() > longest_name) return std::nullopt;
  const std::string wanted = to_lower_ascii(name);
  std::size_t too_far = std::clamp<std::size_t>(name.size() / 3, 1, 3) + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    const auto [shorter, longer] = std::minmax({name.size(), candidate.size()});
    if (longer - shorter >= too_far) continue;
    const std::string other = to_lower_ascii(candidate);
    for (std::size_t edits = longer - shorter; edits < std::min(too_far, longer); ++edits) {
      if (!is_within_edits(wanted, other, edits)) continue;
      too_far = edits;
      best = candidate;
    }
  }
  return best;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quoted_list(std::span<const std::string> names) {
  constexpr std::size_t most_shown = 24;
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == most_shown) return fmt::format("{} and {} more", list, names.size() - i);
    if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
    list += fmt::format("'{}'", printable(names[i]));
  }
  return list;
}

std::string suggest(std::string_view name, std::span<const std::string> choices) {
  if (const auto match = closest_match(name, choices)) {
    return fmt::format("did you mean '{}'?", printable(*match));
  }
  if (choices.empty()) return "there are none";
  return (choices.size() == 1 ? "the only choice is " : "the choices are ") + quoted_list(choices);
}

}  // namespace ingot
