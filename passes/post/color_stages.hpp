// Post stages that recolour an image. Each matches the file that it names in data/base, bit for
// bit.
#pragma once

#include "passes/post/sampler_info.hpp"
#include "passes/post/vertex_stages.hpp"
#include "raster/program/native.hpp"

namespace ingot::post {

/// Moves a colour away from the grey of its own brightness.
template <Lanes L>
Vec3<Float<L>> boost_saturation(const Vec3<Float<L>>& color, float gain) {
  const Float<L> grey = dot(color, Vec3<float>{0.3F, 0.59F, 0.11F});
  return grey + (color - grey) * gain;
}

/// post/blit.fsh.
struct BlitFragment {
  BoundSampler image;
  Vec4<float> color_modulate;
  bool only_copies = image.is_plain_rgba8() && color_modulate.x == 1 && color_modulate.y == 1 &&
                     color_modulate.z == 1 && color_modulate.w == 1;

  explicit BlitFragment(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")),
        color_modulate(read_uniform<Vec4<float>>(resources, "BlitConfig", 0)) {}

  [[nodiscard]] std::optional<TexelCopy> as_copy() const {
    if (!only_copies) return std::nullopt;
    return TexelCopy{"InSampler", {fragment_input::varyings, fragment_input::varyings + 1}};
  }

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    if (only_copies) {
      out.set_rgba8(texture_rgba8(image, in.tex_coord));
    } else {
      out.color = color_modulate * texture(image, in.tex_coord);
    }
  }
};

/// post/invert.fsh.
struct InvertFragment {
  BoundSampler image;
  float amount;

  explicit InvertFragment(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")),
        amount(read_uniform<float>(resources, "InvertConfig", 0)) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec3<Float<L>> color = texture(image, in.tex_coord).xyz();
    out.color = vec4(mix(color, 1.0F - color, amount), 1.0F);
  }
};

/// post/color_convolve.fsh.
struct ColorConvolveFragment {
  BoundSampler image;
  /// Each column weighs the input's channels for one channel of the output.
  Mat3<float> weights;

  explicit ColorConvolveFragment(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")), weights(make_mat<3>([&](int channel) {
          return read_uniform<Vec3<float>>(resources, "ColorConfig", 16 * channel);
        })) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    out.color = vec4(boost_saturation(texture(image, in.tex_coord).xyz() * weights, 1.8F), 1.0F);
  }
};

/// post/bits.fsh.
struct BitsFragment {
  /// A cell's corner lies between texels. This keeps rounding from choosing the one outside it.
  static constexpr float inset_texels = 1.0F / 1024.0F;

  BoundSampler image;
  Vec2<float> in_size;
  float color_steps;
  float cell_texels;

  explicit BitsFragment(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")),
        in_size(SamplerInfo(resources).in_size),
        color_steps(read_uniform<float>(resources, "BitsConfig", 0)),
        cell_texels(read_uniform<float>(resources, "BitsConfig", 4)) {}

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    const Vec2<Float<L>> cell = floor(in.tex_coord * (in_size / cell_texels));
    const Vec3<Float<L>> color =
        texture(image, (cell * cell_texels + inset_texels) / in_size).xyz();
    out.color = vec4(boost_saturation(floor(color * color_steps) / color_steps, 1.5F), 1.0F);
  }
};

}  // namespace ingot::post
