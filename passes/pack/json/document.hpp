// A parsed JSON file, as one flat array of values in the order they were written.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "passes/pack/json.hpp"

namespace ingot {

/// In an object, each value comes straight after a string node that is its key.
struct JsonNode {
  JsonKind kind = JsonKind::Null;
  /// A key that comes again later in its object.
  bool is_overridden = false;
  int line = 0;
  int column = 0;
  std::uint32_t parent = 0;
  /// Its place among the values of its parent.
  std::uint32_t ordinal = 0;
  /// The node after its last descendant.
  std::uint32_t end = 0;
  /// In `JsonDocument::texts`: a string's value, or any other scalar as it was written.
  std::uint32_t text_start = 0;
  std::uint32_t text_size = 0;
};

struct JsonDocument {
  std::string file;
  JsonRules rules = JsonRules::Ingot;
  std::vector<JsonNode> nodes;
  std::string texts;

  [[nodiscard]] std::string_view text(std::uint32_t index) const {
    return std::string_view(texts).substr(nodes[index].text_start, nodes[index].text_size);
  }
  [[nodiscard]] SourceLocation location(std::uint32_t index) const {
    return {file, nodes[index].line, nodes[index].column};
  }
};

}  // namespace ingot
