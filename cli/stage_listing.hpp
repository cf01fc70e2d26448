// What `ingot renderers` says of one stage.
#pragma once

#include <vector>

#include "passes/voxel/pipeline.hpp"

namespace ingot::cli {

struct StageListing {
  voxel::Stage stage{};
  bool runs = true;
  /// In running order.
  std::vector<voxel::Renderer> renderers;
};

}  // namespace ingot::cli
