// The step before nlohmann's parser, which reports no positions and lacks the game's leniency:
// finds where each key and value starts, and blanks out what people add. It judges no syntax.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/pack/warning.hpp"

namespace ingot {

/// What may follow a number, `true`, `false` or `null`.
inline constexpr std::string_view json_word_ends = " \t\n,:[]{}\"/";

/// The two liberties that change what a string holds.
inline constexpr std::string_view json_encoding_code = "json-encoding";
inline constexpr std::string_view json_raw_space_code = "json-raw-space";

/// Columns count characters, not bytes.
struct TextPosition {
  std::uint32_t offset = 0;
  int line = 1;
  int column = 1;

  /// Moves forward to `target`, or to the end of the text.
  void advance(std::string_view text, std::size_t target);
};

struct JsonScan {
  /// Strict JSON if the input was JSON at all. Every token is at its old offset.
  std::string strict_text;
  /// One for each key and value.
  std::vector<TextPosition> starts;
  /// The first string that runs past its line, which is the likely cause of any later error.
  std::optional<TextPosition> multiline_string;
  /// The first of each kind of liberty taken, with no file in its location.
  std::vector<Warning> liberties;
  /// Strings in single quotes or none, by their index in `starts`. `strict_text` has "" for each.
  std::map<std::size_t, std::string> loose_strings;
};

/// `text` has LF line ends.
JsonScan scan_json(std::string_view text, JsonRules rules);

}  // namespace ingot
