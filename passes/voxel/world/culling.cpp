#include "passes/voxel/world/culling.hpp"

#include <algorithm>

#include "passes/voxel/world/world_options.hpp"
#include "raster/math/geometric.hpp"

namespace ingot::voxel {
namespace {

/// Beyond this view distance, detail reaches no further.
constexpr float max_detail_scale = 640;
/// At or below this view distance, nothing is far.
constexpr float short_view_distance = 64;

float far_substitute_distance(float view_distance) {
  if (view_distance <= short_view_distance) return view_distance;
  return 0.67F * std::min(view_distance, max_detail_scale);
}

}  // namespace

float near_detail_distance(float view_distance) {
  return length(Vec2<float>{0.33F * std::min(view_distance, max_detail_scale), chunk_side});
}

Culler::Culler(const Culling& culling)
    : culling_(culling),
      near_detail_distance_(std::min(near_detail_distance(culling.distance), culling.distance)),
      far_substitute_distance_(far_substitute_distance(culling.distance)) {
  if (culling.to_clip) frustum_.emplace(*culling.to_clip);
}

bool Culler::is_in_range(const Vec3<float>& chunk_middle, Lod lod) const {
  // To the chunk's nearest side, so that nothing within a range is ever missing.
  const auto gap = [](float offset) { return std::max(abs(offset) - chunk_side / 2.0F, 0.0F); };
  const Vec2<float> gaps{gap(chunk_middle.x - culling_.position.x),
                         gap(chunk_middle.z - culling_.position.z)};
  if (culling_.viewer != Viewer::Camera) {
    const bool casts =
        lod != Lod::Far && (lod != Lod::NearDetail || culling_.viewer == Viewer::ShadowNear);
    return casts && std::max(gaps.x, gaps.y) < culling_.distance;
  }
  const float away = length(gaps);
  if (lod == Lod::NearDetail) return away < near_detail_distance_;
  if (lod != Lod::Common && (away >= far_substitute_distance_) != (lod == Lod::Far)) return false;
  return away < culling_.distance;
}

bool Culler::may_see(const BoundingSphere& sphere) const {
  return !frustum_ || frustum_->may_see_sphere(sphere.centre - culling_.position, sphere.radius);
}

}  // namespace ingot::voxel
