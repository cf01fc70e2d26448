// The game's core pipelines: the shaders, vertex format, samplers and state of each, and its place
// in the frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "passes/core/vertices.hpp"
#include "passes/pack/game_version.hpp"
#include "passes/pack/shader_preprocessor.hpp"
#include "raster/pipeline/state.hpp"

namespace ingot {

/// Each comment names the vertex struct of the pipelines below it.
enum class CorePipeline : std::uint8_t {
  // PositionVertex: see `sky_batch`.
  Sky,
  // PositionTexColorVertex: added to the sky, without fog.
  Celestial,
  // TerrainVertex
  TerrainSolid,
  TerrainCutoutMipped,
  TerrainCutout,
  TerrainTranslucent,
  // EntityVertex. Most mobs use EntityCutoutNoCull, and opaque blocks as items ItemCutout.
  EntitySolid,
  EntityCutout,
  EntityCutoutNoCull,
  EntityTranslucent,
  Item,
  ItemCutout,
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

/// Which of Sampler0, Sampler1 and Sampler2 a pipeline binds.
struct CoreSamplers {
  bool texture = false;
  bool overlay = false;
  bool lightmap = false;
};

struct CorePipelineInfo {
  CorePipeline pipeline{};
  std::string_view name;
  /// The id of both stages, such as "core/entity".
  std::string_view shader;
  VertexFormat format{};
  CoreSamplers samplers;
  DrawState state;
  FrameStage stage{};
  /// Within a stage, lower ranks draw first. Equal ranks keep the order of their batches.
  int rank = 0;
  ShaderDefines defines;
  /// With Fabulous graphics. Otherwise all but the outlines draw to main.
  std::string_view target = "main";
  /// Its quads are drawn from the farthest to the nearest.
  bool sorted = false;
  /// Whether Sampler0 uses the texture's smaller levels.
  bool mipmaps = false;

  /// The blocks and samplers that a game with `GlslDialect::Vulkan` lets its shaders declare.
  [[nodiscard]] std::vector<std::string> uniform_names() const;
};

class CorePipelines {
 public:
  explicit CorePipelines(const GameVersion& game);

  [[nodiscard]] const CorePipelineInfo& operator[](CorePipeline pipeline) const {
    return rows_[static_cast<std::size_t>(pipeline)];
  }
  /// In the order of `CorePipeline`.
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }

 private:
  std::vector<CorePipelineInfo> rows_;
};

inline constexpr Blend translucent_blend{
    {BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
    {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};

}  // namespace ingot
