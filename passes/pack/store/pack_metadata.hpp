// What pack.mcmeta says: the formats that a pack is for, its overlays and its filter.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/pack/pattern.hpp"
#include "passes/pack/resource_id.hpp"

namespace ingot {

struct FormatRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] bool contains(int format) const { return first <= format && format <= last; }
};

/// The game changed how ranges are written after format 64, and packs for both eras carry both.
struct Formats {
  /// `supported_formats` or `formats`.
  std::optional<FormatRange> listed;
  /// `min_format` and `max_format`.
  std::optional<FormatRange> bounded;

  /// As a game of that format reads them.
  [[nodiscard]] bool contains(int format) const;
};

struct Overlay {
  std::string directory;
  Formats formats;
  SourceLocation location;
};

class PackFilter {
 public:
  /// An entry of `filter.block`.
  void add(const Json& entry);

  /// Whether it hides this file of the packs below.
  [[nodiscard]] bool hides(const ResourceId& file) const;

 private:
  /// One for each entry. An absent one matches everything.
  struct Patterns {
    std::vector<std::optional<Pattern>> all;
    mutable std::map<std::string, bool> verdicts;
  };

  [[nodiscard]] bool any_is_found(const Patterns& patterns, const std::string& text) const;

  Patterns namespaces_;
  Patterns paths_;
  mutable std::uint64_t steps_ = 0;
};

struct PackMetadata {
  /// `pack_format`, or else `min_format`.
  std::optional<int> format;
  SourceLocation format_location;
  Formats formats;
  /// Later ones beat earlier ones.
  std::vector<Overlay> overlays;
  PackFilter filter;
};

PackMetadata parse_pack_metadata(const Json& root, const WarningSink& warn);

}  // namespace ingot
