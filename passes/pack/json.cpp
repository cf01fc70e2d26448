#include "passes/pack/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "passes/pack/json/document.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

std::string_view describe(JsonKind kind) {
  constexpr std::array names{"null",     "true or false", "a number",
                             "a string", "a list",        "an object"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string describe(const JsonDocument& document, std::uint32_t index) {
  constexpr std::size_t longest_shown = 60;
  const JsonKind kind = document.nodes[index].kind;
  const std::string_view text = document.text(index);
  if (kind == JsonKind::Array || kind == JsonKind::Object || text.size() > longest_shown) {
    return std::string(describe(kind));
  }
  return kind == JsonKind::String ? fmt::format("the string \"{}\"", printable(text))
                                  : std::string(text);
}

std::string_view how_to_write(JsonKind wanted, JsonKind found) {
  if (wanted == JsonKind::Array) return "write it as [ ... ]";
  if (wanted == JsonKind::Object) return "write it as { \"key\": ... }";
  if (found == JsonKind::Array) return "give one value, without [ ]";
  if (wanted == JsonKind::String) return "put it in double quotes";
  return found == JsonKind::String ? "write it without quotes" : "";
}

std::vector<std::uint32_t> children_of(const JsonDocument& document, std::uint32_t index) {
  std::vector<std::uint32_t> children;
  for (std::uint32_t i = index + 1; i < document.nodes[index].end; i = document.nodes[i].end) {
    children.push_back(i);
  }
  return children;
}

/// The value of key node k is node k + 1.
std::vector<std::uint32_t> keys_of(const JsonDocument& document, std::uint32_t index) {
  std::vector<std::uint32_t> keys = children_of(document, index);
  std::erase_if(keys, [&](std::uint32_t child) {
    return document.nodes[child].ordinal % 2 == 1 || document.nodes[child].is_overridden;
  });
  return keys;
}

/// Nothing if it is too large or too small for the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  const FloatEnvironment environment;
  Number value = 0;
  const std::errc error = std::from_chars(text.data(), text.data() + text.size(), value).ec;
  return error == std::errc() ? std::optional(value) : std::nullopt;
}

}  // namespace

JsonKind Json::kind() const { return document_->nodes[index_].kind; }

SourceLocation Json::location() const { return document_->location(index_); }

std::string Json::path() const {
  std::string path;
  for (std::uint32_t i = index_; i != 0; i = document_->nodes[i].parent) {
    const JsonNode& node = document_->nodes[i];
    const bool in_array = document_->nodes[node.parent].kind == JsonKind::Array;
    path.insert(
        0, in_array ? fmt::format("[{}]", node.ordinal) : '.' + printable(document_->text(i - 1)));
  }
  return path.starts_with('.') ? path.substr(1) : path;
}

bool Json::as_bool() const {
  require(JsonKind::Boolean);
  return document_->text(index_) == "true";
}

double Json::as_double() const {
  require(JsonKind::Number);
  // The parser has refused numbers that are too large.
  return parse_number<double>(document_->text(index_)).value_or(0);
}

float Json::as_float() const {
  const double wide = as_double();
  if (const auto value = parse_number<float>(document_->text(index_))) return *value;
  if (std::abs(wide) < 1) return static_cast<float>(wide);
  throw error("{} is too large for a float", describe(*document_, index_));
}

int Json::as_int(int min, int max) const {
  const double value = as_double();
  if (value >= min && value <= max && value == std::floor(value)) return static_cast<int>(value);
  throw error("expected a whole number from {} to {}, found {}", min, max,
              describe(*document_, index_));
}

std::string Json::as_string() const {
  require(JsonKind::String);
  return std::string(document_->text(index_));
}

std::size_t Json::as_choice(const std::vector<std::string>& choices) const {
  const std::string value = as_string();
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw error("unknown value '{}'", printable(value)).with_hint("{}", suggest(value, choices));
}

std::vector<Json> Json::items() const {
  require(JsonKind::Array);
  std::vector<Json> items;
  for (const std::uint32_t child : children_of(*document_, index_)) {
    items.emplace_back(document_, child);
  }
  return items;
}

std::vector<Json> Json::items(std::size_t count) const {
  std::vector<Json> all = items();
  if (all.size() != count) throw error("expected {} items, found {}", count, all.size());
  return all;
}

std::vector<JsonMember> Json::members() const {
  require(JsonKind::Object);
  std::vector<JsonMember> members;
  for (const std::uint32_t key : keys_of(*document_, index_)) {
    members.push_back(
        {std::string(document_->text(key)), document_->location(key), {document_, key + 1}});
  }
  return members;
}

std::optional<Json> Json::find(std::string_view key) const {
  require(JsonKind::Object);
  for (const std::uint32_t candidate : keys_of(*document_, index_)) {
    if (document_->text(candidate) != key) continue;
    Json value(document_, candidate + 1);
    if (value.is(JsonKind::Null) && document_->rules != JsonRules::Ingot) break;
    return value;
  }
  return std::nullopt;
}

Json Json::at(std::string_view key) const {
  if (std::optional<Json> value = find(key)) return *std::move(value);
  std::vector<std::string> others;
  for (const JsonMember& member : members()) {
    if (member.key != key) others.push_back(member.key);
  }
  const std::optional<std::string> slip = closest_match(key, others);
  const InputError missing = error("the key '{}' is missing", key);
  throw slip ? missing.with_hint("is '{}' meant to be '{}'?", printable(*slip), key)
             : missing.with_hint("add \"{}\" to this object", key);
}

std::vector<Json> Json::items_at(std::string_view key) const {
  const std::optional<Json> list = find(key);
  return list ? list->items() : std::vector<Json>{};
}

std::vector<Json> Json::items_at(std::string_view key, Limit limit) const {
  std::vector<Json> all = items_at(key);
  if (!is_past_limit(limit, all.size())) return all;
  throw limit_error(limit, all.size(), at(key).location(), fmt::format("'{}'", key));
}

bool Json::flag(std::string_view key) const {
  const std::optional<Json> value = find(key);
  return value && value->as_bool();
}

void Json::reject_unknown_keys(const std::vector<std::string>& known) const {
  for (const JsonMember& member : members()) {
    if (std::ranges::count(known, member.key) > 0) continue;
    throw InputError(member.key_location, "unknown key '{}'{}", printable(member.key),
                     index_ == 0 ? "" : " in " + path())
        .with_hint("{}", suggest(member.key, known));
  }
}

void Json::warn_of_misspelt_keys(const std::vector<std::string>& known,
                                 const WarningSink& warn) const {
  std::vector<std::string> absent = known;
  std::erase_if(absent, [&](const std::string& key) { return find(key).has_value(); });
  for (const JsonMember& member : members()) {
    if (std::ranges::count(known, member.key) > 0) continue;
    if (const auto meant = closest_match(member.key, absent)) {
      warn({member.key_location, "json-misspelt-key",
            fmt::format("the game ignores the key '{}'; did you mean '{}'?", printable(member.key),
                        *meant)});
    }
  }
}

InputError Json::error_with(const std::string& message) const {
  return {location(), "{}{}{}", path(), index_ == 0 ? "" : ": ", message};
}

void Json::require(JsonKind wanted) const {
  if (kind() == wanted) return;
  throw error("expected {}, found {}", describe(wanted), describe(*document_, index_))
      .with_hint("{}", how_to_write(wanted, kind()));
}

}  // namespace ingot
