// The keys that each kind of object in a scenario file may have. A test holds the published schema
// to this table.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ingot {

/// By the object's name among the schema's definitions. The file itself is "scenario". An entity
/// has the keys of "entity", of "entity_properties" and of its type.
const std::map<std::string, std::vector<std::string>, std::less<>>& scenario_keys();

}  // namespace ingot
