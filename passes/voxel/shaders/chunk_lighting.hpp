// Light, fog and shadows on terrain, as include/chunk_lighting.glsl and chunk_shading.glsl have
// them. All that can be is worked out for each vertex.
#pragma once

#include "passes/voxel/shaders/chunk_placement.hpp"

namespace ingot::voxel {

template <Lanes L>
struct LitAttributes : PlacedAttributes<L> {
  Vec2<Float<L>> climate;
  Vec4<Float<L>> light;
  Vec2<Float<L>> uv;

  void visit(auto& field) {
    PlacedAttributes<L>::visit(field);
    field("Climate", climate);
    field("Light", light);
    field("Uv", uv);
  }

  [[nodiscard]] Vec3<Float<L>> normal() const {
    return Vec3<Float<L>>{this->number(vertex_flags::normal_x),
                          this->number(vertex_flags::normal_y),
                          this->number(vertex_flags::normal_z)} -
           1.0F;
  }
};

template <Lanes L>
struct TwoUvAttributes : LitAttributes<L> {
  Vec2<Float<L>> uv2;

  void visit(auto& field) {
    LitAttributes<L>::visit(field);
    field("Uv2", uv2);
  }
};

/// A fragment's colour is `texel * (shaded + direct * unshadowed share) + haze`.
template <Lanes L>
struct LitVaryings {
  Vec3<Float<L>> shaded;
  Vec3<Float<L>> direct;
  Vec3<Float<L>> haze;
  Vec3<Float<L>> shadow_at;
  Float<L> near_share;
  Float<L> glow;
  Float<L> opacity;

  void visit(auto& field) {
    field(shaded);
    field(direct);
    field(haze);
    field(shadow_at);
    field(near_share);
    field(glow);
    field(opacity);
  }
};

/// The vertex stage's part.
struct ChunkLighting : ChunkPlacement {
  BoundSampler color_maps;
  BoundSampler liquid_depth;

  explicit ChunkLighting(const Resources& resources)
      : ChunkPlacement(resources),
        color_maps(bind_sampler(resources, "ColorMaps")),
        liquid_depth(bind_sampler(resources, "LiquidDepth")) {}

  template <Lanes L>
  Vec3<Float<L>> climate_tint(const LitAttributes<L>& in) const {
    constexpr float side = color_map_side_texels;
    const Vec2<Float<L>> texel =
        in.climate * (side - 1) +
        Vec2<Float<L>>{0.5F, in.number(vertex_flags::color_map) * side + 0.5F};
    const Vec2<float> texel_size{1 / side, 1 / (side * color_map_count)};
    return texture_lod<L>(color_maps, {texel * texel_size}, 0.0F).xyz();
  }

  /// Pulls faces with a z-offset toward the camera.
  template <Lanes L>
  Vec4<Float<L>> project(const LitAttributes<L>& in, const Vec3<Float<L>>& position) const {
    Vec4<Float<L>> clip = scene.to_clip * vec4(position, 1.0F);
    clip.w += in.number(vertex_flags::z_offset) * 0.005F / (max(clip.z, 0.0F) + 3.0F);
    return clip;
  }

  /// What is left of each colour under the liquid that the camera sees the vertex through.
  template <Lanes L>
  Vec3<Float<L>> murk(const Vec3<Float<L>>& position, const Vec4<Float<L>>& clip) const {
    const Float<L> depth = max(clip.w, 0.01F);
    const Vec2<Float<L>> uv = clip.xy() * (0.5F / depth) + 0.5F;
    const Float<L> surface = view_depth(scene, texture_lod<L>(liquid_depth, {uv}, 0.0F).x);
    const Float<L> submerged = (1.0F - surface / depth) * max(-position.y, 0.0F);
    return mix(1.0F, Vec3<float>{0.08F, 0.3F, 0.42F}, saturate(submerged * 0.3F - 0.05F));
  }

  /// Returns the share of light that the fog lets through.
  template <Lanes L>
  Float<L> apply_fog(const Vec3<Float<L>>& position, LitVaryings<L>& out) const {
    const Float<L> range = length(position) + 0.001F;
    const Float<L> edge = smoothstep(0.55F, 0.92F, ground_range(position) / scene.view_distance);
    const Float<L> clarity = exp2(-scene.fog_density * range) * (1.0F - edge);
    out.haze = sky_color(scene, position / range) * (1.0F - clarity);
    return clarity;
  }

  /// Light is summed as energy, then brought to the display's scale by a square root.
  template <Lanes L>
  void light_vertex(const LitAttributes<L>& in, const Vec3<Float<L>>& position,
                    const Vec3<Float<L>>& filter_color, LitVaryings<L>& out) const {
    const Vec3<Float<L>> normal = in.normal();
    const Float<L> open_sky = normal.y * 0.25F + abs(normal.x) * 0.08F + 0.72F;
    const Float<L> sky = in.light.w;
    out.glow = in.number(vertex_flags::glow) * (1.0F / 256);

    const Vec3<Float<L>> own = max(in.light.xyz(), out.glow);
    const Vec3<Float<L>> indirect =
        scene.ambient_color * (open_sky * sky * sky) + own * own + 0.002F;
    const Vec3<Float<L>> in_sun = sqrt(indirect + scene.light_color * (sunlit(in, position) * sky));
    const Vec3<Float<L>> shadowed = (in_sun - sqrt(indirect)) * locate_shadow(in, position, out);
    out.shaded = (in_sun - shadowed) * filter_color;
    out.direct = shadowed * filter_color;
    out.opacity = fade(in, position);
  }

 private:
  template <Lanes L>
  static Float<L> ground_range(const Vec3<Float<L>>& position) {
    return length(Vec2<Float<L>>{position.x, position.z});
  }

  template <Lanes L>
  Float<L> sunlit(const LitAttributes<L>& in, const Vec3<Float<L>>& position) const {
    const Float<L> facing = dot(in.normal(), scene.light_direction);
    const Float<L> solid = saturate(facing * 4.0F) * (facing * 0.65F + 0.3F);
    Float<L> diffuse = select(in.has(WindMode::None), solid, max(solid, 0.3F));
    const Mask<L> reflective = in.has(vertex_flags::reflective);
    if (!any_lane(reflective)) return diffuse;
    const Float<L> mirrored =
        max(dot(reflect(normalize(position), in.normal()), scene.light_direction), 0.0F);
    const Float<L> squared = mirrored * mirrored;
    return select(reflective, diffuse + squared * squared, diffuse);
  }

  /// Returns how much the shadow maps count here.
  template <Lanes L>
  Float<L> locate_shadow(const LitAttributes<L>& in, const Vec3<Float<L>>& position,
                         LitVaryings<L>& out) const {
    const auto inside = [&](const Vec4<float>& sphere) {
      return sphere.w - distance(position, sphere.xyz());
    };
    out.near_share = saturate(inside(scene.near_reach) * 0.25F);
    // Looking up from just off the face keeps it from shadowing itself. Foliage has two sides.
    const Float<L> lift = select(out.near_share < 1.0F, scene.far_lift, scene.near_lift);
    const Float<L> advance = scene.shadow_bias + select(in.has(WindMode::None), 0.0F, lift * 2.0F);
    const Vec3<Float<L>> lifted = position + in.normal() * lift + scene.light_direction * advance;
    out.shadow_at = (scene.to_shadow * vec4(lifted, 1.0F)).xyz();
    return saturate(inside(scene.far_reach) * 0.1F) * scene.shadow_intensity;
  }

  /// Terrain fades into the sky at the view distance, and near detail before it is culled.
  template <Lanes L>
  Float<L> fade(const LitAttributes<L>& in, const Vec3<Float<L>>& position) const {
    const Float<L> range = ground_range(position);
    const Float<L> horizon =
        17.0F - 20.0F * range / scene.view_distance + max(position.y * 0.02F, 0.0F);
    const Float<L> detail =
        select(in.has(vertex_flags::lod0), 8.0F - 8.0F * range / pool.near_detail_distance, 1.0F);
    return clamp(min(horizon, detail), -1.0F, 1.0F);
  }
};

/// The fragment stage's part.
struct ChunkShading {
  static constexpr bool discards = true;
  SceneBlock scene;
  float alpha_cut;
  BoundSampler atlas;
  BoundSampler shadow_far;
  BoundSampler shadow_near;

  explicit ChunkShading(const Resources& resources)
      : scene(read_scene(resources)),
        alpha_cut(read_block<PoolBlock>(resources, "Pool").alpha_cut),
        atlas(bind_sampler(resources, "Atlas")),
        shadow_far(bind_sampler(resources, "ShadowFar")),
        shadow_near(bind_sampler(resources, "ShadowNear")) {}

  /// Returns whether any lane is left.
  template <Lanes L>
  bool cut(const Float<L>& alpha, Fragment<L>& out) const {
    out.discard_if(alpha < alpha_cut);
    return any_lane(!out.discarded());
  }

  template <Lanes L>
  Float<L> unshadowed_share(const LitVaryings<L>& in) const {
    const Mask<L> in_sun = in.direct.y > 0.0F;
    const Vec2<Float<L>> far_uv = in.shadow_at.xy();
    const Vec4<float>& to_near = scene.far_to_near;
    const Vec2<Float<L>> near_uv = far_uv * to_near.xy() + Vec2<float>{to_near.z, to_near.w};
    return mix(
        compare_around(shadow_far, in_sun & (in.near_share < 1.0F), far_uv, in.shadow_at.z),
        compare_around(shadow_near, in_sun & (in.near_share > 0.0F), near_uv, in.shadow_at.z),
        in.near_share);
  }

  template <Lanes L>
  Vec3<Float<L>> shade(const LitVaryings<L>& in, const Vec3<Float<L>>& albedo) const {
    return albedo * (in.shaded + in.direct * unshadowed_share(in)) + in.haze;
  }

 private:
  /// Four bilinear comparisons, which weigh 3x3 texels. 1 where it is not `wanted`.
  template <Lanes L>
  Float<L> compare_around(const BoundSampler& map, const Mask<L>& wanted, const Vec2<Float<L>>& uv,
                          const Float<L>& depth) const {
    if (!any_lane(wanted)) return 1.0F;
    const Vec2<Float<L>> low = uv - scene.shadow_texel * 0.5F;
    const Vec2<Float<L>> high = uv + scene.shadow_texel * 0.5F;
    const auto tap = [&](const Float<L>& u, const Float<L>& v) {
      return texture_lod<L>(map, {.uv = {u, v}, .reference = depth}, 0.0F).x;
    };
    const Float<L> sum =
        tap(low.x, low.y) + tap(high.x, low.y) + tap(low.x, high.y) + tap(high.x, high.y);
    return select(wanted, sum * 0.25F, 1.0F);
  }
};

}  // namespace ingot::voxel
