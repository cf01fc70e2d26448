// What the native core stages share: their options, and the twins of the includes in data/base.
#pragma once

#include <string_view>

#include "passes/core/core_rules.hpp"
#include "raster/program/native.hpp"

namespace ingot::core {

/// What tells apart the shaders, defines and versions that one stage stands for.
struct StageOptions {
  /// Alpha below it is discarded: the texel's own with `cuts_texel`.
  float alpha_cutout = 0;
  bool cuts_texel = false;
  bool textured = true;
  bool colored = true;
  bool is_terrain = false;
  bool has_offset = false;
  /// Fog is measured after IViewRotMat.
  bool turns_back = false;
  bool per_face_lighting = false;
  LightmapRead lightmap = LightmapRead::Fetch;
  CoreRules rules;

  /// ChunkSection, in place of DynamicTransforms.
  [[nodiscard]] bool has_section_blocks() const {
    return is_terrain && rules.sections >= SectionPlace::ChunkSection;
  }
};

/// A uniform that is loose in older games, and part of a block in newer ones.
template <class T>
T read_game_uniform(const Resources& resources, const StageOptions& options, std::string_view loose,
                    std::string_view block, int offset_bytes) {
  return options.rules.has_blocks ? read_uniform<T>(resources, block, offset_bytes)
                                  : read_uniform<T>(resources, loose, 0);
}

template <int size>
Mat<float, size, size> read_matrix(const Resources& resources, std::string_view name) {
  return make_mat<size>([&](int column) {
    return read_uniform<Vec<float, size>>(resources, name, 4 * size * column);
  });
}

inline Mat4<float> read_model_view(const Resources& resources, const StageOptions& options) {
  std::string_view name = options.rules.has_blocks ? "DynamicTransforms" : "ModelViewMat";
  if (options.has_section_blocks()) {
    name = options.rules.sections == SectionPlace::ChunkSection ? "ChunkSection" : "TerrainUniform";
  }
  return read_matrix<4>(resources, name);
}

inline Vec4<float> read_color_modulator(const Resources& resources, const StageOptions& options) {
  if (options.has_section_blocks()) return {1, 1, 1, 1};
  return read_game_uniform<Vec4<float>>(resources, options, "ColorModulator", "DynamicTransforms",
                                        options.rules.texture_matrix_second ? 128 : 64);
}

/// What the vertex shader adds to Position. Adding -0 changes nothing, not even a zero's sign.
inline Vec3<float> read_model_offset(const Resources& resources, const StageOptions& options) {
  if (!options.has_offset) return {-0.0F, -0.0F, -0.0F};
  const SectionPlace place = options.rules.sections;
  if (!options.has_section_blocks()) {
    return read_game_uniform<Vec3<float>>(
        resources, options, place == SectionPlace::ChunkOffset ? "ChunkOffset" : "ModelOffset",
        "DynamicTransforms", 80);
  }
  const int position_at = place == SectionPlace::ChunkSection ? 80 : 0;
  return to_float(read_uniform<Vec3<int>>(resources, "ChunkSection", position_at) -
                  read_uniform<Vec3<int>>(resources, "Globals", 0)) +
         read_uniform<Vec3<float>>(resources, "Globals", 16);
}

/// ProjMat * ModelViewMat.
class Projector {
 public:
  Projector(const Resources& resources, const StageOptions& options)
      : to_clip_(read_matrix<4>(resources, options.rules.has_blocks ? "Projection" : "ProjMat") *
                 read_model_view(resources, options)) {}

  template <Lanes L>
  Vec4<Float<L>> operator()(const Vec3<Float<L>>& position) const {
    return to_clip_ * vec4(position, 1.0F);
  }

 private:
  Mat4<float> to_clip_;
};

/// fog_outputs.glsl: the spherical and the cylindrical distance, or an older game's only one and 0.
class FogMeter {
 public:
  FogMeter(const Resources& resources, const StageOptions& options)
      : to_view_(read_model_view(resources, options)),
        turn_back_(read_matrix<3>(resources, "IViewRotMat")),
        measure_(options.rules.fog),
        turns_back_(options.turns_back),
        is_sphere_(measure_ == FogMeasure::ViewLength ||
                   read_uniform<int>(resources, "FogShape", 0) == 0) {}

  template <Lanes L>
  Vec2<Float<L>> operator()(const Vec3<Float<L>>& position) const {
    if (measure_ < FogMeasure::Shape) {
      return {in_view(turns_back_ ? turn_back_ * position : position), 0.0F};
    }
    const Float<L> sphere = length(position);
    const Float<L> cylinder = max(length(Vec2<Float<L>>{position.x, position.z}), abs(position.y));
    if (measure_ == FogMeasure::TwoDistances) return {sphere, cylinder};
    return {is_sphere_ ? sphere : cylinder, 0.0F};
  }

 private:
  template <Lanes L>
  [[nodiscard]] Float<L> in_view(const Vec3<Float<L>>& position) const {
    const auto reach = [&](const Vec3<Float<L>>& point) {
      return length((to_view_ * vec4(point, 1.0F)).xyz());
    };
    if (is_sphere_) return reach(position);
    return max(reach({position.x, 0.0F, position.z}), reach({0.0F, position.y, 0.0F}));
  }

  Mat4<float> to_view_;
  Mat3<float> turn_back_;
  FogMeasure measure_;
  bool turns_back_;
  bool is_sphere_;
};

/// fog.glsl.
struct Fog {
  Vec4<float> color;
  /// Each is a start and an end. Older games have only the first, and smooth it.
  Vec2<float> air;
  Vec2<float> edge;
  bool is_smooth;

  Fog(const Resources& resources, const StageOptions& options)
      : color(read_game_uniform<Vec4<float>>(resources, options, "FogColor", "Fog", 0)),
        air{read_game_uniform<float>(resources, options, "FogStart", "Fog", 16),
            read_game_uniform<float>(resources, options, "FogEnd", "Fog", 20)},
        edge(read_uniform<Vec2<float>>(resources, "Fog", 24)),
        is_smooth(options.rules.fog != FogMeasure::TwoDistances) {}

  template <Lanes L>
  [[nodiscard]] Vec4<Float<L>> apply(const Vec4<Float<L>>& clear,
                                     const Vec2<Float<L>>& distances) const {
    const Float<L> amount = is_smooth ? ramp<true>(distances.x, air)
                                      : max(ramp(distances.x, air), ramp(distances.y, edge));
    return vec4(mix(clear.xyz(), color.xyz(), amount * color.w), clear.w);
  }

  template <bool smooths = false, Lanes L>
  static Float<L> ramp(const Float<L>& reach, const Vec2<float>& range) {
    const Mask<L> before = reach <= range.x;
    if (!any_lane(!before)) return 0.0F;
    const Float<L> between =
        smooths ? smoothstep(range.x, range.y, reach) : (reach - range.x) / (range.y - range.x);
    return select(before, 0.0F, select(reach >= range.y, 1.0F, between));
  }
};

/// light.glsl.
class Lights {
 public:
  Lights(const Resources& resources, const StageOptions& options)
      : to_first_(direction(resources, options, "Light0_Direction", 0)),
        to_second_(direction(resources, options, "Light1_Direction", 16)) {}

  template <Lanes L>
  [[nodiscard]] Vec2<Float<L>> facing(const Vec3<Float<L>>& normal) const {
    return {dot(to_first_, normal), dot(to_second_, normal)};
  }

  template <Lanes L>
  static Vec4<Float<L>> shade(const Vec2<Float<L>>& facing, const Vec4<Float<L>>& color) {
    const Vec2<Float<L>> lit = max(facing, 0.0F);
    return vec4(color.xyz() * min(0.4F + 0.6F * (lit.x + lit.y), 1.0F), color.w);
  }

 private:
  static Vec3<float> direction(const Resources& resources, const StageOptions& options,
                               std::string_view name, int offset_bytes) {
    const auto given =
        read_game_uniform<Vec3<float>>(resources, options, name, "Lighting", offset_bytes);
    return options.rules.normalizes_lights ? normalize(given) : given;
  }

  Vec3<float> to_first_;
  Vec3<float> to_second_;
};

/// lightmap.glsl.
class Lightmap {
 public:
  Lightmap(const Resources& resources, const StageOptions& options)
      : texels_(bind_sampler(resources, "Sampler2")), read_(options.lightmap) {}

  template <Lanes L>
  Vec4<Float<L>> operator()(const Vec2<Int<L>>& light) const {
    if (read_ == LightmapRead::None) return broadcast<L>(Vec4<float>{1, 1, 1, 1});
    if (read_ == LightmapRead::Fetch) return texture_fetch<L>(texels_, light / 16);
    const Vec2<Float<L>> uv =
        to_float(light) * (1.0F / 256) + (read_ == LightmapRead::Centered ? 0.5F / 16 : 0.0F);
    return texture_lod<L>(texels_, {.uv = clamp(uv, 0.5F / 16, 15.5F / 16)}, 0.0F);
  }

 private:
  BoundSampler texels_;
  LightmapRead read_;
};

}  // namespace ingot::core
