// Core stages without a lightmap. Each matches the files that it names in data/base, bit for bit.
#pragma once

#include "passes/core/stage_inputs.hpp"
#include "passes/post/vertex_stages.hpp"

namespace ingot::core {

template <Lanes L>
struct UnlitVaryings {
  Vec4<Float<L>> color;
  Vec2<Float<L>> uv;

  void visit(auto& field) {
    field(color);
    field(uv);
  }
};

/// The vertex shaders of the GUI, the sun, outlines and see-through text.
struct UnlitVertexStage {
  template <Lanes L>
  struct Attributes {
    Vec3<Float<L>> position;
    UnlitVaryings<L> passed_on;

    void visit(auto& field) {
      field("Position", position);
      field("Color", passed_on.color);
      field("UV0", passed_on.uv);
    }
  };
  template <Lanes L>
  using Varyings = UnlitVaryings<L>;

  Projector project;
  bool colored;

  UnlitVertexStage(const Resources& resources, const StageOptions& options)
      : project(resources, options), colored(options.colored) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = project(in.position);
    return {colored ? in.passed_on.color : broadcast<L>(Vec4<float>{1, 1, 1, 1}), in.passed_on.uv};
  }
};

struct UnlitMaterial {
  static constexpr bool discards = true;
  BoundSampler image;
  Vec4<float> color_modulator;
  StageOptions options;

  UnlitMaterial(const Resources& resources, const StageOptions& stage_options)
      : image(bind_sampler(resources, "Sampler0")),
        color_modulator(read_color_modulator(resources, stage_options)),
        options(stage_options) {}
};

/// Their fragment shaders, apart from the outline's. A cutout of 0 discards just alpha 0.
struct UnlitFragmentStage : UnlitMaterial {
  using UnlitMaterial::UnlitMaterial;

  template <Lanes L>
  void operator()(const UnlitVaryings<L>& in, Fragment<L>& out) const {
    const Vec4<Float<L>> color = options.textured ? texture(image, in.uv) * in.color : in.color;
    out.discard_if(options.alpha_cutout > 0 ? color.w < options.alpha_cutout : color.w == 0.0F);
    out.color = color * color_modulator;
  }
};

/// core/rendertype_outline.fsh.
struct OutlineFragmentStage : UnlitMaterial {
  using UnlitMaterial::UnlitMaterial;

  template <Lanes L>
  void operator()(const UnlitVaryings<L>& in, Fragment<L>& out) const {
    out.discard_if(texture(image, in.uv).w == 0.0F);
    out.color = vec4(in.color.xyz() * color_modulator.xyz(), color_modulator.w);
  }
};

template <Lanes L>
struct SkyVaryings {
  Vec2<Float<L>> fog_distances;

  void visit(auto& field) { field(fog_distances); }
};

/// core/sky.vsh, and before 1.21.6 core/position.vsh.
struct SkyVertexStage {
  template <Lanes L>
  struct Attributes {
    Vec3<Float<L>> position;

    void visit(auto& field) { field("Position", position); }
  };
  template <Lanes L>
  using Varyings = SkyVaryings<L>;

  Projector project;
  FogMeter measure_fog;

  SkyVertexStage(const Resources& resources, const StageOptions& options)
      : project(resources, options), measure_fog(resources, options) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = project(in.position);
    return {measure_fog(in.position)};
  }
};

/// Their fragment shaders.
struct SkyFragmentStage {
  Vec4<float> color;
  Fog fog;

  SkyFragmentStage(const Resources& resources, const StageOptions& options)
      : color(read_color_modulator(resources, options)), fog(resources, options) {
    if (!options.rules.has_blocks) return;
    const auto sky_end = read_uniform<float>(resources, "Fog", 32);
    fog.air = {0, sky_end};
    fog.edge = {sky_end, sky_end};
  }

  template <Lanes L>
  void operator()(const SkyVaryings<L>& in, Fragment<L>& out) const {
    out.color = fog.apply(broadcast<L>(color), in.fog_distances);
  }
};

/// core/blit_screen.fsh.
struct BlitScreenFragmentStage {
  BoundSampler image;

  explicit BlitScreenFragmentStage(const Resources& resources)
      : image(bind_sampler(resources, "InSampler")) {}

  template <Lanes L>
  void operator()(const post::ScreenVaryings<L>& in, Fragment<L>& out) const {
    out.color = texture(image, in.tex_coord);
  }
};

}  // namespace ingot::core
