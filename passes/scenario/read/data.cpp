#include "passes/scenario/read/data.hpp"

#include <algorithm>
#include <set>

#include "passes/pack/text.hpp"
#include "passes/scenario/fields.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

std::vector<double> read_values(const Json& equals, TexelEncoding encoding) {
  if (encoding == TexelEncoding::Float32) return {equals.as_float()};
  if (encoding == TexelEncoding::Int24) return {static_cast<double>(equals.as_int(0, 0xffffff))};
  if (!equals.is(JsonKind::Array) || equals.items().size() < 3 || equals.items().size() > 4) {
    throw equals.error("expected three or four bytes, such as [255, 128, 0, 255]")
        .with_hint(R"(for a single number, add "as": "int24" or "as": "float")");
  }
  std::vector<double> bytes;
  for (const Json& item : equals.items()) bytes.push_back(item.as_int(0, 255));
  return bytes;
}

TexelEncoding read_encoding(const Json& object, TexelEncoding otherwise) {
  const auto as = object.find("as");
  return as ? static_cast<TexelEncoding>(as->as_choice({"bytes", "int24", "float"})) : otherwise;
}

std::pair<int, int> read_pair(const Json& value, int min, int max) {
  const std::vector<Json> numbers = value.items(2);
  return {numbers[0].as_int(min, max), numbers[1].as_int(min, max)};
}

std::string read_field_name(const Json& value) {
  std::string name = value.as_string();
  if (name.empty() || to_lower_ascii(name).find_first_not_of(
                          "abcdefghijklmnopqrstuvwxyz0123456789_.-") != std::string::npos) {
    throw value.error("'{}' cannot name a field", printable(name))
        .with_hint("use letters, digits, '_', '.' and '-'");
  }
  return name;
}

DataField read_field(const Json& object, TexelEncoding encoding) {
  require_keys_of("field", object);
  DataField field{.name = read_field_name(object.at("name")),
                  .encoding = read_encoding(object, encoding),
                  .location = object.location()};
  std::tie(field.x, field.y) = read_pair(object.at("at"), 0, max_texture_side - 1);
  if (const auto size = object.find("size")) {
    std::tie(field.width, field.height) = read_pair(*size, 1, max_texture_side);
  }
  for (const Json& label : object.items_at("labels")) {
    field.labels.push_back(printable(label.as_string()));
  }
  return field;
}

/// Fills in all but what is expected.
void aim_at_field(Expectation& expectation, const Json& object, std::span<const DataTarget> data) {
  const Json name = object.at("field");
  if (const auto at = object.find("at")) {
    throw at->error("'field' already says which texel").with_hint("remove one of them");
  }
  const auto [field, targets] = find_field(data, name.as_string(), name.location());
  if (field.width * field.height > 1) {
    throw name.error("'{}' has more than one texel", field.name)
        .with_hint("name one, such as '{}'", element_name(field, field.x, field.y));
  }
  if (!object.find("target")) expectation.shot.target = targets.front().target;
  expectation.x = field.x;
  expectation.y = field.y;
  expectation.encoding = field.encoding;
}

}  // namespace

Shot read_shot(const Json& object, FrameReader& frames) {
  Shot shot{.location = object.location()};
  read_into(shot.target, object, "target", &Json::as_string);
  if (const auto frame = object.find("frame")) shot.frame = frames.read_checked(*frame);
  return shot;
}

std::vector<DataTarget> read_data_targets(const Json& root) {
  std::vector<DataTarget> data;
  std::set<std::string> names;
  std::size_t field_count = 0;
  for (const Json& item : root.items_at("data")) {
    require_keys_of("data_target", item);
    DataTarget target{.encoding = read_encoding(item, TexelEncoding::Bytes)};
    for (const Json& object : item.items_at("fields")) {
      const DataField& field = target.fields.emplace_back(read_field(object, target.encoding));
      if (names.insert(field.name).second) continue;
      throw object.error("another field is named '{}'", field.name)
          .with_hint(
              R"(rename one; targets of one layout share an entry, with a list in "target")");
    }
    const Json named = item.at("target");
    for (const Json& copy : named.is(JsonKind::Array) ? named.items() : std::vector{named}) {
      for (const DataField& field : target.fields) field_count += 1 + field.labels.size();
      check_limit(Limit::DataFields, field_count, copy.location(), "'data'");
      target.shot = {.target = copy.as_string(), .location = item.location()};
      data.push_back(target);
    }
  }
  return data;
}

Expectation read_expectation(const Json& object, std::span<const DataTarget> data,
                             FrameReader& frames) {
  require_keys_of("expectation", object);
  Expectation expectation{.shot = read_shot(object, frames)};
  if (object.find("field")) {
    aim_at_field(expectation, object, data);
  } else {
    std::tie(expectation.x, expectation.y) = read_pair(object.at("at"), 0, max_texture_side - 1);
  }
  expectation.encoding = read_encoding(object, expectation.encoding);
  expectation.values = read_values(object.at("equals"), expectation.encoding);
  if (const auto within = object.find("within")) {
    expectation.within = within->as_double();
    if (expectation.within < 0) throw within->error("a tolerance cannot be negative");
  }
  return expectation;
}

}  // namespace ingot
