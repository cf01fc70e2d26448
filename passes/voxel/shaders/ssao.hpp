// Screen-space ambient occlusion: the twins of post/view_depth.fsh, ssao.fsh and ssao_blur.fsh.
#pragma once

#include <array>

#include "passes/voxel/shaders/atmosphere.hpp"
#include "passes/voxel/shaders/screen.hpp"

namespace ingot::voxel {

/// The depth of every other pixel, in blocks along the view.
struct ViewDepthFragment {
  SceneBlock scene;
  BoundSampler scene_depth;

  explicit ViewDepthFragment(const Resources& resources)
      : scene(read_scene(resources)), scene_depth(bind_sampler(resources, "SceneDepth")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& /*in*/, Fragment<L>& out,
                  const BuiltIns<L>& built_ins) const {
    const Vec2<Int<L>> texel = to_int(built_ins.frag_coord.xy()) * 2;
    out.color.x = view_depth(scene, texture_fetch(scene_depth, texel).x);
  }
};

/// How open the hemisphere above each pixel is. Positions and normals come from the depths.
class SsaoFragment {
 public:
  explicit SsaoFragment(const Resources& resources)
      : depth_(bind_sampler(resources, "Depth")), ssao_(read_block<SsaoBlock>(resources, "Ssao")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out,
                  const BuiltIns<L>& built_ins) const {
    const Vec3<Float<L>> centre = position_at(in.uv);
    // It fades out with the fog.
    const Float<L> strength = saturate(2.0F - centre.z * 0.02F);
    const Float<L> hidden = any_lane(strength > 0.0F)
                                ? count_hidden(in.uv, centre, to_int(built_ins.frag_coord.xy()))
                                : 0.0F;
    out.color = opaque_grey(max(1.0F - hidden * strength * 0.07F, 0.5F));
  }

 private:
  template <Lanes L>
  Vec3<Float<L>> position_at(const Vec2<Float<L>>& uv) const {
    const Vec2<Float<L>> across = (uv - 0.5F) * ssao_.view_size;
    return Vec3<Float<L>>{across.x, across.y, 1.0F} * texture(depth_, uv).x;
  }

  template <Lanes L>
  Float<L> count_hidden(const Vec2<Float<L>>& uv, const Vec3<Float<L>>& centre,
                        const Vec2<Int<L>>& pixel) const {
    // Toward the neighbour that is nearer in depth, and so more likely on the same face.
    const auto tangent = [&](const Vec2<float>& offset) {
      const Vec3<Float<L>> after = position_at(uv + offset) - centre;
      const Vec3<Float<L>> before = centre - position_at(uv - offset);
      return select(abs(after.z) < abs(before.z), after, before);
    };
    const Vec3<Float<L>> normal =
        normalize(cross(tangent({0, ssao_.texel.y}), tangent({ssao_.texel.x, 0})));
    // Depths are known only at texel centres, which lie further apart with distance.
    const Vec3<Float<L>> origin =
        centre + normal * (centre.z * ssao_.view_size.y * ssao_.texel.y + 0.01F);
    const Float<L> angle = to_float((pixel.x & 3) * 4 + (pixel.y & 3)) * 2.4F;
    const Vec2<Float<L>> turn{cos(angle), sin(angle)};

    Float<L> hidden;
    for (const Vec4<float>& fixed : ssao_.points) {
      const Vec3<Float<L>> turned{fixed.x * turn.x - fixed.y * turn.y,
                                  fixed.x * turn.y + fixed.y * turn.x, fixed.z};
      const Vec3<Float<L>> point = origin + select(dot(turned, normal) < 0.0F, -turned, turned);
      const Vec2<Float<L>> at = point.xy() / (ssao_.view_size * max(point.z, 0.01F)) + 0.5F;
      const Float<L> gap = point.z - texture(depth_, at).x;
      hidden += select((gap > 0.0F) & (gap < 1.2F), 1.0F, 0.0F);
    }
    return hidden;
  }

  BoundSampler depth_;
  SsaoBlock ssao_;
};

/// An 11-tap Gaussian along one axis, which leaves out taps at another depth.
struct SsaoBlurFragment {
  static constexpr std::array weights{0.231613F, 0.195779F, 0.118235F,
                                      0.051008F, 0.015715F, 0.003456F};
  BoundSampler source;
  BoundSampler depths;
  BlurBlock blur;

  explicit SsaoBlurFragment(const Resources& resources)
      : source(bind_sampler(resources, "Source")),
        depths(bind_sampler(resources, "Depth")),
        blur(read_block<BlurBlock>(resources, "Blur")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Float<L> depth = texture(depths, in.uv).x;
    const Float<L> strictness = 20.0F / depth;
    Float<L> sum;
    Float<L> total;
    for (int i = -5; i <= 5; ++i) {
      const Vec2<Float<L>> at = in.uv + blur.texel * static_cast<float>(i);
      const Float<L> weight =
          max(1.0F - abs(texture(depths, at).x - depth) * strictness, 0.0F) * weights[abs(i)];
      sum += texture(source, at).x * weight;
      total += weight;
    }
    out.color = opaque_grey(sum / total);
  }
};

}  // namespace ingot::voxel
