// A voxel frame's passes, summed by stage, renderer and chunk pass.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "passes/backend.hpp"
#include "passes/voxel/pipeline.hpp"

namespace ingot {

/// By the pass's name.
using PassLabels = std::map<std::string, voxel::PassLabel, std::less<>>;

struct CostGroup {
  /// The sums over its passes, under the group's name.
  PassReport total;
  /// If any of them draws terrain. A chunk counts once in each chunk pass.
  std::optional<voxel::ChunkCounts> chunks;
  /// A stage's renderers, or a renderer's chunk passes.
  std::vector<CostGroup> parts;
};

/// The stages in running order. Passes without a label are left out.
std::vector<CostGroup> group_by_stage(std::span<const PassReport> passes, const PassLabels& labels);

}  // namespace ingot
