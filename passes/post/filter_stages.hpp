// Post stages that mix a texel with its neighbours. Each matches the file that it names in
// data/base, bit for bit.
#pragma once

#include "passes/pack/game_version.hpp"
#include "passes/post/sampler_info.hpp"
#include "passes/post/vertex_stages.hpp"
#include "raster/program/native.hpp"

namespace ingot::post {

/// A line of texels through each pixel, in the direction that BlurConfig gives.
struct BlurLine {
  struct SmoothRgba8 {
    static constexpr Format format = Format::Rgba8;
    static constexpr SamplerState state{Filter::Linear, Filter::Linear};
  };

  BoundSampler image;
  Vec2<float> stride;
  bool is_smooth = image.format == SmoothRgba8::format && image.state == SmoothRgba8::state;

  explicit BlurLine(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")),
        stride(read_uniform<Vec2<float>>(resources, "BlurConfig", 0) /
               SamplerInfo(resources).in_size) {}

  /// Half the sum of 2 * radius + 1 texels. The image must be bilinear: each tap falls between two
  /// texels, apart from the odd one at the end.
  template <Lanes L>
  [[nodiscard]] Vec4<Float<L>> half_sum(const Vec2<Float<L>>& center, float radius) const {
    if constexpr (std::same_as<L, Simd>) {
      // With the sampler inlined, the work along the other axis leaves the loop.
      const Sampler<L, SmoothRgba8> smooth = in_lanes<L>(image, SmoothRgba8{});
      const auto at = [&](const Vec2<Float<L>>& uv) {
        return sample(smooth, {.uv = uv}, Float<L>());
      };
      if (is_smooth && stride.y == 0) {
        return add_taps<L>(
            radius, [&](float offset) { return at({center.x + stride.x * offset, center.y}); });
      }
      if (is_smooth && stride.x == 0) {
        return add_taps<L>(
            radius, [&](float offset) { return at({center.x, center.y + stride.y * offset}); });
      }
    }
    return add_taps<L>(radius,
                       [&](float offset) { return texture(image, center + stride * offset); });
  }

  template <Lanes L>
  static Vec4<Float<L>> add_taps(float radius, const auto& tap) {
    Vec4<Float<L>> sum;
    float offset = 0.5F - radius;
    for (int pairs = to_int(radius);; --pairs, offset += 2.0F) {
      const Vec4<Float<L>> color = tap(pairs > 0 ? offset : radius);
      if (pairs <= 0) return sum + color * 0.5F;
      sum = sum + color;
    }
  }
};

/// post/box_blur.fsh.
struct BoxBlurFragment {
  BlurLine line;
  float radius;

  /// Throws InputError for a radius that would take the GLSL's loop past its limits.
  BoxBlurFragment(const Resources& resources, GlobalsLayout globals)
      : line(resources), radius(chosen_radius(resources, globals)) {
    const Vec2<float> size = SamplerInfo(resources).out_size;
    const double taps = radius;
    if (taps > resources.limits.iterations_per_invocation ||
        taps * size.x * size.y > static_cast<double>(resources.limits.iterations_per_pass)) {
      throw InputError({}, "a blur of radius {} at {}x{} is past the limit on loop iterations",
                       radius, size.x, size.y)
          .with_hint("lower Radius in BlurConfig; --limit loop=N and pass-loop=N raise the limits");
    }
  }

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    out.color = line.half_sum(in.tex_coord, radius) * (1.0F / (radius + 0.5F));
  }

  /// A Radius of 0 leaves the choice to the player's settings.
  static float chosen_radius(const Resources& resources, GlobalsLayout globals) {
    const auto requested = read_uniform<float>(resources, "BlurConfig", 8);
    // In the order of `GlobalsLayout`.
    constexpr std::array setting_offsets{16, 48, 40};
    const auto setting =
        read_uniform<int>(resources, "Globals", setting_offsets[static_cast<std::size_t>(globals)]);
    return requested >= 0.5F ? round_even(requested) : to_float(setting);
  }
};

/// post/entity_outline_box_blur.fsh. Alpha piles up, which thickens a thin line.
struct OutlineBlurFragment {
  BlurLine line;

  explicit OutlineBlurFragment(const Resources& resources) : line(resources) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec4<Float<L>> sum = line.half_sum(in.tex_coord, 2.0F);
    out.color = vec4(sum.xyz() * 0.4F, sum.w);
  }
};

/// post/entity_sobel.fsh: opaque where alpha changes between a texel and the four beside it.
struct OutlineEdgeFragment {
  BoundSampler image;
  Vec2<float> texel;

  explicit OutlineEdgeFragment(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")), texel(1.0F / SamplerInfo(resources).in_size) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec4<Float<L>> own = texture(image, in.tex_coord);
    Vec4<Float<L>> sum = vec4(own.xyz() * own.w, 0.0F);
    const auto add_share = [&](const Vec2<Float<L>>& at) {
      const Vec4<Float<L>> neighbour = texture(image, at);
      sum = sum + vec4(neighbour.xyz() * neighbour.w, abs(neighbour.w - own.w));
    };
    const Vec2<Float<L>>& center = in.tex_coord;
    add_share({center.x - texel.x, center.y});
    add_share({center.x + texel.x, center.y});
    add_share({center.x, center.y - texel.y});
    add_share({center.x, center.y + texel.y});
    out.color = vec4(sum.xyz() * 0.2F, min(sum.w, 1.0F));
  }
};

}  // namespace ingot::post
