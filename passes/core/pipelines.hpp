// The game's core pipelines: the shaders, vertex format, samplers and state of each, and its place
// in the frame. The table is the same from 1.21.6 to 1.21.10.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "passes/core/vertices.hpp"
#include "passes/pack/shader_preprocessor.hpp"
#include "raster/pipeline/state.hpp"

namespace ingot {

/// Each comment names the vertex struct of the pipelines below it.
enum class CorePipeline : std::uint8_t {
  // PositionVertex: see `sky_batch`.
  Sky,
  // PositionColorVertex: blended over the sky, without fog.
  SkyGlow,
  // TerrainVertex
  TerrainSolid,
  TerrainCutoutMipped,
  TerrainCutout,
  TerrainTranslucent,
  // EntityVertex. Most mobs use EntityCutoutNoCull.
  EntitySolid,
  EntityCutout,
  EntityCutoutNoCull,
  EntityTranslucent,
  Item,
  // TextBackgroundVertex
  TextBackground,
  TextBackgroundSeeThrough,
  // TextVertex. A text_display uses TextPolygonOffset or TextSeeThrough.
  Text,
  TextPolygonOffset,
  TextSeeThrough,
  // PositionTexColorVertex: made by the frame from `Batch::outline`.
  Outline,
  OutlineNoCull,
  // ParticleVertex
  OpaqueParticle,
  TranslucentParticle,
  Weather,
  // PositionColorVertex: blended, without fog.
  Clouds,
  // PositionColorVertex, PositionTexColorVertex and TextVertex, in scaled pixels with y down.
  Gui,
  GuiTextured,
  GuiText,
};

/// In running order.
enum class FrameStage : std::uint8_t {
  Sky,
  Terrain,
  Entities,
  Outlines,
  TranslucentTerrain,
  Particles,
  Clouds,
  Weather,
  Gui,
};

struct CorePipelineInfo {
  CorePipeline pipeline{};
  std::string_view name;
  /// The id of both stages, such as "core/entity".
  std::string_view shader;
  ShaderDefines defines;
  VertexFormat format{};
  /// Sampler0, Sampler1 and Sampler2.
  bool samples_texture = false;
  bool samples_overlay = false;
  bool samples_lightmap = false;
  /// Whether Sampler0 uses the texture's smaller levels.
  bool mipmaps = false;
  DrawState state;
  FrameStage stage{};
  /// With Fabulous graphics. Otherwise all but the outlines draw to main.
  std::string_view target = "main";
  /// Its quads are drawn from the farthest to the nearest.
  bool sorted = false;
};

/// In the order of `CorePipeline`.
std::span<const CorePipelineInfo> core_pipelines();

inline const CorePipelineInfo& info_of(CorePipeline pipeline) {
  return core_pipelines()[static_cast<std::size_t>(pipeline)];
}

}  // namespace ingot
