#include "passes/scenario/fields.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// From "11, 17]". Nothing unless it is that.
std::optional<std::vector<std::int64_t>> parse_subscripts(std::string_view text) {
  if (!text.ends_with(']')) return std::nullopt;
  std::string numbers(text.substr(0, text.size() - 1));
  std::erase(numbers, ' ');
  std::vector<std::int64_t> subscripts;
  for (std::string_view rest = numbers; !rest.empty();) {
    subscripts.push_back(parse_integer(take_until(rest, ',')).value_or(-1));
  }
  return subscripts;
}

std::optional<DataField> element_of(DataField field, std::string_view subscript_text) {
  std::vector<std::int64_t> at =
      parse_subscripts(subscript_text).value_or(std::vector<std::int64_t>{});
  if (at.size() == 1 && field.height == 1) {
    at = {at[0], 0};
  } else if (at.size() == 1 && field.width == 1) {
    at = {0, at[0]};
  }
  if (at.size() != 2 || at[0] < 0 || at[0] >= field.width || at[1] < 0 || at[1] >= field.height) {
    return std::nullopt;
  }
  const int x = field.x + static_cast<int>(at[0]);
  const int y = field.y + static_cast<int>(at[1]);
  return DataField{element_name(field, x, y),
                   x,
                   y,
                   1,
                   1,
                   field.encoding,
                   std::move(field.labels),
                   field.location};
}

}  // namespace

FoundField find_field(std::span<const DataTarget> data, std::string_view name,
                      const SourceLocation& location) {
  const std::size_t bracket = name.find('[');
  const std::string_view whole = name.substr(0, bracket);
  FoundField found;
  for (const DataTarget& target : data) {
    const auto field = std::ranges::find(target.fields, whole, &DataField::name);
    if (field == target.fields.end()) continue;
    found.field = *field;
    found.targets.push_back(target.shot);
  }
  if (found.targets.empty()) {
    const std::vector<std::string> names = field_names(data);
    throw InputError(location, "no field is named '{}'", printable(whole))
        .with_hint("{}", names.empty() ? R"(name it among the "fields" of a scenario's "data")"
                                       : suggest(whole, names));
  }
  if (bracket == std::string_view::npos) return found;

  const DataField& field = found.field;
  if (auto element = element_of(field, name.substr(bracket + 1))) return {*element, found.targets};
  throw InputError(location, "there is no '{}'", printable(name))
      .with_hint("the field is {}x{}, and ends with {}", field.width, field.height,
                 element_name(field, field.x + field.width - 1, field.y + field.height - 1));
}

std::vector<std::string> field_names(std::span<const DataTarget> data) {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const DataTarget& target : data) {
    for (const DataField& field : target.fields) {
      if (seen.insert(field.name).second) names.push_back(field.name);
    }
  }
  return names;
}

std::string element_name(const DataField& field, int x, int y) {
  if (field.width == 1 && field.height == 1) return field.name;
  if (field.width == 1 || field.height == 1) {
    return fmt::format("{}[{}]", field.name, x - field.x + y - field.y);
  }
  return fmt::format("{}[{}, {}]", field.name, x - field.x, y - field.y);
}

}  // namespace ingot
