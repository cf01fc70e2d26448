// Where a `ChunkVertex` lies, as include/chunk_vertex.glsl has it.
#pragma once

#include "passes/voxel/shaders/atmosphere.hpp"
#include "passes/voxel/world/atlases.hpp"
#include "passes/voxel/world/chunk_vertex.hpp"

namespace ingot::voxel {

inline constexpr float atlas_texel = 1.0F / atlas_side_texels;

/// What every chunk stage reads. A stage derives from it to read more.
template <Lanes L>
struct PlacedAttributes {
  Vec3<Float<L>> position;
  Int<L> flags;

  void visit(auto& field) {
    field("Position", position);
    field("Flags", flags);
  }

  [[nodiscard]] Float<L> number(const BitField& flag) const { return to_float(flag.read(flags)); }
  [[nodiscard]] Mask<L> has(const BitField& flag) const { return flag.read(flags) != 0; }
  [[nodiscard]] Mask<L> has(WindMode mode) const {
    return vertex_flags::wind_mode.read(flags) == static_cast<int>(mode);
  }
};

struct ChunkPlacement {
  SceneBlock scene;
  PoolBlock pool;

  explicit ChunkPlacement(const Resources& resources)
      : scene(read_scene(resources)), pool(read_block<PoolBlock>(resources, "Pool")) {}

  /// Exact, so that pools with different origins meet without cracks.
  template <Lanes L>
  Vec3<Float<L>> world_position(const Vec3<Float<L>>& steps) const {
    return steps * (1.0F / position_steps_per_block) + pool.origin;
  }

  /// From the camera, after the wind and the waves have moved it.
  template <Lanes L>
  Vec3<Float<L>> swayed_position(const PlacedAttributes<L>& in) const {
    const Vec3<Float<L>> world = world_position(in.position);
    Vec3<Float<L>> position = world - scene.camera;
    const Mask<L> moves = !in.has(WindMode::None);
    if (!any_lane(moves)) return position;

    const Float<L> gust = sin(dot(world, Vec3<float>{0.41F, 0.23F, 0.29F}) + scene.seconds * 1.7F);
    const Float<L> flutter =
        sin(dot(world, Vec3<float>{-0.83F, 0.57F, 1.13F}) + scene.seconds * 2.9F);
    const Vec3<Float<L>> sway =
        Vec3<Float<L>>{gust, gust * flutter, flutter} * (scene.wind * 0.06F + 0.01F);
    const Vec3<Float<L>> bend = Vec3<Float<L>>{sway.x + scene.wind * 0.12F, 0.0F, sway.z} *
                                in.number(vertex_flags::wind_data);
    const Vec3<Float<L>> swell{0.0F, (sway.x + sway.z) * 0.5F, 0.0F};
    const Vec3<Float<L>> offset =
        select(in.has(WindMode::Plant), bend, select(in.has(WindMode::Wave), swell, sway));
    return select(moves, position + offset, position);
  }
};

}  // namespace ingot::voxel
