#include "passes/scenario/stage_costs.hpp"

#include <algorithm>

namespace ingot {
namespace {

CostGroup& add_to_group(std::vector<CostGroup>& groups, const std::string& name,
                        const PassReport& pass, const voxel::PassLabel& label) {
  auto group =
      std::ranges::find(groups, name, [](const CostGroup& each) { return each.total.name; });
  if (group == groups.end()) group = groups.insert(group, {.total = {.name = name}});
  PassReport& total = group->total;
  if (pass.ms) total.ms = total.ms.value_or(0) + *pass.ms;
  if (pass.counters) {
    if (!total.counters) total.counters.emplace();
    total.counters->triangles += pass.counters->triangles;
    total.counters->fragments += pass.counters->fragments;
  }
  if (label.chunks) {
    if (!group->chunks) group->chunks.emplace();
    group->chunks->drawn += label.chunks->drawn;
    group->chunks->culled += label.chunks->culled;
  }
  return *group;
}

}  // namespace

std::vector<CostGroup> group_by_stage(std::span<const PassReport> passes,
                                      const PassLabels& labels) {
  std::vector<CostGroup> stages;
  for (const PassReport& pass : passes) {
    const auto found = labels.find(pass.name);
    if (found == labels.end()) continue;
    const voxel::PassLabel& label = found->second;
    CostGroup& stage = add_to_group(stages, label.stage, pass, label);
    CostGroup& renderer = add_to_group(stage.parts, label.renderer, pass, label);
    if (!label.chunk_pass.empty()) add_to_group(renderer.parts, label.chunk_pass, pass, label);
  }
  return stages;
}

}  // namespace ingot
