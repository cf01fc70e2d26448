// Post stages that lay images over one another. Each matches the file that it names in data/base,
// bit for bit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "passes/post/vertex_stages.hpp"
#include "raster/program/native.hpp"

namespace ingot::post {

/// post/spiderclip.fsh: one eye, fading into the backdrop at its sides.
struct SpiderClipFragment {
  BoundSampler eye;
  BoundSampler backdrop;
  /// Rectangles in `scaled_coord`, each as its lowest xy and then its highest.
  Vec4<float> scissor;
  Vec4<float> vignette;

  explicit SpiderClipFragment(const Resources& resources)
      : eye(bind_sampler(resources, "InSampler")),
        backdrop(bind_sampler(resources, "BlurSampler")),
        scissor(read_uniform<Vec4<float>>(resources, "SpiderConfig", 0)),
        vignette(read_uniform<Vec4<float>>(resources, "SpiderConfig", 16)) {}

  template <Lanes L>
  void operator()(const RotScaleVaryings<L>& in, Fragment<L>& out) const {
    const Vec2<Float<L>>& at = in.scaled_coord;
    const Mask<L> outside =
        (at.x < scissor.x) | (at.y < scissor.y) | (at.x > scissor.z) | (at.y > scissor.w);

    Vec3<Float<L>> color = texture(backdrop, in.tex_coord).xyz();
    if (any_lane(!outside)) {
      const Float<L> sharp = fade(at.x < vignette.x, at.x, vignette.x, scissor.x) *
                             fade(at.y < vignette.y, at.y, vignette.y, scissor.y) *
                             fade(at.x > vignette.z, at.x, vignette.z, scissor.z) *
                             fade(at.y > vignette.w, at.y, vignette.w, scissor.w);
      color = select(outside, color, mix(color, texture(eye, at).xyz(), sharp));
    }
    out.color = vec4(color, 1.0F);
  }

  /// Falls from 1 at the vignette's side to 0 at the scissor's.
  template <Lanes L>
  static Float<L> fade(const Mask<L>& past_vignette, const Float<L>& position, float inner,
                       float outer) {
    return select(past_vignette, (outer - position) / (outer - inner), 1.0F);
  }
};

/// post/transparency.fsh: five premultiplied layers over the opaque scene, far to near.
class TransparencyFragment {
 public:
  explicit TransparencyFragment(const Resources& resources) : scene_(bind(resources, "Main")) {
    for (const std::string name : layer_names) {
      if (!is_blank(resources.sampler(name + "Sampler"))) layers_.push_back(bind(resources, name));
    }
    is_plain_ = scene_.colors.is_plain_rgba8() &&
                std::ranges::all_of(layers_, &BoundSampler::is_plain_rgba8, &Images::colors);
  }

  template <Lanes L>
  void operator()(const ScreenVaryings<L>& in, Fragment<L>& out) const {
    if (is_plain_) {
      UInt<L> any_layer;
      for (const Images& images : layers_) any_layer |= texture_rgba8(images.colors, in.tex_coord);
      if (!any_lane((any_layer & rgba8_alpha) != 0U)) {
        out.set_rgba8(texture_rgba8(scene_.colors, in.tex_coord) | rgba8_alpha);
        return;
      }
    }
    const Vec3<Float<L>> behind = texture(scene_.colors, in.tex_coord).xyz();
    out.color = vec4(cover_with_layers(behind, in.tex_coord), 1.0F);
  }

 private:
  /// In the order that they take at equal depths.
  static constexpr std::array layer_names{"Translucent", "ItemEntity", "Particles", "Weather",
                                          "Clouds"};

  struct Images {
    BoundSampler colors;
    BoundSampler depths;
  };

  template <Lanes L>
  struct Layer {
    Vec4<Float<L>> color;
    Float<L> depth;
  };

  static Images bind(const Resources& resources, const std::string& name) {
    return {bind_sampler(resources, name + "Sampler"),
            bind_sampler(resources, name + "DepthSampler")};
  }

  /// Whether a layer is as its clear left it, with no alpha. Such an image holds a single row.
  static bool is_blank(const Sampler2D& layer) {
    const TexelWords<const std::uint32_t> texels = layer.texture.words();
    const std::span row(texels.words, static_cast<std::size_t>(layer.texture.width()));
    return texels.row_stride == 0 && layer.texture.format() == Format::Rgba8 &&
           !sampling::has_border(layer.state) &&
           std::ranges::all_of(row, [](std::uint32_t rgba) { return rgba >> 24 == 0; });
  }

  /// A strict comparison of neighbours, so that ties keep their order.
  template <Lanes L>
  static void put_far_first(Layer<L>& first, Layer<L>& second) {
    const Mask<L> swap = second.depth > first.depth;
    const Layer<L> old_first = first;
    first = {select(swap, second.color, first.color), select(swap, second.depth, first.depth)};
    second = {select(swap, old_first.color, second.color),
              select(swap, old_first.depth, second.depth)};
  }

  /// The GLSL's sorting network, without the layers that are empty in every lane.
  template <Lanes L>
  [[nodiscard]] Vec3<Float<L>> cover_with_layers(Vec3<Float<L>> behind,
                                                 const Vec2<Float<L>>& uv) const {
    std::array<Layer<L>, layer_names.size()> sorted;
    std::size_t count = 0;
    Float<L> scene_depth;
    for (const Images& images : layers_) {
      const Vec4<Float<L>> color = texture(images.colors, uv);
      const Mask<L> present = color.w > 0.0F;
      if (!any_lane(present)) continue;

      if (count == 0) scene_depth = texture(scene_.depths, uv).x;
      const Float<L> depth = texture(images.depths, uv).x;
      sorted[count] = {select(present & (depth <= scene_depth), color, 0.0F), depth};
      for (std::size_t i = count++; i > 0; --i) put_far_first(sorted[i - 1], sorted[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      behind = behind * (1.0F - sorted[i].color.w) + sorted[i].color.xyz();
    }
    return behind;
  }

  Images scene_;
  std::vector<Images> layers_;
  bool is_plain_ = false;
};

}  // namespace ingot::post
