#include "passes/world/particle.hpp"

#include <array>
#include <vector>

#include "passes/core/quads.hpp"

namespace ingot {

Batch particle_batch(Assets& assets, const Entity& entity, const SceneCamera& camera,
                     const Transform& orientation) {
  // Unlike every other quad of the game, it starts at the bottom right.
  constexpr std::array<Vec2<float>, 4> corners{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
  const auto& particle = std::get<Particle>(entity.kind);
  std::vector<ParticleVertex> vertices;
  vertices.reserve(corners.size());
  for (const auto& [right, up] : corners) {
    vertices.push_back(
        {orientation.point({right, up, 0}) * particle.size + offset_of(entity, camera),
         {(1 + right) / 2, (1 - up) / 2},
         vertex_color_of(particle.color),
         light_of(entity)});
  }
  const Reference sprite = particle.texture.value_or(
      Reference{{.path = "textures/particle/generic_7.png"}, entity.location});
  return {particle.translucent ? CorePipeline::TranslucentParticle : CorePipeline::OpaqueParticle,
          quad_mesh(vertices), assets.texture(sprite).texture};
}

}  // namespace ingot
