// Small worlds, and frames of them.
#pragma once

#include <memory>
#include <vector>

#include "passes/voxel/renderers.hpp"
#include "passes/voxel/world/terrain.hpp"
#include "reference/backends.hpp"

namespace ingot::voxel {

/// Grass up to y = 32, from -32 to 32.
inline std::shared_ptr<Terrain> meadow_with(const std::vector<BlockEdit>& edits) {
  auto terrain = std::make_shared<Terrain>(WorldOptions{.size = 64, .landform = Landform::Flat});
  terrain->edit(edits);
  return terrain;
}

/// Something of every chunk pass and vertex flag, around a pond.
inline std::shared_ptr<Terrain> garden() {
  return meadow_with({{{-6, 29, 2}, {3, 31, 8}, Block::Water},
                      {{-5, 32, 10}, {-2, 36, 11}, Block::Bricks},
                      {{-4, 33, 10}, {-4, 33, 10}, Block::Lamp},
                      {{0, 32, 10}, {1, 33, 10}, Block::Crystal},
                      {{4, 32, 10}, {4, 35, 10}, Block::OakLog},
                      {{3, 35, 9}, {6, 37, 12}, Block::OakLeaves},
                      {{4, 32, 1}, {6, 32, 3}, Block::TallGrass},
                      {{1, 32, -1}, {3, 32, 0}, Block::Poppy},
                      {{-4, 32, 0}, {-2, 34, 0}, Block::RedGlass},
                      {{-5, 32, 3}, {-3, 34, 3}, Block::BlueGlass},
                      {{-6, 32, 6}, {-3, 35, 6}, Block::Glass},
                      {{1, 34, 5}, {2, 35, 5}, Block::Marker}});
}

inline View garden_view(int width, int height) {
  return {.width = width,
          .height = height,
          .position = {0.3F, 35.2F, -6.1F},
          .camera = {.yaw_degrees = 4, .pitch_degrees = 8},
          .sun_yaw_degrees = -28,
          .sun_elevation_degrees = 17,
          .seconds = 3.25F};
}

inline Frame standard_frame(const std::shared_ptr<Terrain>& terrain, const Settings& settings,
                            const View& view) {
  Pipeline pipeline(settings);
  add_standard_renderers(pipeline, terrain);
  return pipeline.frame(view).frame;
}

inline std::unique_ptr<Backend> after_running(const Frame& frame,
                                              const BackendOptions& options = {}) {
  std::unique_ptr<Backend> backend = make_backend(options);
  backend->run(frame);
  return backend;
}

}  // namespace ingot::voxel
