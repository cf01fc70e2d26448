#include "passes/items/base_item.hpp"

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "passes/items/base_item_names.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

std::map<std::string, CorePipeline> index_base_items() {
  std::map<std::string, CorePipeline> pipelines;
  const auto add = [&](std::string_view names, CorePipeline pipeline) {
    std::istringstream words{std::string(names)};
    for (std::string name; words >> name;) pipelines.emplace(name, pipeline);
  };
  add(cutout_item_names, CorePipeline::ItemCutout);
  add(blended_item_names, CorePipeline::Item);
  return pipelines;
}

}  // namespace

CorePipeline pipeline_of_item(const Reference& item) {
  static const std::map<std::string, CorePipeline> pipelines = index_base_items();
  const std::string name = item.id.short_name();
  if (const auto found = pipelines.find(name); found != pipelines.end()) return found->second;

  std::vector<std::string> names;
  names.reserve(pipelines.size());
  for (const auto& entry : pipelines) names.push_back(entry.first);
  const InputError error(item.location, "the game has no item '{}'", printable(name));
  if (const auto nearest = closest_match(name, names); nearest && item.id.is_vanilla()) {
    throw error.with_hint("did you mean '{}'?", *nearest);
  }
  throw error.with_hint(R"(for a pack's own model, write "item": "paper", "item_model": "{}")",
                        printable(name));
}

}  // namespace ingot
