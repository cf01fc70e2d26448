#include "cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "passes/pack/text.hpp"

namespace ingot::cli {

std::vector<std::string> Option::spellings() const {
  std::vector<std::string> each;
  for (std::string_view rest = names; !rest.empty();) each.emplace_back(take_until(rest, ','));
  return each;
}

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::repeatable() {
  is_repeatable = true;
  return *this;
}

Option& Option::excludes(std::vector<std::string> others) {
  excluded = std::move(others);
  return *this;
}

std::int64_t parse_whole_number(const std::string& text, const SourceLocation& location,
                                std::int64_t min, std::int64_t max) {
  const std::optional<std::int64_t> value = parse_integer(text);
  if (!value || *value < min || *value > max) {
    throw InputError(location, "'{}' is not a whole number from {} to {}", printable(text), min,
                     max);
  }
  return *value;
}

Option& Options::add(std::string names, std::string placeholder, std::string help,
                     Option::Take take) {
  return list.emplace_back(Option{.names = std::move(names),
                                  .placeholder = std::move(placeholder),
                                  .help = std::move(help),
                                  .heading = heading,
                                  .take = std::move(take)});
}

Option& Options::add_flag(std::string names, std::string help, bool& value) {
  Option& option = add(std::move(names), "", std::move(help), {});
  option.flag = &value;
  return option;
}

Option& Options::add_index(std::string names, std::string help,
                           std::span<const std::string_view> choices,
                           std::function<void(std::size_t)> take_index) {
  constexpr std::size_t most_spelt_out = 4;
  Option& option =
      add(std::move(names),
          choices.size() > most_spelt_out ? "NAME" : fmt::to_string(fmt::join(choices, "|")),
          std::move(help), {});
  option.choices.assign(choices.begin(), choices.end());
  option.take = [known = option.choices, take = std::move(take_index)](
                    const std::string& text, const SourceLocation& location) {
    const auto found = std::ranges::find(known, text);
    if (found == known.end()) {
      throw InputError(location, "'{}' is not one of its choices", printable(text))
          .with_hint("{}", suggest(text, known));
    }
    take(found - known.begin());
  };
  return option;
}

}  // namespace ingot::cli
