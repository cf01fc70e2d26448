// The core pipelines that Ingot draws with: the program, vertex format and state of each, and its
// place in the frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "passes/core/vertices.hpp"
#include "passes/pack/game_version.hpp"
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
  Crumbling,
  // EntityVertex. Most mobs use EntityCutoutNoCull, and opaque blocks as items ItemCutout. Up to
  // 1.21.1 only glass and the like use Item, and other items ItemInMain.
  EntitySolid,
  EntityCutout,
  EntityCutoutNoCull,
  EntityTranslucent,
  EntityShadow,
  Item,
  ItemInMain,
  ItemCutout,
  // TextBackgroundVertex
  TextBackground,
  TextBackgroundSeeThrough,
  // TextVertex. A text_display uses TextPolygonOffset or TextSeeThrough.
  Text,
  TextPolygonOffset,
  TextSeeThrough,
  // PositionTexColorVertex. The frame makes outlines from `Batch::outline`.
  Glint,
  Outline,
  OutlineNoCull,
  // LineVertex: see `line_mesh`.
  Lines,
  // ParticleVertex
  OpaqueParticle,
  TranslucentParticle,
  Weather,
  // See `cloud_batch`.
  Clouds,
  // PositionColorVertex, PositionTexColorVertex twice and TextVertex, in scaled pixels with y down.
  Gui,
  GuiTextured,
  Crosshair,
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
  VertexFormat format{};
  DrawState state;
  FrameStage stage{};
  /// Within a stage, lower ranks draw first. Equal ranks keep the order of their batches.
  int rank = 0;
  /// With Fabulous graphics. Otherwise all but the outlines draw to main.
  std::string_view target = "main";
  /// Its quads are drawn from the farthest to the nearest.
  bool sorted = false;
  /// Whether Sampler0 uses the texture's smaller levels.
  bool mipmaps = false;

  /// A name for `core_program`. In 1.16 it is that of 1.17.
  std::string_view program;
  /// The game turns its vertices to the camera itself.
  bool is_in_view_space = false;

  [[nodiscard]] bool draws_sections() const {
    return stage == FrameStage::Terrain || stage == FrameStage::TranslucentTerrain;
  }
  [[nodiscard]] bool is_blended() const { return state.colors[0].blend.has_value(); }
};

class CorePipelines {
 public:
  explicit CorePipelines(const GameRules& game);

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
