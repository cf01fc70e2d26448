// What the game hands to a core pipeline: quads and their texture.
//
//   std::vector<EntityVertex> vertices = ...;
//   batches.push_back({CorePipeline::Item, quad_mesh(vertices), atlas});
#pragma once

#include <memory>
#include <optional>

#include "passes/core/pipelines.hpp"
#include "passes/core/vertices.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/pipeline/mesh.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// Give each entity batches of its own: the frame joins and sorts them as the game does.
struct Batch {
  CorePipeline pipeline{};
  /// From `quad_mesh`, in the pipeline's format. Positions are along the world's axes, in blocks
  /// from the camera; terrain's are from its section's corner. Keep a mesh that does not change.
  std::shared_ptr<const Mesh> mesh;
  /// Sampler0, with its top in row 0. Only terrain uses its mipmaps, if it has any.
  std::shared_ptr<const Texture> texture;
  /// For terrain and clouds: the corner that their positions are from, minus the camera's position.
  Vec3<float> model_offset{0, 0, 0};
  Vec4<float> color_modulator{1, 1, 1, 1};
  /// The colour of a glowing entity. It outlines textured batches, as in the game.
  std::optional<VertexColor> outline;
};

/// The game's sky: a disc above the camera, which fog fades towards the horizon.
Batch sky_batch(const Vec3<float>& color = {120 / 255.0F, 167 / 255.0F, 1});

}  // namespace ingot
