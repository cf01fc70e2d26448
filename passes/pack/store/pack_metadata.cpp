#include "passes/pack/store/pack_metadata.hpp"

#include <algorithm>
#include <limits>

#include "passes/pack/game_version.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {

namespace {

constexpr int last_listed_format = 64;

/// n, [first, last] or {min_inclusive, max_inclusive}.
FormatRange parse_listed_range(const Json& range) {
  if (range.is(JsonKind::Object)) {
    return {range.at("min_inclusive").as_int(), range.at("max_inclusive").as_int()};
  }
  if (!range.is(JsonKind::Array)) return {range.as_int(), range.as_int()};
  const std::vector<Json> ends = range.items(2);
  return {ends[0].as_int(), ends[1].as_int()};
}

/// Authors copy formats such as 97.1 from the release notes, and the game drops the fraction.
int parse_major(const Json& format) {
  constexpr double highest = std::numeric_limits<int>::max() - 1;
  return static_cast<int>(std::clamp(format.as_double(), 0.0, highest));
}

struct FormatBound {
  int major_format = 0;
  std::optional<int> minor_format;
};

/// n, [major] or [major, minor].
FormatBound parse_bound(const Json& bound) {
  if (!bound.is(JsonKind::Array)) return {parse_major(bound)};
  if (bound.items().size() == 1) return {parse_major(bound.items()[0])};
  const std::vector<Json> parts = bound.items(2);
  return {parse_major(parts[0]), parts[1].as_int(0)};
}

Formats parse_formats(const Json& owner, std::string_view listed_key) {
  Formats formats;
  if (const auto listed = owner.find(listed_key)) formats.listed = parse_listed_range(*listed);
  if (const auto min = owner.find("min_format")) {
    // The known releases of one major format share their minor, so a bound takes all or none.
    const auto max = owner.find("max_format");
    const auto [first, first_minor] = parse_bound(*min);
    const auto [last, last_minor] = max ? parse_bound(*max) : FormatBound{first};
    formats.bounded = {first_minor > minor_format_of(first) ? first + 1 : first,
                       last_minor && last_minor < minor_format_of(last) ? last - 1 : last};
  }
  return formats;
}

void parse_pack_section(const Json& pack, PackMetadata& metadata) {
  metadata.formats = parse_formats(pack, "supported_formats");
  if (const auto declared = pack.find("pack_format")) {
    const int format = parse_major(*declared);
    metadata.format = format;
    metadata.format_location = declared->location();
    if (!metadata.formats.listed || !metadata.formats.listed->contains(format)) {
      metadata.formats.listed = {format, format};
    }
  } else if (const auto min = pack.find("min_format")) {
    metadata.format = parse_bound(*min).major_format;
    metadata.format_location = min->location();
  }
}

Overlay parse_overlay(const Json& entry) {
  const Json directory = entry.at("directory");
  Overlay overlay{directory.as_string(), parse_formats(entry, "formats"), directory.location()};
  const ResourceId as_id{to_lower_ascii(overlay.directory), "assets"};
  if (overlay.directory.empty() || !as_id.is_valid()) {
    throw directory.error("'{}' is not a folder beside pack.mcmeta", printable(overlay.directory))
        .with_hint("give one name, in a-z A-Z 0-9 _ . -");
  }
  if (!overlay.formats.listed && !overlay.formats.bounded) {
    throw entry.error("this overlay names no formats")
        .with_hint(R"(add "formats", or "min_format" and "max_format")");
  }
  return overlay;
}

std::optional<Pattern> parse_pattern(const std::optional<Json>& source) {
  return source ? std::optional<Pattern>(std::in_place, *source) : std::nullopt;
}

}  // namespace

bool Formats::contains(int format) const {
  const auto& range = bounded && (format > last_listed_format || !listed) ? bounded : listed;
  return range && range->contains(format);
}

void PackFilter::add(const Json& entry) {
  namespaces_.all.push_back(parse_pattern(entry.find("namespace")));
  paths_.all.push_back(parse_pattern(entry.find("path")));
}

bool PackFilter::hides(const ResourceId& file) const {
  if (namespaces_.all.empty()) return false;
  // The game combines any entry's namespace with any entry's path.
  return any_is_found(namespaces_, file.name_space) && any_is_found(paths_, file.path);
}

bool PackFilter::any_is_found(const Patterns& patterns, const std::string& text) const {
  if (const auto known = patterns.verdicts.find(text); known != patterns.verdicts.end()) {
    return known->second;
  }
  const bool is_found = std::ranges::any_of(patterns.all, [&](const auto& pattern) {
    return !pattern || pattern->is_found_in(text, steps_);
  });
  patterns.verdicts.emplace(text, is_found);
  return is_found;
}

PackMetadata parse_pack_metadata(const Json& root, const WarningSink& warn) {
  PackMetadata metadata;
  root.warn_of_misspelt_keys({"pack", "overlays", "filter"}, warn);
  const Json pack = root.at("pack");
  pack.warn_of_misspelt_keys(
      {"description", "pack_format", "supported_formats", "min_format", "max_format"}, warn);
  parse_pack_section(pack, metadata);
  if (!metadata.format) {
    warn({pack.location(), "pack-format",
          R"(the game refuses a pack with neither "pack_format" nor "min_format")"});
  }
  if (const auto overlays = root.find("overlays")) {
    for (const Json& entry : overlays->items_at("entries", Limit::ListEntries)) {
      metadata.overlays.push_back(parse_overlay(entry));
    }
  }
  if (const auto filter = root.find("filter")) {
    for (const Json& entry : filter->items_at("block", Limit::ListEntries)) {
      metadata.filter.add(entry);
    }
  }
  return metadata;
}

}  // namespace ingot
