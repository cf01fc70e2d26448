// The twins of data/voxel/shaders/post.
#include <array>
#include <cstddef>

#include "passes/voxel/shaders/fxaa.hpp"
#include "passes/voxel/shaders/screen.hpp"
#include "passes/voxel/shaders/shaders.hpp"
#include "passes/voxel/shaders/ssao.hpp"

namespace ingot::voxel {
namespace {

constexpr Vec3<float> luma_weights{0.299F, 0.587F, 0.114F};

/// The weighted mean of the OIT stage's layers, to blend over the scene.
struct ComposeFragment {
  static constexpr bool discards = true;
  BoundSampler accum;
  BoundSampler reveals;

  explicit ComposeFragment(const Resources& resources)
      : accum(bind_sampler(resources, "Accum")), reveals(bind_sampler(resources, "Reveal")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Float<L> reveal = texture(reveals, in.uv).x;
    out.discard_if(reveal == 1.0F);
    if (!any_lane(!out.discarded())) return;
    // A sum that overflowed would give NaN.
    const Vec4<Float<L>> sum = min(texture(accum, in.uv), 65504.0F);
    out.color = vec4(sum.xyz() * (1.0F / max(sum.w, 1e-7F)), 1.0F - reveal);
  }
};

/// The part of the scene that blooms, or that casts rays.
struct ExtractFragment {
  BoundSampler color;
  BoundSampler glow;
  ExtractBlock extract;

  explicit ExtractFragment(const Resources& resources)
      : color(bind_sampler(resources, "Color")),
        glow(bind_sampler(resources, "Glow")),
        extract(read_block<ExtractBlock>(resources, "Extract")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Float<L> share = dot(texture(glow, in.uv).xy(), extract.by_glow) + extract.everywhere;
    out.color = vec4(texture(color, in.uv).xyz() * share, 1.0F);
  }
};

/// A 17-tap Gaussian along one axis. Each bilinear read stands for two taps.
struct BlurFragment {
  static constexpr std::array offsets{1.445425F, 3.374859F, 5.309233F, 7.250484F};
  static constexpr std::array weights{0.255886F, 0.126531F, 0.035575F, 0.005677F};
  BoundSampler source;
  BlurBlock blur;

  explicit BlurFragment(const Resources& resources)
      : source(bind_sampler(resources, "Source")), blur(read_block<BlurBlock>(resources, "Blur")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    Vec3<Float<L>> sum = texture(source, in.uv).xyz() * 0.152663F;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      const Vec2<float> offset = blur.texel * offsets[i];
      sum = sum + (texture(source, in.uv - offset).xyz() + texture(source, in.uv + offset).xyz()) *
                      weights[i];
    }
    out.color = vec4(sum, 1.0F);
  }
};

/// The mean of 12 taps on the way to the sun. Two passes, coarse and fine, make 144.
struct RaysFragment {
  BoundSampler source;
  RaysBlock rays;

  explicit RaysFragment(const Resources& resources)
      : source(bind_sampler(resources, "Source")), rays(read_block<RaysBlock>(resources, "Rays")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec2<Float<L>> stride = (rays.sun_uv - in.uv) * rays.stride;
    Vec3<Float<L>> sum;
    for (int i = 0; i < 12; ++i) {
      sum = sum + texture(source, in.uv + stride * static_cast<float>(i)).xyz();
    }
    out.color = vec4(sum / 12.0F, 1.0F);
  }
};

struct LumaFragment {
  BoundSampler color;

  explicit LumaFragment(const Resources& resources) : color(bind_sampler(resources, "Color")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    out.color = opaque_grey(dot(texture(color, in.uv).xyz(), luma_weights));
  }
};

/// Gathers bloom and rays in rgb and SSAO in alpha, so that the final pass enlarges one image.
struct EffectsFragment {
  BoundSampler bloom;
  BoundSampler rays;
  BoundSampler occlusion;
  BoundSampler glow;
  BoundSampler reveal;
  EffectsBlock effects;

  explicit EffectsFragment(const Resources& resources)
      : bloom(bind_sampler(resources, "Bloom")),
        rays(bind_sampler(resources, "Rays")),
        occlusion(bind_sampler(resources, "Occlusion")),
        glow(bind_sampler(resources, "Glow")),
        reveal(bind_sampler(resources, "Reveal")),
        effects(read_block<EffectsBlock>(resources, "Effects")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec3<Float<L>> added = texture(bloom, in.uv).xyz() * effects.bloom +
                                 texture(rays, in.uv).xyz() * effects.ray_color;
    // What glows, or lies behind something transparent, is occluded less.
    const Float<L> exposed = texture(reveal, in.uv).x * (1.0F - texture(glow, in.uv).x);
    out.color = vec4(added, mix(1.0F, texture(occlusion, in.uv).x, exposed));
  }
};

/// FXAA, the effects, and grading.
struct FinalFragment {
  Fxaa fxaa;
  BoundSampler colors;
  BoundSampler gathered;
  FinalBlock final;

  explicit FinalFragment(const Resources& resources)
      : fxaa(resources),
        colors(bind_sampler(resources, "Color")),
        gathered(bind_sampler(resources, "Effects")),
        final(read_block<FinalBlock>(resources, "Final")) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec2<Float<L>> at = final.texel.x > 0 ? in.uv + fxaa.shift(in.uv, final.texel) : in.uv;
    const Vec4<Float<L>> effects = texture(gathered, in.uv);
    const Vec3<Float<L>> color = texture(colors, at).xyz() * effects.w;
    // Added as a screen blend, which cannot clip.
    out.color = vec4(grade(mix(color, 1.0F, effects.xyz()), in.uv), 1.0F);
  }

  template <Lanes L>
  Vec3<Float<L>> grade(Vec3<Float<L>> color, const Vec2<Float<L>>& uv) const {
    if (final.inverse_gamma != 1) {
      const Float<L> lightness =
          (max(max(color.x, color.y), color.z) + min(min(color.x, color.y), color.z)) * 0.5F +
          1e-4F;
      color = color * (pow(lightness, final.inverse_gamma) / lightness);
    }
    color = color * final.brightness;
    color = mix(color, Vec3<float>{1.2F, 1.0F, 0.72F} * dot(color, luma_weights), final.sepia);
    color = (color - 0.5F) * final.contrast + 0.5F;
    const Float<L> off_centre = dot(uv - 0.5F, uv - 0.5F) * 2.0F;
    return color * (1.0F - off_centre * off_centre * final.vignette);
  }
};

template <class FragmentStage>
SharedShaders post_program(std::string_view twin) {
  return with_twins(make_native_program<ScreenVertex, FragmentStage>(), "post/screen", twin);
}

}  // namespace

const PostShaders& post_shaders() {
  static const PostShaders shaders{.compose = post_program<ComposeFragment>("post/compose"),
                                   .extract = post_program<ExtractFragment>("post/extract"),
                                   .blur = post_program<BlurFragment>("post/blur"),
                                   .rays = post_program<RaysFragment>("post/rays"),
                                   .view_depth = post_program<ViewDepthFragment>("post/view_depth"),
                                   .ssao = post_program<SsaoFragment>("post/ssao"),
                                   .ssao_blur = post_program<SsaoBlurFragment>("post/ssao_blur"),
                                   .luma = post_program<LumaFragment>("post/luma"),
                                   .effects = post_program<EffectsFragment>("post/effects"),
                                   .final = post_program<FinalFragment>("post/final")};
  return shaders;
}

}  // namespace ingot::voxel
