// Rippled water that mirrors the sky and whatever is on the screen, and foams at the shore. The
// twins of terrain/liquid.vsh and liquid.fsh.
#pragma once

#include "passes/voxel/shaders/chunk_lighting.hpp"
#include "passes/voxel/shaders/oit.hpp"

namespace ingot::voxel {

struct LiquidVertex : ChunkLighting {
  using ChunkLighting::ChunkLighting;

  template <Lanes L>
  using Attributes = TwoUvAttributes<L>;

  template <Lanes L>
  struct Varyings : LitVaryings<L> {
    Vec3<Float<L>> point;
    Vec2<Float<L>> in_tile;
    Float<L> clarity;
    Vec2<Float<L>> tile;
    Vec3<Float<L>> face_normal;

    void visit(auto& field) {
      LitVaryings<L>::visit(field);
      field(point);
      field(in_tile);
      field(clarity);
      field(tile, Interpolation::Flat);
      field(face_normal, Interpolation::Flat);
    }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    Varyings<L> out;
    out.point = swayed_position(in);
    vertex.position = project(in, out.point);
    out.clarity = apply_fog(out.point, out);
    const Float<L> deep = min(in.number(vertex_flags::liquid_depth) * 0.06F, 1.0F);
    const Vec3<Float<L>> hue =
        mix(Vec3<float>{0.45F, 0.85F, 0.8F}, Vec3<float>{0.15F, 0.42F, 0.55F}, deep);
    light_vertex(in, out.point, climate_tint(in) * hue * out.clarity, out);
    out.in_tile = in.uv - in.uv2 + scene.seconds * Vec2<float>{1.5F, 0.6F};
    out.tile = in.uv2;
    out.face_normal = in.normal();
    return out;
  }
};

class LiquidFragment : public ChunkShading {
 public:
  static constexpr int color_outputs = 3;

  explicit LiquidFragment(const Resources& resources)
      : ChunkShading(resources),
        clouds_(resources),
        scene_color_(bind_sampler(resources, "SceneColor")),
        scene_depth_(bind_sampler(resources, "SceneDepth")),
        foam_color_(sqrt(scene.ambient_color * 2.0F)) {}

  template <Lanes L>
  void operator()(const LiquidVertex::Varyings<L>& in, Fragment<L>& out,
                  const BuiltIns<L>& built_ins) const {
    if (!cut(in.opacity, out)) return;
    const Float<L> range = length(in.point);
    const Vec3<Float<L>> eye = in.point / range;
    // Far ripples are smaller than a pixel.
    const Float<L> detail = 1.0F / (range * 0.03F + 1.0F);
    const Vec2<Float<L>> ripple = ripple_slope(in.point);
    const Vec2<Float<L>> slope = ripple * ((scene.wind * 0.045F + 0.004F) * detail);
    const Vec3<Float<L>> normal =
        normalize(in.face_normal + Vec3<Float<L>>{slope.x, 0.0F, slope.y});
    const Vec3<Float<L>> outward = reflect(eye, normal);
    const Float<L> sunlit = unshadowed_share(in);

    const Vec4<Float<L>> found = mirrored_scene(in.point, outward);
    const Vec3<Float<L>> mirrored = mix(mirrored_sky(outward), found.xyz(), found.w);
    const Float<L> grazing = 1.0F - abs(dot(eye, normal));
    const Float<L> fresnel = grazing * grazing * grazing * 0.85F + 0.14F;
    const Float<L> aligned = max(dot(outward, scene.light_direction) * 900.0F - 899.0F, 0.0F);
    const Float<L> glint = aligned * aligned * sunlit * (1.0F - found.w) * in.clarity;

    // How much further the scene lies than the surface, as a share of the surface's distance.
    const Vec4<Float<L>>& pixel = built_ins.frag_coord;
    const Float<L> gap =
        view_depth(scene, texture_fetch(scene_depth_, to_int(pixel.xy())).x) * pixel.w - 1.0F;
    const Float<L> foam = saturate(ripple.y * 0.12F + 0.5F - gap * abs(in.point.y) * 2.5F) * detail;
    const Float<L> thickness = saturate(0.9F - 0.75F / (gap * range * 0.3F + 1.0F));
    const Vec2<Int<L>> in_atlas = to_int(in.tile + mod(in.in_tile, float{tile_side_texels}));
    const Vec3<Float<L>> texel = texture_fetch(atlas, in_atlas).xyz();
    // Light scatters into the shadows that fall on water.
    const Vec3<Float<L>> body =
        mix(0.7F, texel, detail) * (in.shaded + in.direct * (sunlit * 0.4F + 0.3F)) + in.haze;

    Vec4<Float<L>> color =
        mix(vec4(body, 1.0F) * thickness, vec4(mirrored * in.clarity + in.haze, 1.0F), fresnel);
    color = mix(color, vec4(foam_color_ * in.clarity + in.haze, 1.0F), foam);
    color = mix(color, vec4(scene.halo_color, 1.0F), glint);
    write_layer(out, color * in.opacity, oit_weight(1.0F / pixel.w) * 0.5F, glint * 0.4F);
  }

 private:
  /// Each wave bends the next, which hides their periods.
  template <Lanes L>
  Vec2<Float<L>> ripple_slope(const Vec3<Float<L>>& point) const {
    const Vec2<Float<L>> at =
        Vec2<Float<L>>{point.x + scene.camera.x, point.z + scene.camera.z} * 1.6F;
    const auto phase = [&](const Vec2<float>& wave, float speed) {
      return dot(at, wave) + scene.seconds * speed;
    };
    const Float<L> a = sin(phase({0.7F, 0.31F}, 1.1F));
    const Float<L> b = sin(phase({-0.53F, 1.27F}, 1.4F) + a * 1.3F);
    const Float<L> c = sin(phase({2.3F, -1.1F}, 2.1F) + b * 1.7F);
    const Float<L> d = sin(phase({1.9F, 3.7F}, 2.7F) + (a - c) * 1.4F);
    return {a + c + d * 0.5F, b + d - c * 0.5F};
  }

  template <Lanes L>
  Vec3<Float<L>> mirrored_sky(const Vec3<Float<L>>& direction) const {
    // Ripples hide the detail that thins the clouds in the sky, so its mean stands for it.
    const Float<L> cloud = clouds_.density(clouds_.uv(direction)) - 0.1F;
    return mix(sky_color(scene, direction), clouds_.color(direction, 1.0F - cloud * 2.4F),
               CloudLayer::opacity(direction, cloud));
  }

  /// Follows a ray across the depth buffer in growing steps, then halves the step that hit. Points
  /// are clip x, y and w. Alpha is 0 if the ray finds nothing.
  template <Lanes L>
  Vec4<Float<L>> mirrored_scene(const Vec3<Float<L>>& point,
                                const Vec3<Float<L>>& direction) const {
    const auto project = [&](const Vec4<Float<L>>& vector) {
      const Vec4<Float<L>> clip = scene.to_clip * vector;
      return Vec3<Float<L>>{clip.x, clip.y, clip.w};
    };
    const auto screen_uv = [](const Vec3<Float<L>>& clip) {
      return clip.xy() * (0.5F / clip.z) + 0.5F;
    };
    const auto depth_behind = [&](const Vec3<Float<L>>& clip) {
      return view_depth(scene, texture(scene_depth_, screen_uv(clip)).x);
    };
    const Vec3<Float<L>> start = project(vec4(point, 1.0F));
    const Vec3<Float<L>> along = project(vec4(direction, 0.0F));

    Float<L> before;
    Float<L> after;
    float reach = 1;
    for (int i = 0; i < 11 && any_lane(after == 0.0F); ++i, reach *= 1.7F) {
      const Vec3<Float<L>> clip = start + along * reach;
      const Float<L> depth = depth_behind(clip);
      // What is much nearer than the step only hides the ray.
      const Mask<L> hit = (depth < clip.z) & (depth > (start.z + along.z * before) * 0.8F);
      after = select((after == 0.0F) & hit, reach, after);
      before = select(after == 0.0F, reach, before);
    }
    const Mask<L> has_hit = after != 0.0F;
    if (!any_lane(has_hit)) return {};
    for (int i = 0; i < 4; ++i) {
      const Float<L> middle = (before + after) * 0.5F;
      const Vec3<Float<L>> clip = start + along * middle;
      const Mask<L> hit = depth_behind(clip) < clip.z;
      after = select(hit, middle, after);
      before = select(hit, before, middle);
    }
    const Vec2<Float<L>> uv = screen_uv(start + along * after);
    const Vec2<Float<L>> inside = saturate((Vec2<float>{0.7F, 0.52F} - abs(uv - 0.5F)) * 10.0F);
    return select(has_hit, vec4(texture(scene_color_, uv).xyz(), inside.x * inside.y), 0.0F);
  }

  CloudLayer clouds_;
  BoundSampler scene_color_;
  BoundSampler scene_depth_;
  Vec3<float> foam_color_;
};

}  // namespace ingot::voxel
