// JSON to be written, without the library's header, which is slow to compile.
//
//   JsonValue report = json_object({{"frames", 12}, {"size", json_array({854, 480})}});
//   report.set("passes", json_array(passes, pass_json));
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ingot {

class JsonValue {
 public:
  using Array = std::vector<JsonValue>;
  /// In the order that it is written in.
  using Object = std::vector<std::pair<std::string, JsonValue>>;
  using Content =
      std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object>;

  /// Null.
  JsonValue();
  JsonValue(bool flag);
  template <std::integral Integer>
  JsonValue(Integer number) : JsonValue(Content(static_cast<std::int64_t>(number)), {}) {}
  /// With the fewest digits that give it back. "nan", "inf" and "-inf" are written as strings.
  JsonValue(float number);
  JsonValue(double number);
  JsonValue(const char* text);
  JsonValue(std::string_view text);
  JsonValue(std::string text);
  /// Null if it is absent.
  template <class T>
  JsonValue(const std::optional<T>& value) : JsonValue(value ? JsonValue(*value) : JsonValue()) {}

  JsonValue(const JsonValue& other);
  JsonValue(JsonValue&& other) noexcept;
  JsonValue& operator=(JsonValue other) noexcept;
  ~JsonValue();

  /// Of an object, which must not have the key yet.
  void set(std::string key, JsonValue value);
  /// Of an array.
  void push(JsonValue value);

  [[nodiscard]] const Content& content() const { return content_; }
  /// Indented, in valid UTF-8, and with a line break at the end.
  [[nodiscard]] std::string text() const;
  /// On one line, with no break.
  [[nodiscard]] std::string line() const;
  /// Of an object, for people to edit: a line for each key, and one for each object of a list.
  [[nodiscard]] std::string outline() const;

 private:
  friend JsonValue json_object(Object members);
  friend JsonValue json_array(Array items);

  JsonValue(Content content, std::monostate /*tag*/);

  Content content_;
};

JsonValue json_object(JsonValue::Object members = {});
JsonValue json_array(JsonValue::Array items = {});

/// What `convert` makes of each item. `std::identity{}` suits numbers and strings.
JsonValue json_array(const auto& items, const auto& convert) {
  JsonValue array = json_array();
  for (const auto& item : items) array.push(std::invoke(convert, item));
  return array;
}

}  // namespace ingot
