// A command's options, as plain values. Each writes into a variable that must outlive it.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "raster/support/error.hpp"

namespace ingot::cli {

struct Option {
  /// Gets the text and, for errors, the option's name as a location. Throws InputError.
  using Take = std::function<void(const std::string&, const SourceLocation&)>;

  /// "-o,--output", or "SOURCE" for an argument without a name.
  std::string names;
  /// What stands for its value in the help.
  std::string placeholder;
  std::string help;
  /// The heading that the help has it under.
  std::string heading;
  Take take;
  /// Set if it is a flag, which takes no value.
  bool* flag = nullptr;
  bool is_required = false;
  bool is_repeatable = false;
  /// The names of those that cannot come with it.
  std::vector<std::string> excluded;
  /// What a shell completes its value from.
  bool names_file = false;
  std::vector<std::string> choices;

  [[nodiscard]] bool is_argument() const { return !names.starts_with('-'); }
  /// Each of `names`. The long one is last.
  [[nodiscard]] std::vector<std::string> spellings() const;

  Option& required();
  Option& repeatable();
  Option& excludes(std::vector<std::string> others);
};

/// Throws InputError for anything but a decimal number in the range.
std::int64_t parse_whole_number(const std::string& text, const SourceLocation& location,
                                std::int64_t min, std::int64_t max);

struct Options {
  std::deque<Option> list;
  /// For those that are added from now on.
  std::string heading = "Options";
  /// Run once all are taken, to refuse what conflicts.
  std::vector<std::function<void()>> checks;

  Option& add(std::string names, std::string placeholder, std::string help, Option::Take take);
  Option& add_flag(std::string names, std::string help, bool& value);

  /// Into a string or a path, or an optional one.
  template <class Text>
  Option& add_text(std::string names, std::string placeholder, std::string help, Text& value) {
    Option& option =
        add(std::move(names), std::move(placeholder), std::move(help),
            [&value](const std::string& text, const SourceLocation&) { value = text; });
    option.names_file = std::is_same_v<Text, std::filesystem::path> ||
                        std::is_same_v<Text, std::optional<std::filesystem::path>>;
    return option;
  }

  /// Into a vector of strings or paths.
  template <class Text>
  Option& add_list(std::string names, std::string placeholder, std::string help,
                   std::vector<Text>& values) {
    Option& option = add(
        std::move(names), std::move(placeholder), std::move(help),
        [&values](const std::string& text, const SourceLocation&) { values.emplace_back(text); });
    option.names_file = std::is_same_v<Text, std::filesystem::path>;
    return option.repeatable();
  }

  /// Into an enum whose values are in the order of `choices`, or an optional one.
  template <class Enum>
  Option& add_choice(std::string names, std::string help, auto& value,
                     std::span<const std::string_view> choices) {
    return add_index(std::move(names), std::move(help), choices,
                     [&value](std::size_t index) { value = static_cast<Enum>(index); });
  }

  /// Into an integer, or an optional one.
  template <class Number>
  Option& add_number(std::string names, std::string help, auto& number, Number min,
                     std::type_identity_t<Number> max) {
    return add(std::move(names), "N", std::move(help),
               [=, &number](const std::string& text, const SourceLocation& location) {
                 number = static_cast<Number>(parse_whole_number(text, location, min, max));
               });
  }

 private:
  Option& add_index(std::string names, std::string help, std::span<const std::string_view> choices,
                    std::function<void(std::size_t)> take_index);
};

}  // namespace ingot::cli
