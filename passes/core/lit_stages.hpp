// Core stages with a lightmap and fog. Each matches the files that it names in data/base, bit for
// bit.
#pragma once

#include "passes/core/stage_inputs.hpp"

namespace ingot::core {

template <Lanes L>
struct LitVaryings {
  Vec2<Float<L>> fog_distances;
  Vec4<Float<L>> color;
  Vec2<Float<L>> uv;

  void visit(auto& field) {
    field(fog_distances);
    field(color);
    field(uv);
  }
};

template <Lanes L>
struct LitAttributes {
  Vec3<Float<L>> position;
  Vec4<Float<L>> color;
  Vec2<Float<L>> uv;
  Vec2<Int<L>> light;

  void visit(auto& field) {
    field("Position", position);
    field("Color", color);
    field("UV0", uv);
    field("UV2", light);
  }
};

template <Lanes L>
struct EntityAttributes : LitAttributes<L> {
  Vec2<Int<L>> overlay;
  Vec3<Float<L>> normal;

  void visit(auto& field) {
    LitAttributes<L>::visit(field);
    field("UV1", overlay);
    field("Normal", normal);
  }
};

/// The vertex shaders of terrain, particles, text, its background, shadows and older clouds.
class LitVertexStage {
 public:
  template <Lanes L>
  using Attributes = LitAttributes<L>;
  template <Lanes L>
  using Varyings = LitVaryings<L>;

  LitVertexStage(const Resources& resources, const StageOptions& options)
      : project_(resources, options),
        measure_fog_(resources, options),
        lightmap_(resources, options),
        model_offset_(read_model_offset(resources, options)) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    const Vec3<Float<L>> position = in.position + model_offset_;
    vertex.position = project_(position);
    return {measure_fog_(position), in.color * lightmap_(in.light), in.uv};
  }

 private:
  Projector project_;
  FogMeter measure_fog_;
  Lightmap lightmap_;
  Vec3<float> model_offset_;
};

/// The vertex shaders of items, up to 26.1.
class ItemVertexStage {
 public:
  template <Lanes L>
  using Attributes = EntityAttributes<L>;
  template <Lanes L>
  using Varyings = LitVaryings<L>;

  ItemVertexStage(const Resources& resources, const StageOptions& options)
      : unshaded_(resources, options), lights_(resources, options) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    LitAttributes<L> shaded = in;
    shaded.color = Lights::shade(lights_.facing(in.normal), in.color);
    return unshaded_(shaded, vertex);
  }

 private:
  LitVertexStage unshaded_;
  Lights lights_;
};

/// What the fragment stages of this file read.
struct LitMaterial {
  BoundSampler image;
  Vec4<float> color_modulator;
  Fog fog;
  StageOptions options;

  LitMaterial(const Resources& resources, const StageOptions& stage_options)
      : image(bind_sampler(resources, "Sampler0")),
        color_modulator(read_color_modulator(resources, stage_options)),
        fog(resources, stage_options),
        options(stage_options) {}
};

/// The fragment shaders of terrain, items, particles, text and its background.
template <bool has_cutout>
struct LitFragmentStage : LitMaterial {
  using LitMaterial::LitMaterial;
  static constexpr bool discards = has_cutout;

  template <Lanes L>
  void operator()(const LitVaryings<L>& in, Fragment<L>& out) const {
    const Vec4<Float<L>> texel =
        options.textured ? texture(image, in.uv) : broadcast<L>(Vec4<float>{1, 1, 1, 1});
    const Vec4<Float<L>> color = texel * in.color * color_modulator;
    if constexpr (has_cutout) {
      out.discard_if((options.cuts_texel ? texel.w : color.w) < options.alpha_cutout);
    }
    out.color = fog.apply(color, in.fog_distances);
    if (has_cutout && options.alpha_cutout >= 0.5F) out.color.w = 1.0F;
  }
};

template <Lanes L>
struct EntityVaryings : LitVaryings<L> {
  Vec4<Float<L>> back_color;
  Vec4<Float<L>> light;
  Vec4<Float<L>> overlay;

  void visit(auto& field) {
    LitVaryings<L>::visit(field);
    field(back_color);
    field(light);
    field(overlay);
  }
};

/// core/entity.vsh and core/item.vsh.
class EntityVertexStage {
 public:
  template <Lanes L>
  using Attributes = EntityAttributes<L>;
  template <Lanes L>
  using Varyings = EntityVaryings<L>;

  EntityVertexStage(const Resources& resources, const StageOptions& options)
      : project_(resources, options),
        measure_fog_(resources, options),
        lights_(resources, options),
        lightmap_(resources, options),
        overlay_(bind_sampler(resources, "Sampler1")) {}

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = project_(in.position);
    const Vec2<Float<L>> facing = lights_.facing(in.normal);
    return {{measure_fog_(in.position), Lights::shade(facing, in.color), in.uv},
            Lights::shade(-facing, in.color),
            lightmap_(in.light),
            texture_fetch<L>(overlay_, in.overlay)};
  }

 private:
  Projector project_;
  FogMeter measure_fog_;
  Lights lights_;
  Lightmap lightmap_;
  BoundSampler overlay_;
};

/// core/entity.fsh and core/item.fsh. Without ALPHA_CUTOUT the cutout is 0, which no texel is
/// below.
struct EntityFragmentStage : LitMaterial {
  using LitMaterial::LitMaterial;
  static constexpr bool discards = true;

  template <Lanes L>
  void operator()(const EntityVaryings<L>& in, Fragment<L>& out,
                  const BuiltIns<L>& built_ins) const {
    const Vec4<Float<L>> texel = texture(image, in.uv);
    out.discard_if(texel.w < options.alpha_cutout);
    const Vec4<Float<L>> shade = options.per_face_lighting
                                     ? select(built_ins.front_facing, in.color, in.back_color)
                                     : in.color;
    const Vec4<Float<L>> color = texel * (shade * color_modulator);
    const Vec3<Float<L>> tinted = mix(in.overlay.xyz(), color.xyz(), in.overlay.w);
    out.color = fog.apply(vec4(tinted, color.w) * in.light, in.fog_distances);
  }
};

}  // namespace ingot::core
