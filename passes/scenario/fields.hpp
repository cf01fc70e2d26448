// Finds the texels that a scenario has given names.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "passes/scenario/expectation.hpp"

namespace ingot {

struct FoundField {
  DataField field;
  /// Those that have it, as the scenario names them. There is at least one.
  std::vector<Shot> targets;
};

/// Takes "health", and for one texel of a row, a column or a rectangle "inventory[1]" or
/// "cell[11, 17]". Throws InputError at `location`, with what there is.
FoundField find_field(std::span<const DataTarget> data, std::string_view name,
                      const SourceLocation& location);

/// Each name once, in the scenario's order.
std::vector<std::string> field_names(std::span<const DataTarget> data);

/// As `find_field` takes it, for texel (x, y) of the target, which must lie in the field.
std::string element_name(const DataField& field, int x, int y);

}  // namespace ingot
