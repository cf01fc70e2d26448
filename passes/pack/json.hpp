// JSON in which every value knows its file, line, column and path, so that errors can point at it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "passes/pack/file.hpp"
#include "passes/pack/warning.hpp"
#include "raster/support/error.hpp"

namespace ingot {

enum class JsonKind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// Whose file it is. All accept a byte order mark, any line ending, comments and trailing commas.
enum class JsonRules : std::uint8_t {
  /// Ingot's own, such as a scenario. A repeated key is an error.
  Ingot,
  /// The game's. What it may refuse is a warning, and the last of a repeated key counts.
  Game,
  /// As `Game`, but text after the value is ignored, as in .mcmeta files and models.
  GameMetadata,
  /// As `Game`, where the game takes comments, and names and strings in single quotes or none.
  GameLenient,
};

struct JsonDocument;
struct JsonMember;

/// A cheap handle to one value, which keeps its document alive. An accessor that does not fit the
/// value throws InputError.
class Json {
 public:
  Json(std::shared_ptr<const JsonDocument> document, std::uint32_t index)
      : document_(std::move(document)), index_(index) {}

  [[nodiscard]] JsonKind kind() const;
  [[nodiscard]] bool is(JsonKind wanted) const { return kind() == wanted; }
  [[nodiscard]] SourceLocation location() const;
  /// Such as "passes[2].output". Empty for the root.
  [[nodiscard]] std::string path() const;

  [[nodiscard]] bool as_bool() const;
  /// Always finite.
  [[nodiscard]] double as_double() const;
  /// Rounded once, from the decimal text. Always finite.
  [[nodiscard]] float as_float() const;
  /// A whole number from `min` to `max`. 2.0 and 1e3 are whole.
  [[nodiscard]] int as_int(int min = std::numeric_limits<int>::min(),
                           int max = std::numeric_limits<int>::max()) const;
  [[nodiscard]] std::string as_string() const;
  /// A string that must be one of `choices`; gives its index.
  [[nodiscard]] std::size_t as_choice(const std::vector<std::string>& choices) const;

  [[nodiscard]] std::vector<Json> items() const;
  /// An array of exactly that length.
  [[nodiscard]] std::vector<Json> items(std::size_t count) const;

  /// In the file's order.
  [[nodiscard]] std::vector<JsonMember> members() const;
  /// In the game's files, a null value counts as absent.
  [[nodiscard]] std::optional<Json> find(std::string_view key) const;
  /// A key that is required.
  [[nodiscard]] Json at(std::string_view key) const;
  /// The items of an array under an optional key.
  [[nodiscard]] std::vector<Json> items_at(std::string_view key) const;
  /// Throws InputError if they are more than the limit.
  [[nodiscard]] std::vector<Json> items_at(std::string_view key, Limit limit) const;
  /// A boolean under an optional key. False if absent.
  [[nodiscard]] bool flag(std::string_view key) const;
  /// Throws for the first other key, suggesting the nearest known one.
  void reject_unknown_keys(const std::vector<std::string>& known) const;
  /// Warns of other keys that look like slips for a known key that is absent.
  void warn_of_misspelt_keys(const std::vector<std::string>& known, const WarningSink& warn) const;

  /// An error at this value, whose message starts with its path.
  template <class... Args>
  [[nodiscard]] InputError error(fmt::format_string<Args...> format, Args&&... args) const {
    return error_with(fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  [[nodiscard]] InputError error_with(const std::string& message) const;
  void require(JsonKind wanted) const;

  std::shared_ptr<const JsonDocument> document_;
  std::uint32_t index_;
};

struct JsonMember {
  std::string key;
  SourceLocation key_location;
  Json value;
};

/// `file` is the name that errors give.
Json parse_json(std::string_view bytes, const std::string& file, JsonRules rules = JsonRules::Ingot,
                const WarningSink& warn = ignore_warning);

/// Reads one of Ingot's own files.
Json read_json(const std::filesystem::path& path);

}  // namespace ingot
