// The sky and its clouds, as include/atmosphere.glsl and include/clouds.glsl have them. Directions
// are unit vectors.
#pragma once

#include "passes/voxel/uniforms.hpp"
#include "raster/program/native.hpp"
#include "raster/program/uniform_block.hpp"

namespace ingot::voxel {

inline SceneBlock read_scene(const Resources& resources) {
  return read_block<SceneBlock>(resources, "Scene");
}

template <Lanes L>
Float<L> view_depth(const SceneBlock& scene, const Float<L>& window_z) {
  return scene.depth_scale / (scene.depth_limit - window_z);
}

/// 1 at the sun, with a long tail.
template <Lanes L>
Float<L> halo(const SceneBlock& scene, const Vec3<Float<L>>& direction) {
  return 1.0F / (61.0F - 60.0F * dot(direction, scene.sun_direction));
}

/// Also the colour of fog, and what water mirrors.
template <Lanes L>
Vec3<Float<L>> sky_color(const SceneBlock& scene, const Vec3<Float<L>>& direction) {
  const Float<L> low = 1.0F - saturate(direction.y);
  const Float<L> sunward = dot(direction, scene.sun_direction) * 0.5F + 0.5F;
  const Float<L> warmth = sunward * sunward * sunward;
  const auto horizon = mix(scene.horizon_color, scene.sunward_color, warmth * low * low);
  const auto clear =
      mix(scene.zenith_color, horizon, low * low * mix(low * low, low, warmth) * 0.94F);
  return mix(clear, scene.halo_color, halo(scene, direction) * 0.9F);
}

/// So far away that only directions matter.
class CloudLayer {
 public:
  explicit CloudLayer(const Resources& resources)
      : scene_(read_scene(resources)),
        noise_(bind_sampler(resources, "CloudNoise")),
        shaded_(scene_.horizon_color * 0.7F + scene_.sunward_color * 0.1F),
        lit_(scene_.halo_color * 1.05F) {}

  template <Lanes L>
  Vec2<Float<L>> uv(const Vec3<Float<L>>& direction) const {
    return Vec2<Float<L>>{direction.x, direction.z} * (0.3F / (max(direction.y, 0.0F) + 0.28F)) +
           scene_.seconds * 0.0006F;
  }

  template <Lanes L>
  Float<L> noise(const Vec2<Float<L>>& at) const {
    return texture(noise_, at).x;
  }

  /// Negative in clear sky.
  template <Lanes L>
  Float<L> density(const Vec2<Float<L>>& at) const {
    return noise(at) + (scene_.cloud_cover - 1.0F);
  }

  template <Lanes L>
  static Float<L> opacity(const Vec3<Float<L>>& direction, const Float<L>& thickness) {
    return smoothstep(0.0F, 0.1F, thickness) * clamp(direction.y * 7.0F - 0.2F, 0.0F, 0.96F);
  }

  template <Lanes L>
  Vec3<Float<L>> color(const Vec3<Float<L>>& direction, const Float<L>& sunlit) const {
    return mix(shaded_, lit_, saturate(sunlit + halo(scene_, direction)));
  }

 private:
  SceneBlock scene_;
  BoundSampler noise_;
  Vec3<float> shaded_;
  Vec3<float> lit_;
};

}  // namespace ingot::voxel
