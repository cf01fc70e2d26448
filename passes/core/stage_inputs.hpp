// What the native core stages share: their options, and the twins of the includes in data/base.
#pragma once

#include <cstdint>
#include <string_view>

#include "passes/pack/game_version.hpp"
#include "raster/program/native.hpp"

namespace ingot::core {

enum class LightmapRead : std::uint8_t {
  Fetch,     ///< The texel UV2 / 16.
  Smooth,    ///< Filtered, at UV2 / 256.
  Centered,  ///< The same, half a texel further on.
};

/// What tells apart the shaders and defines that one stage stands for.
struct StageOptions {
  /// Alpha below it is discarded.
  float alpha_cutout = 0;
  bool textured = true;
  bool colored = true;
  bool is_terrain = false;
  bool per_face_lighting = false;
  LightmapRead lightmap = LightmapRead::Fetch;
  CoreShaderSet shaders = CoreShaderSet::Format63;

  /// ChunkSection and TerrainUniform, in place of DynamicTransforms.
  [[nodiscard]] bool has_section_blocks() const {
    return is_terrain && shaders == CoreShaderSet::Format97;
  }
};

inline Mat4<float> read_matrix(const Resources& resources, std::string_view block) {
  return make_mat<4>(
      [&](int column) { return read_uniform<Vec4<float>>(resources, block, 16 * column); });
}

inline Vec4<float> read_color_modulator(const Resources& resources, const StageOptions& options) {
  if (options.has_section_blocks()) return {1, 1, 1, 1};
  const int offset = options.shaders < CoreShaderSet::Format97 ? 64 : 128;
  return read_uniform<Vec4<float>>(resources, "DynamicTransforms", offset);
}

/// What the vertex shader adds to Position. Adding -0 changes nothing, not even a zero's sign.
inline Vec3<float> read_model_offset(const Resources& resources, const StageOptions& options) {
  if (!options.is_terrain) return {-0.0F, -0.0F, -0.0F};
  if (!options.has_section_blocks()) {
    return read_uniform<Vec3<float>>(resources, "DynamicTransforms", 80);
  }
  return to_float(read_uniform<Vec3<int>>(resources, "ChunkSection", 0) -
                  read_uniform<Vec3<int>>(resources, "Globals", 0)) +
         read_uniform<Vec3<float>>(resources, "Globals", 16);
}

/// ProjMat * ModelViewMat.
class Projector {
 public:
  explicit Projector(const Resources& resources, const StageOptions& options = {})
      : to_clip_(read_matrix(resources, "Projection") *
                 read_matrix(resources, options.has_section_blocks() ? "TerrainUniform"
                                                                     : "DynamicTransforms")) {}

  template <Lanes L>
  Vec4<Float<L>> operator()(const Vec3<Float<L>>& position) const {
    return to_clip_ * vec4(position, 1.0F);
  }

 private:
  Mat4<float> to_clip_;
};

/// The spherical and the cylindrical distance.
template <Lanes L>
Vec2<Float<L>> fog_distances(const Vec3<Float<L>>& position) {
  return {length(position), max(length(Vec2<Float<L>>{position.x, position.z}), abs(position.y))};
}

/// fog.glsl.
struct Fog {
  Vec4<float> color;
  /// Each is a start and an end.
  Vec2<float> air;
  Vec2<float> edge;

  explicit Fog(const Resources& resources)
      : color(read_uniform<Vec4<float>>(resources, "Fog", 0)),
        air(read_uniform<Vec2<float>>(resources, "Fog", 16)),
        edge(read_uniform<Vec2<float>>(resources, "Fog", 24)) {}

  template <Lanes L>
  [[nodiscard]] Vec4<Float<L>> apply(const Vec4<Float<L>>& clear,
                                     const Vec2<Float<L>>& distances) const {
    const Float<L> amount = max(ramp(distances.x, air), ramp(distances.y, edge));
    return vec4(mix(clear.xyz(), color.xyz(), amount * color.w), clear.w);
  }

  template <Lanes L>
  static Float<L> ramp(const Float<L>& reach, const Vec2<float>& range) {
    const Mask<L> before = reach <= range.x;
    if (!any_lane(!before)) return 0.0F;
    return select(before, 0.0F,
                  select(reach >= range.y, 1.0F, (reach - range.x) / (range.y - range.x)));
  }
};

/// light.glsl.
class Lights {
 public:
  explicit Lights(const Resources& resources)
      : to_first_(read_uniform<Vec3<float>>(resources, "Lighting", 0)),
        to_second_(read_uniform<Vec3<float>>(resources, "Lighting", 16)) {}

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
