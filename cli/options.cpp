#include "cli/options.hpp"

#include "passes/pack/text.hpp"
#include "passes/scenario/screen_size.hpp"

namespace ingot::cli {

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

}  // namespace ingot::cli
