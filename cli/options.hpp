// A command's options, as plain values. Each writes into a variable that must outlive it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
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
  Option& add_text(std::string names, std::string placeholder, std::string help, auto& value) {
    return add(std::move(names), std::move(placeholder), std::move(help),
               [&value](const std::string& text, const SourceLocation&) { value = text; });
  }

  /// Into a vector of strings or paths.
  Option& add_list(std::string names, std::string placeholder, std::string help, auto& values) {
    return add(std::move(names), std::move(placeholder), std::move(help),
               [&values](const std::string& text, const SourceLocation&) {
                 values.emplace_back(text);
               })
        .repeatable();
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
};

}  // namespace ingot::cli
