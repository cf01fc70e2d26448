#include "reference/report/json_value.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ingot {
namespace {

nlohmann::ordered_json to_library(const JsonValue& value) {
  return std::visit(
      []<class T>(const T& content) {
        nlohmann::ordered_json result;
        if constexpr (std::same_as<T, JsonValue::Array>) {
          result = nlohmann::ordered_json::array();
          for (const JsonValue& item : content) result.push_back(to_library(item));
        } else if constexpr (std::same_as<T, JsonValue::Object>) {
          result = nlohmann::ordered_json::object();
          for (const auto& [key, member] : content) result[key] = to_library(member);
        } else {
          result = content;
        }
        return result;
      },
      value.content());
}

std::string dump_json(const JsonValue& value, int indent) {
  return to_library(value).dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// So that 0.1F is written as 0.1.
double with_same_digits(float number) {
  const std::string digits = fmt::format("{}", number);
  double wide = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), wide);
  return wide;
}

}  // namespace

JsonValue::JsonValue() = default;
JsonValue::JsonValue(bool flag) : content_(flag) {}
JsonValue::JsonValue(float number) : JsonValue(with_same_digits(number)) {}
JsonValue::JsonValue(double number) : content_(number) {
  if (!std::isfinite(number)) content_ = std::isnan(number) ? "nan" : fmt::format("{}", number);
}
JsonValue::JsonValue(const char* text) : content_(std::string(text)) {}
JsonValue::JsonValue(std::string_view text) : content_(std::string(text)) {}
JsonValue::JsonValue(std::string text) : content_(std::move(text)) {}
JsonValue::JsonValue(Content content, std::monostate /*tag*/) : content_(std::move(content)) {}
JsonValue::JsonValue(const JsonValue& other) = default;
JsonValue::JsonValue(JsonValue&& other) noexcept = default;
JsonValue::~JsonValue() = default;

JsonValue& JsonValue::operator=(JsonValue other) noexcept {
  content_.swap(other.content_);
  return *this;
}

void JsonValue::set(std::string key, JsonValue value) {
  std::get<Object>(content_).emplace_back(std::move(key), std::move(value));
}

void JsonValue::push(JsonValue value) { std::get<Array>(content_).push_back(std::move(value)); }

std::string JsonValue::text() const { return dump_json(*this, 2) + '\n'; }

std::string JsonValue::line() const { return dump_json(*this, -1); }

std::string JsonValue::outline() const {
  std::string lines = "{";
  const char* key_separator = "";
  for (const auto& [key, value] : std::get<Object>(content_)) {
    lines += fmt::format("{}\n  {}: ", std::exchange(key_separator, ","), JsonValue(key).line());
    const auto* items = std::get_if<Array>(&value.content_);
    if (!items || items->empty() || !std::holds_alternative<Object>(items->front().content_)) {
      lines += value.line();
      continue;
    }
    const char* separator = "[";
    for (const JsonValue& item : *items) {
      lines += fmt::format("{}\n    {}", std::exchange(separator, ","), item.line());
    }
    lines += "\n  ]";
  }
  return lines + "\n}\n";
}

JsonValue json_object(JsonValue::Object members) { return {std::move(members), {}}; }

JsonValue json_array(JsonValue::Array items) { return {std::move(items), {}}; }

}  // namespace ingot
